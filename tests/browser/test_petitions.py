"""A player asks to search a fallen ghoul whose values are secret, and proposes a skill."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import act, button, connected
from tischrunde.campaign import Role
from tischrunde.engine import evolve
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    alrik = evolve(party(tables)["A"], money=Decimal(10))
    ghoul = evolve(creature_named(tables, "Ghoul"), secret=True, health=0, money=Decimal(37))
    return found(tmp_path, ". A g", {"A": alrik, "g": ghoul})


def ask(master, player):
    button(player, "Durchsuchen").click()
    expect(player.locator(".dialog")).to_contain_text("denn die Werte sind geheim")
    button(player, "Dy Spielleity fragen").click()
    expect(master.locator(".dialog")).to_contain_text("Alrik asks for an exception")
    expect(master.locator(".dialog")).to_contain_text("Alrik wants to search Ghoul")
    expect(master.locator(".dialog")).to_contain_text("because its values are secret")
    expect(player.locator(".dialog")).to_have_count(0)


def test_the_game_master_first_refuses_and_then_allows(server, prepared, desktop, phone):
    master, player = map(connected, sit_down(server, prepared, desktop, phone))
    button(player, "Bogen").click()
    expect(player.locator(".spoils")).to_contain_text("Ghul")
    expect(player.locator(".spoils")).not_to_contain_text("37")

    ask(master, player)
    button(master, "Leave it").click()
    expect(player.locator(".q-notification", has_text="Nein gesagt")).to_be_visible()
    expect(master.locator(".dialog")).to_have_count(0)
    expect(player.locator(".belongings .purse")).to_have_text("10 Ss")

    ask(master, player)
    act(button(master, "Do it anyway"))
    expect(player.locator(".belongings .purse")).to_have_text("47 Ss")


def test_a_petition_and_a_proposed_skill_outlast_a_restart_and_are_answered_to_an_absent_player(
    server, prepared, desktop, phone
):
    player = phone(link := server.url + prepared[Role.PLAYER], "en")
    button(player, "Sheet").click()
    button(player, "Propose a skill").click()
    player.get_by_label("What would you like to learn?").fill("Juggling")
    act(button(player, "Propose"))
    expect(player.locator(".dialog")).to_have_count(0)
    button(player, "Search").click()
    button(player, "Ask the game master").click()
    expect(player.get_by_text("The game master has been asked.")).to_be_visible()
    player.close()
    server.kill()
    server.start()

    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    expect(master.locator(".dialog")).to_contain_text("Alrik wants to search Ghoul")
    act(button(master, "Do it anyway"))
    expect(master.locator(".dialog", has_text="Alrik would like to learn Juggling")).to_be_visible()
    expect(master.locator(".dialog")).to_have_count(1)
    act(button(master, "Turn down"))
    expect(master.locator(".dialog")).to_have_count(0)
    master.close()
    server.kill()
    server.start()

    toasts = phone(link, "en").locator(".q-notification")
    expect(toasts.filter(has_text="search Ghoul. The game master has allowed it.")).to_be_visible()
    expect(toasts.filter(has_text="learn Juggling. The game master has said no.")).to_be_visible()
