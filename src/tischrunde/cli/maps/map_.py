"""The `map` command."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from tischrunde.board import Board, Edge, Terrain
from tischrunde.campaign.pictures.uploads import prepare_map_picture
from tischrunde.cli.options import JSON, LANG, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.cli.parser import Argument
from tischrunde.hexes import Hex
from tischrunde.i18n import Language, _
from tischrunde.rulebook import Location
from tischrunde.tabletop.map_files.dungeon import MapFile
from tischrunde.tabletop.map_files.reading import read_map_file
from tischrunde.tabletop.map_files.summary import summary

PARAMETERS = (
    Argument("file", "FILE", _("A Universal VTT or One Page Dungeon file."), Path),
    LANG,
    JSON,
)
EXAMPLE = _("tischrunde map examples/crypt.json")


def command(args: Namespace) -> None:
    read = read_map_file(args.file)
    with Location(str(args.file)).prefix_refusals():
        prepare_map_picture(read)  # What the table would refuse is refused here too.
    if args.json:
        print_json(_as_json(read))
    else:
        _print(read, args.file, language_of(args.lang))


def _print(read: MapFile, file: Path, language: Language) -> None:
    dungeon = read.dungeon
    lighting = _("The scene is dark.") if read.dark else _("The scene is bright.")
    # Counted from 1, as the positions in a scenario are.
    column, row = dungeon.entrance.column + 1, dungeon.entrance.row + 1
    entrance = _("The party enters at column {column}, row {row}.", column=column, row=row)
    print_lines(language, read.title or file.stem, summary(dungeon), lighting, entrance)
    if notes := sorted(dungeon.notes, key=lambda note: note.number):
        print_lines(language, "")
        print_table(language, [(note.number, note.text) for note in notes], right=(0,))


def _as_json(read: MapFile) -> dict[str, object]:
    dungeon, board = read.dungeon, read.dungeon.board
    through_doors = {step for door in board.doors for step in board.door_edges(door)}
    return {
        "name": read.title,
        "columns": board.width,
        "rows": board.height,
        "hex_width": 1,
        "first_centre": [round(length, 6) for length in read.frame.first_centre],
        "solid": [_place(h) for h in board.hexes if board.terrain(h) is Terrain.WALL],
        "water": [_place(h) for h in board.hexes if board.terrain(h) is Terrain.WATER],
        "walls": _pairs(board, board.walls.edges - through_doors),
        "doors": [
            {"edges": _pairs(board, board.door_edges(d)), "open": d.open, "secret": d.secret}
            for d in board.doors
        ],
        "lights": [{"at": _place(lamp.at), "radius": lamp.radius} for lamp in dungeon.lights],
        "notes": [{"at": _place(n.at), "number": n.number, "text": n.text} for n in dungeon.notes],
        "exits": [{"at": _place(way_out.at)} for way_out in dungeon.ways_out],
        "entrance": _place(dungeon.entrance),
        "dark": read.dark,
    }


def _place(h: Hex) -> tuple[int, int]:
    return h.column, h.row


def _pairs(board: Board, steps: Iterable[Edge]) -> list[list[tuple[int, int]]]:
    return sorted(sorted(map(_place, step)) for step in steps if all(h in board for h in step))
