"""Mending slips from the phone, and what Take back and Bring back then do."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import PRIMARY, act, button, connected, expect_place, party_begins, throw
from tischrunde.campaign.seats.seat import Role
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables


@pytest.fixture
def prepared(tmp_path):
    figures = {"A": party(load_tables())["A"], "g": creature_named(load_tables(), "Ghoul")}
    return found(tmp_path, ". . . . . .\n A . . . g .\n. . . . . .", figures)


def ghoul(master):
    return master.locator(".party-card", has_text="Ghoul").last


def correct(player, total):
    button(player, "Zurücknehmen").click()
    player.get_by_label("Was die Würfel wirklich zeigten").fill(str(total))
    act(button(player, "Berichtigen"))
    expect(player.locator(".dialog")).to_have_count(0)


def alrik_charges(master, player):
    act(master.locator(PRIMARY))
    party_begins(master, player)
    act(player.locator(PRIMARY))


def test_a_move_is_taken_back_and_a_mistyped_die_corrected(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    alrik_charges(master, player)
    expect_place(master, "Al", 3, 1)
    button(player, "Zurücknehmen").click()
    act(player.locator(".dialog .btn-primary"))
    expect_place(master, "Al", 0, 1)

    act(player.locator(PRIMARY))
    throw(player, 14)
    expect(master.locator(".log")).to_contain_text("14 against 11")
    correct(player, 9)
    throw(player, 5)
    expect(master.locator(".log")).to_contain_text("9 instead of 14")
    expect(ghoul(master)).to_contain_text("ST 6/10")


def test_a_correction_is_taken_back_and_brought_back_whole(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    alrik_charges(master, player)
    throw(player, 9)
    throw(player, 12)
    expect(ghoul(master)).to_contain_text("ST −1/10")
    correct(player, 2)
    expect(ghoul(master)).to_contain_text("ST 9/10")
    expect(master.locator(".toast")).to_contain_text("Alrik: 2 instead of 12")
    expect(master.locator(".redo")).to_be_disabled()

    act(button(master, "Take back"))
    expect(ghoul(master)).to_contain_text("ST 10/10")
    expect(master.locator(".log")).not_to_contain_text("corrected")
    expect(player.locator(".toast", has_text="nimmt zurück")).to_contain_text("Alrik stürmt")
    act(button(master, "Bring back"))
    expect(ghoul(master)).to_contain_text("ST 9/10")
    expect(master.locator(".log")).to_contain_text("2 instead of 12")
    expect(master.locator(".redo")).to_be_disabled()
    expect(player.locator(".toast", has_text="wieder her")).to_contain_text("Alrik stürmt")


def test_the_dialog_says_whose_throw_it_is_and_follows_the_game(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    alrik_charges(master, player)
    throw(player, 9)
    throw(player, 2)
    button(player, "Zurücknehmen").click()
    dialog = player.locator(".dialog")
    expect(dialog).to_contain_text("Gewürfelt für Alrik · Eingetragen: 2")
    expect(dialog).not_to_contain_text("weitergegangen")
    act(master.locator(PRIMARY))
    expect(dialog).to_contain_text("Nur diese Ergebnisse passen noch: 1, 3, 4, 5, 6, 7, 8, 9, 10.")


def test_an_action_that_an_update_cancels_is_named_with_a_way_back(
    server, prepared, desktop, phone
):
    master, player = sit_down(server, prepared, desktop, phone)
    alrik_charges(master, player)
    throw(player, 9)
    player.close()
    master.goto("about:blank")
    server.kill()
    with closing(sqlite3.connect(next(server.data.glob("*.tischrunde")))) as db, db:
        grades = '"grade":"success"', '"grade":"double"'
        db.execute("UPDATE commits SET body = replace(body, ?, ?)", grades)
    server.start()
    master.goto(server.url + prepared[Role.GAME_MASTER])
    connected(master)
    expect(master.locator(".log")).to_contain_text("An action of Alrik could not be resumed")
    expect(master.locator(".dialog")).to_contain_text("Alrik charges Ghoul")
    button(master, "Go back to before this").click()
    act(master.get_by_role("button", name="Go back", exact=True))
    expect_place(master, "Al", 0, 1)
    expect(master.locator(".log")).not_to_contain_text("Alrik charges")
