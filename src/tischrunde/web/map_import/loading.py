"""Reading an uploaded map file, off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from tischrunde.board import Board, Picture
from tischrunde.campaign.pictures import uploads
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.pictures import SCENE
from tischrunde.tabletop.map_files.dungeon import Dungeon, Frame, MapFile
from tischrunde.tabletop.map_files.reading import may_be_map, no_map_file, read_map

PLAIN_WIDTH, MOST_PLAIN_HEIGHT = 20, 160
"""In hex widths, for a picture that says nothing of its squares."""

# One file at a time, so that several cannot take several times the memory.
_READER = ThreadPoolExecutor(1, "map-reader")


class Loaded(NamedTuple):
    map: MapFile
    upload: uploads.Upload | None = None
    picture: Picture | None = None
    """Where the upload lies under the hexes."""


async def load(data: bytes) -> Loaded:
    """A map file, or a plain picture as a map without walls."""
    return await asyncio.wrap_future(_READER.submit(_map if may_be_map(data) else _picture, data))


def _map(data: bytes) -> Loaded:
    read = read_map(data)
    upload = uploads.prepare_map_picture(read)
    picture = read.frame.filled_by(upload.id, upload.aspect) if upload else None
    return Loaded(replace(read, picture=b""), upload, picture)


def _picture(data: bytes) -> Loaded:
    try:
        upload = uploads.prepare(data, SCENE)
    except Refusal as refusal:
        raise no_map_file() if refusal.code == "no-picture" else refusal from None
    frame = Frame(0, 0, PLAIN_WIDTH, min(max(PLAIN_WIDTH / upload.aspect, 1), MOST_PLAIN_HEIGHT))
    dungeon = Dungeon(Board.blank(frame.columns, frame.rows), Hex.at(0, frame.rows // 2))
    return Loaded(MapFile(dungeon, frame), upload, Picture(upload.id, upload.aspect, PLAIN_WIDTH))
