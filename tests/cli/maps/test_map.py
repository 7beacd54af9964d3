"""`map --json`, checked against the file with geometry of the test's own."""

import json
import random
from itertools import pairwise, product

import pytest
from shapely import LineString, MultiLineString

from tests.tabletop.map_files.drawn import two_rooms, universal_vtt
from tischrunde.cli import run


@pytest.fixture
def shown(tmp_path, capsys):
    def shown(data, *options):
        (file := tmp_path / "cellar.dd2vtt").write_bytes(data)
        status = run(["map", str(file), *options])
        out, err = capsys.readouterr()
        assert (status, bool(out)) == ((2, False) if err else (0, True))
        return json.loads(out) if "--json" in options else out or err

    return shown


def centre(result, column, row):
    (x, y), width = result["first_centre"], result["hex_width"]
    return x + width * (column + row % 2 / 2), y + width * row * 3**0.5 / 2


def steps(result):
    hexes = list(product(range(result["columns"]), range(result["rows"])))
    for a, b in product(hexes, repeat=2):
        if a < b and abs(a[0] - b[0]) < 2 > abs(a[1] - b[1]):
            line = LineString([centre(result, *a), centre(result, *b)])
            if line.length < 1.01:
                yield [list(a), list(b)], line


@pytest.mark.parametrize("seed", range(10))
def test_exactly_the_steps_through_a_wall_are_barred(shown, seed):
    rng = random.Random(seed)
    places = rng.choice([0, 6])
    walls = [
        [(round(rng.uniform(-3, 13), places), round(rng.uniform(-3, 11), places)) for _ in range(4)]
        for _ in range(5)
    ]
    moved = [[(x + 2, y + 12) for x, y in wall] for wall in walls]
    result = shown(universal_vtt(moved, origin=(2, 12)), "--json")
    drawn = MultiLineString([leg for wall in walls for leg in pairwise(wall)])
    assert (result["columns"], result["rows"], result["first_centre"]) == (10, 9, [0.251, 0.437])
    assert result["walls"] == [step for step, line in steps(result) if line.intersects(drawn)]


def test_a_dungeon_keeps_its_own_coordinates(shown):
    result = shown(two_rooms(6, [(8.5, 0.5, "Gold")]), "--json")
    (door,), (note,) = result["doors"], result["notes"]
    assert (door["open"], door["secret"], note["text"]) == (False, True, "Gold")
    assert centre(result, *note["at"]) == pytest.approx((8.5, 0.5), abs=0.5)
    doorway = LineString([(6, 0), (6, 1)])
    through = [step for step, line in steps(result) if line.intersects(doorway)]
    assert door["edges"] == [step for step in through if step not in result["walls"]] != []
    for place in product(range(result["columns"]), range(result["rows"])):
        x, y = centre(result, *place)
        floor = (
            (0 < x < 7 and 0 < y < 1) or (1 < x < 6 and -2 < y < 3) or (7 < x < 10 and -1 < y < 2)
        )
        assert (list(place) in result["solid"]) is not floor


def test_the_only_step_through_a_narrow_door_is_no_wall(shown):
    walls = [[(5, 0), (5, 4.2)], [(5, 4.25), (5, 8)]]
    result = shown(universal_vtt(walls, [((5, 4.2), (5, 4.25), "open")], [(2, 2, 3.5)]), "--json")
    (door,) = result["doors"]
    assert door["open"]
    assert door["edges"]
    assert not any(step in result["walls"] for step in door["edges"])
    assert result["lights"] == [{"at": [2, 2], "radius": 3.5}]


def test_people_get_a_summary_or_the_files_name_and_its_fault(shown):
    assert "Geheimtüren:\N{NO-BREAK SPACE}1" in shown(two_rooms(6), "--lang", "de")
    assert "cellar.dd2vtt: This is no map file" in shown(b"rules = 'kerr'", "--lang", "en")
    assert "cellar.dd2vtt: The picture" in shown(universal_vtt(image="AAAA"), "--lang", "en")
