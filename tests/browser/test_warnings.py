"""On a phone, a friend walks into an archer's line, and she asks to run past an enemy."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    connected,
    expect_place,
    fits_sideways,
    party_begins,
    rest_do_nothing,
    tap_hex,
)
from tischrunde.engine import Order, evolve
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

FIELD = """
F . . . . . g
 . A . . . . .
"""


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    ready, ghoul = (
        party(tables),
        evolve(creature_named(tables, "Ghoul"), orders={"dodge": Order.NEVER}),
    )
    return found(tmp_path, FIELD, {"F": ready["F"], "A": ready["A"], "g": ghoul})


def test_holding_fire_and_a_move_by_the_game_masters_leave(server, prepared, desktop, phone):
    master, player = map(connected, sit_down(server, prepared, desktop, phone))
    caption, head = player.locator(".actions .caption"), player.locator(".whose")
    act(master.locator(PRIMARY))
    party_begins(master, player)
    expect(head).to_contain_text("Fenja")
    expect(head).to_contain_text("noch 20 Schuss")
    act(player.locator(PRIMARY))

    expect(head).to_contain_text("Alrik")
    tap_hex(player, 2, 0)
    expect(caption).to_contain_text("Alrik stünde in der Schusslinie von Fenja")
    button(player, "Ausweichen").click()
    expect(player.locator(PRIMARY)).to_have_text("Ausweichen")
    assert fits_sideways(player)
    act(player.locator(PRIMARY))
    expect(caption).to_contain_text("Fenja hat keine freie Schusslinie mehr")
    act(button(player, "Nicht schießen"))
    expect(master.locator(".log")).to_contain_text("Fenja holds fire")
    rest_do_nothing(master)

    party_begins(master, player)
    expect(head).to_contain_text("Fenja")
    tap_hex(player, 6, 1)
    expect(caption.locator(".tone-bad")).to_be_visible()
    player.locator(PRIMARY).click()
    button(player, "Dy Spielleity fragen").click()
    act(button(master, "Do it anyway"))
    expect_place(player, "Fe", 6, 1)
    expect(master.locator(".log")).to_contain_text("makes an exception for Fenja")
