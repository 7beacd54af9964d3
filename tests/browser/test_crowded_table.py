"""Ten people, twenty scenes and long texts leave the game master's buttons in sight."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found_village
from tests.browser.steps import act, button
from tests.browser.taps import at_most
from tischrunde.campaign import Role
from tischrunde.i18n import Name
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.inventory.treasure import AddTreasure, LayOutTreasure
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene
from tischrunde.tabletop.notes import SetNote

LONG = "The mill wheel stands still.\n" * 30


@pytest.fixture
def prepared(tmp_path):
    pages = found_village(
        tmp_path,
        PrepareScene(Name("Dorf", "Village"), Name(LONG, LONG), scene="village"),
        PrepareScene(Name("Grab", "Barrow"), Name(LONG, LONG), (12, 8), scene="barrow"),
        SetNote("village", LONG),
        AddPeople(", ".join(f"Farmer {n}" for n in range(9))),
        *(PrepareScene(Name(f"Raum {n}", f"Room {n}")) for n in range(17)),
        *(AddTreasure("barrow", thing=f"Urn {n}") for n in range(6)),
        ShowScene("barrow"),
        LayOutTreasure("barrow"),
    )
    return pages[Role.GAME_MASTER]


def in_sight(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)


def test_the_game_masters_buttons_stay_in_sight(server, prepared, desktop, phone):
    master, small = desktop(server.url + prepared, "en"), phone(server.url + prepared, "en")
    in_sight(small.get_by_label("Message or dice"), button(small, "Person"))

    master.locator(".scene-row", has_text="Village").click()
    act(button(master.locator(".side-panel"), "Show to everyone"))
    in_sight(*(button(master, name) for name in ("Edit the scene", "Picture", "New scene")))
    in_sight(button(small, "Speak as Jasper"))

    with at_most(4, master, "Travel two days to one of twenty scenes"):
        master.locator(".scene-row", has_text="Room 16").click()
        button(master, "Travel there").click()
        button(master, "2 days").click()
        act(button(master, "Set out"))
    expect(small.locator(".scene")).to_have_text("Room 16")
    act(button(master, "Take back"))

    button(master, "Scenes").click()
    in_sight(
        *(button(master.locator(".pane"), name) for name in ("New scene", "Treasure", "Jasper"))
    )
    button(small.locator(".tabs"), "Scenes").click()
    in_sight(button(small.locator(".pane"), "Edit the scene"))
