"""What the server hands to the map, and the start page's floor plan."""

from xml.etree import ElementTree

import pytest

from tests.browser.pillared_hall import dungeon
from tischrunde.board import Walls
from tischrunde.hexes import Point, Segment
from tischrunde.web.hexmap.changes import as_changes
from tischrunde.web.lobby.floor_plan import floor_plan

A, B, C = (Segment(Point(x, 0), Point(x, 1.5)) for x in (1, 2, 3))


def test_only_the_walls_and_rows_that_changed_are_sent():
    sent = {"walls": Walls((A, B)), "rows": ("??", "?.", "..")}
    parts = {"walls": Walls((B, C)), "rows": ("??", "..", ".."), "focus": None}
    assert as_changes(sent, parts) == {
        "walls": {"removed": ["1 0 1 1.5"], "added": ["3 0 3 1.5"]},
        "rows": [0, "..", 0],
        "focus": None,
    }


def test_of_a_token_that_stays_as_it_is_only_the_id_is_sent():
    still, gone, walker = ({"id": key, "at": [0, 0]} for key in ("still", "gone", "walker"))
    tokens = [walker | {"at": [1, 0]}, still, {"id": "new"}]
    changes = as_changes({"tokens": [still, gone, walker]}, {"tokens": tokens})
    assert changes == {"tokens": [tokens[0], "still", tokens[2]]}


def test_a_new_screen_gets_everything_and_nothing_of_the_walls_order():
    changes = as_changes({}, {"walls": Walls((C, A)), "rows": ("??",)})
    assert changes == {
        "walls": {"removed": [], "added": ["1 0 1 1.5", "3 0 3 1.5"]},
        "rows": ("??",),
    }


@pytest.mark.parametrize(("flat_topped", "size"), [(False, (17, 14)), (True, (14, 17))])
def test_a_floor_plan_frames_the_rooms(flat_topped, size):
    plan = ElementTree.fromstring(floor_plan(dungeon(flat_topped=flat_topped)))
    assert tuple(round(float(n)) for n in plan.attrib["viewBox"].split()[2:]) == size
