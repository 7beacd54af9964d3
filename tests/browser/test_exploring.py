"""Two phones explore a hall, and the game master decides each thing with one tap."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    act,
    button,
    close_dialog,
    expect_place,
    fits_sideways,
    tap_hex,
    tap_object,
)
from tests.browser.taps import at_most
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.exploring.delve import Delve, named
from tischrunde.campaign.library import SUFFIX
from tischrunde.engine.objects import Exit, Pin, Trap
from tischrunde.tabletop.inventory.treasure import AddTreasure
from tischrunde.tabletop.map.scenes import PrepareScene

HALL = """
    . . . . . . 4 # . .
     B A . 1 . . 3 # c d
    . . . . . 2 . # . .
"""


@pytest.fixture(params=COMPLETE_RULE_SETS)
def prepared(request, tmp_path):
    """Gives the links of the game master, Runa and Pim, and the objects' ids."""
    (tmp_path / "data").mkdir()
    torch = {"lit": "torch", "lights": {"torch": 30}}
    figures = {"A": {"name": "Runa", **torch}, "B": {"name": "Pim"}}
    figures |= {mark: {"name": f"Ghoul {mark}", "unaware": True} for mark in "cd"}
    table = Delve(request.param, HALL, tmp_path / "data" / f"hall{SUFFIX}", **figures)
    table.do(PrepareScene(named("Crypt"), size=(6, 6)))
    table.put(Trap, "1", name=named("Spears"), damage="3")
    table.put(Trap, "2", name=named("Pit"))
    stairs = table.put(Exit, "3", scene=list(table.world.scenes)[-1])
    pin = table.put(
        Pin, "4", number=2, name=named("Hall"), text=named("Four *pillars* bear a vault.")
    )
    table.do(AddTreasure("arena", money=Decimal(10)))
    table.do("set-note", pin, "Falling stones: 1d6+1.")
    table.campaign.seating.set_preferences(table.master, real_dice=False)
    links = [f"/t/{table.campaign.seats[s].token}" for s in (table.master, *table.seats.values())]
    table.campaign.store.close()
    return links, pin, stairs


def test_following_a_trap_a_search_a_pin_and_an_exit(server, prepared, desktop, phone):
    links, pin, stairs = prepared
    master = desktop(server.url + links[0], "en")
    runa, pim = phone(server.url + links[1], "en"), phone(server.url + links[2], "de")
    party, waiting = master.locator(".party"), master.locator(".actions .incident")
    expect(party.locator(".sleepers")).to_contain_text("Ghoul c, Ghoul d")

    with at_most(1, pim, "following"):
        act(button(pim, "Runa folgen"))
    expect(party).to_contain_text("follows Runa")
    tap_hex(runa, 5, 1)
    act(button(runa, "Walk there"))
    expect_place(master, "Pi", 2, 1)
    expect(waiting).to_contain_text("Runa touches “Spears”")
    assert "Spears" not in runa.content()
    act(button(master, "Spring it"))
    expect(runa.locator(".log")).to_contain_text("Runa sets off a trap")

    act(button(pim, "Suchen"))
    act(button(master, "Finds: Pit"))
    expect(pim.locator(".log")).to_contain_text("Pim findet eine Falle")
    act(button(master, "+10\u00a0min"))
    expect(party).to_contain_text("Torch, 20 min left")

    with at_most(1, master, "reading a room's note"):
        tap_object(master, pin)
        expect(master.locator(".side-panel")).to_contain_text("2 · Hall")
        expect(master.locator(".side-panel .note-tap")).to_have_text("1d6+1")
    act(button(master, "Read aloud"))
    expect(runa.locator(".log")).to_contain_text("Four pillars bear a vault.")
    for place in (
        master.locator(".read-aloud"),
        master.locator(".log"),
        runa.locator(".narration"),
    ):
        expect(place.locator("em")).to_have_text("pillars")
        expect(place.locator("em")).to_be_visible()
    act(button(runa, "Search"))  # The panel stays open while others play.
    expect(runa.locator(".narration")).to_be_hidden()
    expect(pim.locator(".narration")).to_be_visible()
    button(pim, "Text ausblenden").click()
    expect(pim.locator(".narration")).to_be_hidden()
    with at_most(2, master, "a blind check for the party"):
        button(master, "Blind check").click()
        act(button(master, "Roll blind"))
    button(master, "Edit").click()
    expect(master.locator(".dialog textarea").first).to_have_value("Four *pillars* bear a vault.")
    close_dialog(master)

    button(master, "Back to the proposal").click()
    act(button(master, "Lay out the treasure"))
    button(pim, "Hier zu holen · 1").click()
    act(button(pim.locator(".dialog"), "Teilen"))
    expect(pim.locator(".dialog, .treasure-chip .btn")).to_have_count(0)

    tap_object(runa, stairs)
    act(button(runa, "Go through"))
    button(master, "Figures").click()  # The question reaches the game master on any tab.
    act(button(master.locator(".notice"), "Let them go"))
    expect(pim.locator(".log")).to_contain_text("Crypt")
    assert all(map(fits_sideways, (runa, pim)))
