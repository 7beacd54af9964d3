"""From a map file's bytes to a party that stands in it, and the same with ten times the walls.

`python -m benchmarks.map_files FILE` times a file of your own.
"""

import base64
import io
import json
import random
import sys
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.battles import founded, lineup
from benchmarks.fights import Row
from benchmarks.timing import seconds_each
from tischrunde.board import MAX_WALLS
from tischrunde.board.walls import edges_across
from tischrunde.campaign.pictures import uploads
from tischrunde.i18n import Name
from tischrunde.tabletop.map_files.importing import ImportMap
from tischrunde.tabletop.map_files.reading import read_map

MOST_SECONDS = 5


def drawn(width: int, height: int, walls: int, pixels_per_square: int = 0) -> bytes:
    """A Universal VTT file with short walls all over it, and a grainy WebP if it has pixels."""
    rng, picture = random.Random(walls), io.BytesIO()

    def line() -> list[dict[str, float]]:
        x, y = rng.uniform(1, width - 1), rng.uniform(1, height - 1)
        return [{"x": x + rng.uniform(-1, 1), "y": y + rng.uniform(-1, 1)} for _ in range(2)]

    if pixels_per_square:
        grain = np.random.default_rng(1).integers(70, 170, (height * 48, width * 48, 3), np.uint8)
        size = width * pixels_per_square, height * pixels_per_square
        Image.fromarray(grain).resize(size).save(picture, "WEBP", method=0)
    document = {
        "resolution": {"map_size": {"x": width, "y": height}},
        "line_of_sight": [line() for _ in range(walls)],
        "portals": [{"bounds": line()} for _ in range(walls // 40)],
        "lights": [{"position": line()[0], "range": 5} for _ in range(2)],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(document).encode()


def play(data: bytes) -> None:
    edges_across.cache_clear()
    campaign = founded(None, lineup(figures=8))
    read, picture = read_map(data), None
    if upload := uploads.prepare_map_picture(read):
        uploads.save_picture(campaign, upload)
        picture = read.frame.filled_by(upload.id, upload.aspect)
    command = ImportMap(Name("Karte", "Map"), read.dungeon, picture, read.dark, show=True)
    campaign.submit(campaign.seats.game_master.id, command)
    assert campaign.view(campaign.seating.join().id).scene.name == command.name


def peak_bytes(data: bytes) -> int:
    tracemalloc.start()
    play(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def importing(work: str, data: bytes) -> Row:
    seconds = seconds_each(partial(play, data))
    work = f"{work}, {len(data) / 1e6:.1f} MB"
    return work, f"{seconds:.2f} s", f"{MOST_SECONDS} s", seconds < MOST_SECONDS


def measure() -> list[Row]:
    large = importing("Importing a map of 6,144 × 3,456 pixels", drawn(48, 27, 200, 128))
    # Gaps for the doors split a few walls, so the larger stays below the limit.
    few, many = (drawn(120, 80, MAX_WALLS * share // 100) for share in (9, 90))
    time = seconds_each(partial(play, many)) / seconds_each(partial(play, few))
    memory = peak_bytes(many) / peak_bytes(few)
    growth = (
        "Time and memory to import 18,000 walls against 1,800",
        f"{time:.1f} ×, {memory:.1f} ×",
        "10 ×",
        max(time, memory) <= 10,
    )
    return [large, growth]


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        print(*importing(f"Importing {file.name}", file.read_bytes())[:3], sep=" | ")
