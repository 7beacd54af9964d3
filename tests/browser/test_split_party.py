"""A ghoul flees and one character follows it. The spotlight moves, and the party meets again."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    fits_sideways,
    tap,
    tap_hex,
    throw,
)
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import FOES, PARTY, evolve
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded

DRAWING = """
. . . . . .
 A . . . g .
B . . . . .
"""


@pytest.fixture
def prepared(tmp_path):
    rules = ruleset_named("kerr")
    events = rules.skirmish(tables := rules.load_tables())[1]
    party = [e.added for e in events if isinstance(e, FigureAdded) and e.added.side == PARTY]
    ghoul = evolve(rules.creature(tables, "Ghoul"), side=FOES)
    return found(tmp_path, DRAWING, {"A": party[0], "B": party[1], "g": ghoul}, apart=True)


def test_a_pursuit_splits_the_party(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    pursuer, other = (phone(server.url + prepared[mark], "en") for mark in "AB")
    tap(master, master.locator(PRIMARY))
    throw(pursuer, 1)
    throw(master, 6)
    tap_hex(master, 5, 1)
    act(button(master, "Flee"))

    button(master, "Follow Ghoul").click()
    dialog = master.locator(".dialog")
    dialog.locator("[aria-label='Who goes?'] .btn").nth(1).click()
    act(button(dialog, "Follow"))
    expect(other.locator(".spotlight-hint")).to_contain_text("The spotlight is elsewhere")
    expect(pursuer.locator(".scene")).to_contain_text("Pursuit")
    expect(other.locator("body")).not_to_contain_text("Pursuit")
    expect(master.locator(".party")).to_contain_text("Elsewhere: At the pass")
    assert fits_sideways(other)
    button(master, "Point or measure: tap or drag, and everyone sees it").click()
    tap_hex(master, 2, 1)
    expect(pursuer.locator(".signal")).to_have_count(1)
    assert other.locator(".signal").count() == 0

    act(master.locator(".scene-row", has_text="At the pass"))
    expect(pursuer.locator(".spotlight-hint")).to_be_visible()
    expect(other.locator(".spotlight-hint")).to_be_hidden()
    act(button(master, "Reunite the party here"))
    expect(other.locator(".log")).to_contain_text("Alrik arrives")
    expect(pursuer.locator(".spotlight-hint")).to_be_hidden()

    master.locator(".party-card", has_text="Alrik").click()
    button(master, "Send to …").click()
    act(button(dialog, "Send them"))
    expect(master.locator(".scene-row", has_text="Pursuit")).to_contain_text("Alrik")
