"""From a file's bytes to a map, or to a refusal that says what is wrong with them."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from tischrunde.board.walls import MAX_WALLS
from tischrunde.i18n import Refusal
from tischrunde.rulebook import Location
from tischrunde.rulebook.files.toml_files import read_bytes
from tischrunde.tabletop.map_files.dungeon import MapFile
from tischrunde.tabletop.map_files.one_page_dungeon import OnePageDungeon
from tischrunde.tabletop.map_files.universal_vtt import UniversalVtt

T = TypeVar("T")
MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 10**6
MAX_VALUES = 500_000
"""Parsed, a small value takes many times its bytes. A map at the limit of walls has a third."""


def too_large() -> Refusal:
    return Refusal(
        "map-too-large",
        "A map file may have {megabytes} MB at most. Export it with fewer pixels for each square.",
        megabytes=MAX_MEGABYTES,
    )


def no_map_file() -> Refusal:
    return Refusal(
        "no-map-file",
        "This is no map file. Use Universal VTT (.dd2vtt, .df2vtt, .uvtt) or the JSON file "
        "of One Page Dungeon.",
    )


def read_map_file(path: Path) -> MapFile:
    data = read_bytes(path, MAX_BYTES)
    with Location(str(path)).prefix_refusals():
        return read_map(data)


def may_be_map(data: bytes) -> bool:
    """Whether its first visible character opens a JSON object, as in no picture."""
    return re.match(rb"[^!-~]{0,1000}\{", data) is not None


def read_map(data: bytes) -> MapFile:
    """Read either format. The content tells which it is, not the file's name. Thread-safe."""
    if len(data) > MAX_BYTES:
        raise too_large()
    document = _parsed(data) if may_be_map(data) else {}
    if document.keys() & {"resolution", "line_of_sight"}:
        return _validated(UniversalVtt, document).read()
    if "rects" in document:
        return _validated(OnePageDungeon, document).read()
    raise no_map_file()


def _parsed(data: bytes) -> dict[str, Any]:
    if sum(map(data.count, b",[{")) > MAX_VALUES:
        raise Refusal(
            "map-too-detailed",
            "The file holds more than a map with {most} wall segments can. "
            "Check that it is the right file, or export a smaller part of the map.",
            most=MAX_WALLS,
        )
    try:
        document: dict[str, Any] = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            "map-damaged",
            "The map file is damaged or cut off in line {line}, or is not saved as UTF-8. "
            "Export or download it again.",
            line=str(getattr(error, "lineno", 1)),
        ) from None
    return document


def _validated(kind: type[T], document: dict[str, Any]) -> T:
    try:
        return TypeAdapter(kind).validate_python(document)
    except ValidationError as error:
        raise Refusal(
            "map-damaged",
            "The map file is damaged: “{place}” is missing or has an impossible value. "
            "Export it again.",
            place=".".join(map(str, error.errors(include_input=False)[0]["loc"])),
        ) from None
