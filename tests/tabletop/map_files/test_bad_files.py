import base64
import io
import json
import random
import struct
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from PIL import Image

from tests.tabletop.map_files.drawn import HALL, one_page_dungeon, two_rooms, universal_vtt
from tischrunde.board import MAX_WALLS
from tischrunde.campaign.pictures.uploads import prepare_map_picture
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.tabletop.map_files.reading import MAX_BYTES, read_map


def claiming(width, height):
    """A tiny PNG whose header claims this size."""
    Image.new("1", (1, 1)).save(file := io.BytesIO(), "PNG")
    png = file.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    forged = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    return base64.b64encode(forged).decode()


def zigzag(corners):
    return [(1 + 190 * n / corners, 1 + n % 2 / 10) for n in range(corners)]


BAD = {
    "empty": (lambda: b"", "no map file"),
    "a picture": (lambda: base64.b64decode(claiming(1, 1)), "no map file"),
    "other JSON": (lambda: b'{"name": "Alrik"}', "no map file"),
    "a list": (lambda: b"[1, 2]", "no map file"),
    "cut off": (lambda: universal_vtt([HALL])[:200], "cut off in line 1[0-9]"),
    "nested": (lambda: b'{"rects": ' + b"[" * 100_000, "damaged"),
    "not a number": (lambda: universal_vtt([[(0, 0), (float("nan"), 1)]]), "line_of_sight.0.1.x"),
    "far away": (lambda: universal_vtt([[(0, 0), (1, 1e300)]]), "line_of_sight.0.1.y"),
    "no size": (lambda: universal_vtt(resolution={}), "resolution.map_size"),
    "no area": (lambda: universal_vtt(size=(0, 8)), "resolution.map_size.x"),
    "no rooms": (lambda: one_page_dungeon([]), "rects"),
    "unknown door": (lambda: two_rooms(17), "doors.1.type"),
    "too wide": (lambda: universal_vtt(size=(201, 8)), "201 × 9 hexes"),
    "too high": (lambda: universal_vtt(size=(10, 174)), "10 × 201 hexes"),
    "far rooms": (lambda: one_page_dungeon([(0, 0, 1, 1), (9000, 0, 1, 1)]), "200 × 200"),
    "many rooms": (lambda: one_page_dungeon([(0, 0, 1, 1)] * 2001), "2,000 rooms"),
    "many walls": (lambda: universal_vtt([zigzag(MAX_WALLS + 2)], size=(200, 8)), "20,000"),
    "crowded walls": (
        lambda: universal_vtt([[(1, 1 + n / 9999), (2, 1)] for n in range(2001)]),
        "crowded",
    ),
    "long walls": (
        lambda: universal_vtt([[(0, n / 9), (200, n / 9)] for n in range(300)], size=(200, 40)),
        "long in all",
    ),
    "many doors": (lambda: universal_vtt(doors=[((1, 1), (2, 1))] * 2001), "2,000 doors"),
    "many lights": (lambda: universal_vtt(lights=[(1, 1, 1)] * 2001), "2,000 doors and other"),
    "no base64": (lambda: universal_vtt(image="ü"), "picture in the map file is damaged"),
    "no picture": (lambda: universal_vtt(image="AAAA"), "picture in the map file is damaged"),
    "large picture": (lambda: universal_vtt(image=claiming(9000, 9000)), "65 megapixels"),
    "picture bomb": (lambda: universal_vtt(image=claiming(90000, 90000)), "65 megapixels"),
    "too large": (lambda: b"{" + b" " * MAX_BYTES, "100 MB"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_cause(case):
    make, cause = BAD[case]
    with pytest.raises(Refusal, match=cause) as refused:
        prepare_map_picture(read_map(make()))
    assert GERMAN(refused.value) != ENGLISH(refused.value)


def test_the_largest_map_and_the_most_walls_are_read():
    board = read_map(universal_vtt([zigzag(MAX_WALLS + 1)], size=(200, 173))).dungeon.board
    assert (board.width, board.height, len(board.walls.segments)) == (200, 200, MAX_WALLS)


@pytest.mark.parametrize("value", [b"0,", b"[],", b'{"x":1,"y":1},'])
def test_millions_of_values_are_refused_before_they_take_memory(value):
    data = b'{"line_of_sight": [[' + value * 2_000_000 + b"0]]}"
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="20,000 wall segments"):
            read_map(data)
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()


def test_a_large_damaged_picture_takes_little_more_memory_than_twice_its_file():
    data = universal_vtt(image="A" * 20_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="picture in the map file is damaged"):
            prepare_map_picture(read_map(data))
        assert tracemalloc.get_traced_memory()[1] < 2.2 * len(data)
    finally:
        tracemalloc.stop()


def places(value):
    """Each container in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize(
    "data",
    [
        universal_vtt([HALL], [((1, 2), (1, 3))], [(3, 3, 4)]),
        two_rooms(6, [(3, 0, "Hall")], columns=[{"x": 3, "y": 1}], water=[{"x": 2, "y": 0}]),
    ],
    ids=["Universal VTT", "One Page Dungeon"],
)
def test_a_wrong_value_anywhere_is_read_or_refused(data):
    rng = random.Random(1)
    wrong = [
        None,
        "",
        "x",
        "\ud83d",
        [],
        {},
        [[]],
        True,
        -1,
        0,
        1,
        0.5,
        1e-9,
        10**400,
        float("inf"),
    ]
    for _ in range(300):
        holder, key = rng.choice(list(places(document := json.loads(data))))
        holder[key] = rng.choice(wrong)
        with suppress(Refusal):
            prepare_map_picture(read_map(json.dumps(document).encode()))
