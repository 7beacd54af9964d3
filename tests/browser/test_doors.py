"""A locked door and the chest with its key, from a phone."""

from dataclasses import replace
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import PRIMARY, act, button, fits_sideways, tap_object
from tests.browser.taps import at_most
from tischrunde.board import Board, Door, Material, Walls
from tischrunde.engine import Pile, Thing
from tischrunde.engine.objects import Container
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex, Point, Segment
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha import skirmish as alpha
from tischrunde.rulesets.alpha import tables as alpha_tables
from tischrunde.rulesets.kerr import skirmish as kerr
from tischrunde.rulesets.kerr import tables as kerr_tables

ROOMS = ". . . . . . . .\n" * 2 + ". A . . . . . .\n" + ". . . . . . . .\n" * 2
KEY = Thing(id="key", name=Name("Rostiger Schlüssel", "Rusty key"))
PARTIES = {"kerr": (kerr, kerr_tables), "alpha": (alpha, alpha_tables)}


def across(north, south):
    return Segment(Point(4.75, north), Point(4.75, south))


@pytest.fixture(params=PARTIES)
def prepared(tmp_path, request):
    skirmish, tables = PARTIES[request.param]
    door = Door(id="door", name=Name("Eisentür", "Iron door"), span=across(1.25, 2.2))
    door = replace(door, locked=True, key=KEY.name, material=Material.METAL)
    board = replace(Board.drawn(ROOMS), walls=Walls((across(-1, 1.25), across(2.2, 4.5))))
    loot = Pile({"torch": 2}, (KEY,), Decimal(40))
    chest = Container(id="chest", at=Hex.at(1, 0), contents=loot)
    hero = next(iter(skirmish.party(tables.load_tables()).values()))
    return found(
        tmp_path,
        ROOMS,
        {"A": hero},
        rules=request.param,
        board=replace(board, doors=(door,)),
        fixtures={chest.id: chest},
        look=Look.MASONRY,
    )


def test_a_locked_door_opens_with_the_key_from_a_chest(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    caption, proposal = player.locator(".actions .caption"), player.locator(PRIMARY)

    with at_most(2, player, "A player tries a door"):
        tap_object(player, "door")
        expect(caption).to_contain_text("Eisentür, 4 Felder entfernt")
        act(button(player, "Hingehen und öffnen"))
    expect(caption).to_contain_text("verschlossen")
    assert "Rostiger" not in player.content()

    tap_object(player, "chest")
    act(button(player, "Hingehen und öffnen"))
    expect(caption).to_contain_text("Rostiger Schlüssel")
    assert fits_sideways(player)
    act(button(player, "Alles nehmen"))

    tap_object(player, "door")
    expect(caption).to_contain_text("verschlossen · Rostiger Schlüssel passt")
    act(proposal)
    expect(player.locator('[data-object="door"].map-open')).to_have_count(1)

    with at_most(2, master, "The game master locks a door"):
        tap_object(master, "door")
        act(button(master.locator(".actions"), "Lock"))
    expect(master.locator(".actions .caption")).to_contain_text("locked · Rusty key fits")
    expect(player.locator('[data-object="door"].map-open')).to_have_count(0)
