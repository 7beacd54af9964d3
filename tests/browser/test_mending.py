"""A player mends their own slips from the phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import PRIMARY, act, button, expect_place, party_begins, throw
from tischrunde.rulesets.kerr.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables


@pytest.fixture
def prepared(tmp_path):
    figures = {"A": party(load_tables())["A"], "g": creature_named(load_tables(), "Ghoul")}
    return found(tmp_path, ". . . . . .\n A . . . g .\n. . . . . .", figures)


def test_a_move_is_taken_back_and_a_mistyped_die_corrected(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    act(master.locator(PRIMARY))
    party_begins(master, player)
    act(player.locator(PRIMARY))
    expect_place(master, "Al", 3, 1)
    button(player, "Zurücknehmen").click()
    act(player.locator(".dialog .btn-primary"))
    expect_place(master, "Al", 0, 1)

    act(player.locator(PRIMARY))
    throw(player, 14)
    expect(master.locator(".log")).to_contain_text("14 against 11")
    button(player, "Zurücknehmen").click()
    player.get_by_label("Was die Würfel wirklich zeigten").fill("9")
    act(button(player, "Berichtigen"))
    throw(player, 5)
    expect(master.locator(".log")).to_contain_text("9 instead of 14")
    expect(master.locator(".party-card", has_text="Ghoul").last).to_contain_text("ST 6/10")
