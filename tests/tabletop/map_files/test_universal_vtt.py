import io
import json
import math
import random

import pytest
from PIL import Image

from tests.tabletop.map_files.drawn import (
    HALL,
    all_open,
    connected,
    encoded,
    hex_under,
    spot,
    universal_vtt,
)
from tischrunde.campaign.pictures.uploads import prepare_map_picture
from tischrunde.hexes import Point, Segment, centre
from tischrunde.tabletop.map_files.reading import read_map


def test_a_cropped_maps_walls_lie_on_its_picture():
    walls = [[(x + 2, y + 12) for x, y in HALL], [(40, 14), (50, 14)], [(-30, 16), (4, 16)]]
    cropped = read_map(universal_vtt(walls, [((45, 14), (46, 14))], [(44, 13, 5)], origin=(2, 12)))
    assert cropped == read_map(universal_vtt([HALL, [(0, 4), (2, 4)]]))
    assert cropped.dungeon.board.walls.segments[0] == Segment(
        Point(0.749, 0.563), Point(8.749, 0.563)
    )


@pytest.mark.parametrize("pixels", [(80, 64), (4000, 3200), (90, 30)])
def test_the_picture_fills_the_squares(pixels):
    read = read_map(universal_vtt(image=encoded(Image.new("RGB", pixels))))
    upload = prepare_map_picture(read)
    picture = read.frame.filled_by(upload.id, upload.aspect)
    width, height = Image.open(io.BytesIO(upload.data)).size
    assert (picture.across, width / height) == (10, 10 / 8)
    # The first hex's centre is half a width and one radius from the board's corner.
    assert (0.5 - picture.left, 3**-0.5 - picture.top) == pytest.approx((0.251, 0.437))


@pytest.mark.parametrize(
    ("lights", "ambient", "dark"),
    [
        ([], "ff202020", False),
        ([], "ffffffff", False),
        ([(3, 3, 5)], "ffffffff", False),
        ([(3, 3, 5)], "ff202020", True),
        ([(3, 3, 5)], None, True),
    ],
)
def test_only_a_map_with_lights_and_without_daylight_is_dark(lights, ambient, dark):
    data = universal_vtt([HALL], lights=lights, environment={"ambient_light": ambient})
    assert read_map(data).dark is dark


def test_a_torch_on_a_wall_lights_its_own_room():
    read = read_map(universal_vtt([[(5.2, 0), (5.2, 8)]], lights=[(5.1, 0.4, 4.7)]))
    (lamp,) = read.dungeon.lights
    assert lamp.radius == 4.7
    assert centre(hex_under(read, 5.1, 0.4)).x + 0.251 > 5.2 > centre(lamp.at).x + 0.251


def test_an_objects_outline_bars_sight():
    pillar = [spot(*corner) for corner in [(4, 3), (5, 3), (5, 5), (4, 5), (4, 3)]]
    read = read_map(universal_vtt(objects_line_of_sight=[pillar]))
    assert not read.dungeon.board.sees(hex_under(read, 2, 4), hex_under(read, 7, 4))


@pytest.mark.parametrize("flaw", ["none", "walled up", "beside the wall", "short", "long"])
def test_any_door_shuts_its_wall_and_can_be_passed(flaw):
    for seed in range(60):
        board, sides = wall_with_a_door(flaw, random.Random(seed))
        assert not connected(board, *sides), seed
        assert connected(all_open(board), *sides), seed


def wall_with_a_door(flaw, rng):
    """A board that a wall divides at any angle, and a hex on each side."""
    x, y, angle = rng.uniform(4, 6), rng.uniform(3.5, 4.5), rng.uniform(0, math.pi)
    half = rng.choice([0.01, 0.1, 0.25, 0.38, 0.5, 1])

    def along(length, aside=0):
        cos, sin = math.cos(angle), math.sin(angle)
        return x + length * cos - aside * sin, y + length * sin + aside * cos

    gap = {"none": half, "short": half + 0.1, "long": half / 2}.get(flaw)
    walls = (
        [[along(-20), along(-gap)], [along(gap), along(20)]] if gap else [[along(-20), along(20)]]
    )
    aside = 0.08 if flaw == "beside the wall" else 0
    read = read_map(universal_vtt(walls, [(along(-half, aside), along(half, aside))]))
    return read.dungeon.board, [hex_under(read, *along(0, way)) for way in (-2, 2)]


def test_a_wall_that_meets_a_door_stays():
    walls = [[(0, 4), (10, 4)], [(5, 0), (5, 4)]]
    read = read_map(universal_vtt(walls, [((4, 4), (6, 4), "open")]))
    assert read.dungeon.board.doors[0].open
    assert Segment(Point(4.749, -0.437), Point(4.749, 3.563)) in read.dungeon.board.walls.segments


def test_the_party_enters_before_the_front_door_and_not_in_the_rock_around():
    cliff = [[(6, 0), (6, 7)], [(6, 8), (6, 16)]]
    tomb = [(6, 5), (14, 5), (14, 10), (6, 10)]
    read = read_map(universal_vtt([*cliff, tomb], [((6, 7), (6, 8))], size=(30, 16)))
    assert read.dungeon.entrance.column == 0
    assert abs(read.dungeon.entrance.row - hex_under(read, 0, 7.5).row) <= 1


def test_the_party_begins_inside_a_map_that_has_no_way_in():
    read = read_map(universal_vtt([HALL], size=(30, 30)))
    assert connected(read.dungeon.board, read.dungeon.entrance, hex_under(read, 5, 4))


@pytest.mark.parametrize(
    "other",
    [
        {"image": ""},
        {"image": "data:image/png;base64," + encoded(Image.new("RGB", (8, 8)))},
        {"lights": None, "portals": None, "environment": None},
        {"software": "another tool", "format": "1.0"},
    ],
)
def test_other_tools_habits_are_read(other):
    read = read_map(json.dumps(json.loads(universal_vtt([HALL])) | other).encode())
    prepare_map_picture(read)
    assert len(read.dungeon.board.walls.segments) == 4
