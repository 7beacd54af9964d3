"""Nothing hides what a player needs to see."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import PRIMARY, button, party_begins, tap
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

LONG = "Donaudampfschifffahrtsgesellschaftskapitän"


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    captain = evolve(party(tables)["G"], name=Name(LONG, LONG))
    return found(tmp_path, "G . . . g", {"G": captain, "g": creature_named(tables, "ghoul")})


def lies_within(inner, outer):
    inner, outer = inner.bounding_box(), outer.bounding_box()
    return inner["x"] + inner["width"] <= outer["x"] + outer["width"]


def test_a_long_word_in_a_name_leaves_room_for_the_health(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    card = master.locator(".party-card", has_text=LONG)
    assert lies_within(card.locator(".party-health"), card)
    assert lies_within(card, master.locator(".party"))
    button(master, "Figures").click()
    row = master.locator(".figures-list .btn", has_text=LONG)
    assert lies_within(row.locator(".muted"), row)
    assert lies_within(row, master.locator(".figures-list"))


def test_the_newest_card_leaves_a_phones_map(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    tap(master, master.locator(PRIMARY))
    party_begins(master, player)
    card = player.locator(".newest .log-card")
    expect(card).to_contain_text("Initiative")
    expect(card).to_be_hidden()


def test_a_toast_lies_above_a_phones_map(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    tap(master, master.locator(PRIMARY))
    expect(player.locator(".pad")).to_be_visible()
    player.evaluate(
        """void Quasar.Notify.create(
            {message: 'Das geht jetzt nicht.', position: 'top', classes: 'toast', timeout: 0})"""
    )
    toast = player.locator(".toast")
    player.locator(".toast:not([class*=enter])").wait_for()
    box = toast.bounding_box()
    assert box["y"] + box["height"] <= player.locator(".stage").bounding_box()["y"]
