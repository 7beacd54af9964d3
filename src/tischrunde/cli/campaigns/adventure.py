"""The `adventure` command."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tischrunde.campaign.adventures.importing import Beginning
from tischrunde.campaign.adventures.package import Package
from tischrunde.cli.lab.options import SERIES_OPTIONS
from tischrunde.cli.lab.simulate import run_series
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines
from tischrunde.cli.parser import Argument, Option
from tischrunde.engine import PARTY, Scene, World
from tischrunde.hexes import Hex, hex_at
from tischrunde.i18n import Joined, Language, _
from tischrunde.lab.fights.encounter import encounter
from tischrunde.tabletop.adventures.doubts import doubts
from tischrunde.tabletop.adventures.file.places import read_place
from tischrunde.tabletop.adventures.file.scenes import scene_id
from tischrunde.tabletop.adventures.summary import scene_summary

PARAMETERS = (
    Argument("file", "FILE", _("An adventure: TOML, a zip file or a folder."), Path),
    Option("--fight", "SCENE", _("Let bots play its characters against this scene's enemies.")),
    Option("--at", "PLACE", _("Where the party stands for that fight, as column,row.")),
    *SERIES_OPTIONS,
    *COMMON,
)
EXAMPLE = _("tischrunde adventure examples/mill.toml")
MARKS = {"door": "+", "container": "=", "trap": "^", "pin": "!", "light": "*", "exit": ">"}
LEGEND = _("@ entrance, + door, = container, ^ trap, ! pin, * light, > exit; letters are figures")


def command(args: Namespace) -> int:
    package = Package.at(args.file)
    ruleset = package.file.ruleset
    say = language_of(args.lang, ruleset.id)
    beginning = Beginning.of(package, ruleset.load_tables(args.house_rules), say)
    scenes = dict(zip(package.file.scene_keys, beginning.world.scenes, strict=True))
    if args.fight is not None:
        at = None if args.at is None else read_place(args.at)
        scenario = encounter(ruleset, beginning.world, scene_id(scenes, args.fight), at)
        return run_series(scenario, args, say)[1]
    if args.json:
        print_json(_data(beginning, say))
    else:
        _print(beginning, say)
    return 0


def _data(beginning: Beginning, say: Language) -> dict[str, object]:
    arrival, file = beginning.arrival, beginning.arrival.package.file
    adventure = arrival.adventure
    return {
        "rules": file.ruleset.id,
        "title": say(adventure.title),
        "scenes": {
            key: {
                "name": say(scene.name),
                "figures": [say(figure) for figure in adventure.people_of(scene.id)],
                "objects": len(scene.objects),
            }
            for key, scene in zip(file.scene_keys, adventure.scenes, strict=True)
        },
        "characters": [say(figure) for figure in adventure.characters],
        "handouts": [handout.title for handout in arrival.handouts],
        "tables": [say(table.name) for table in adventure.random_tables],
        "house_rules": [change.path for change in arrival.command.changes],
        "warnings": list(map(say, doubts(beginning.world))),
    }


def _print(beginning: Beginning, say: Language) -> None:
    adventure, world = beginning.arrival.adventure, beginning.world
    print_lines(say, adventure.title)
    if adventure.characters:
        print_lines(say, Joined(adventure.characters))
    for written, scene in zip(adventure.scenes, world.scenes.values(), strict=True):
        print_lines(say, "", Joined((scene.name, scene_summary(adventure, written)), ": "))
        if scene.board:
            print_lines(say, *_drawing(world, scene, say), LEGEND)
    if doubtful := list(doubts(world)):
        print_lines(say, "", _("The file can be played, but check these places:"), *doubtful)
    else:
        print_lines(say, "", _("The file is in order."))


def _drawing(world: World, scene: Scene, say: Language) -> Iterator[str]:
    """The map with its rows numbered, and `|` where a thin wall parts two hexes of a row."""
    board = scene.map
    marks = {hex_at(door.span.middle): MARKS["door"] for door in board.doors}
    marks |= {fixture.at: MARKS[fixture.kind] for fixture in scene.fixtures.values()}
    marks |= {scene.entrance: "@"} if scene.entrance else {}
    people = (f for f in world.figures.values() if f.scene == scene.id and f.side != PARTY)
    marks |= {figure.at: say(figure)[0].lower() for figure in people if figure.at}
    yield "    " + "".join(f"{column:<10}" for column in range(1, board.width + 1, 5)).rstrip()
    for row, symbols in enumerate(board.rows):
        line = " " * (row % 2)
        for column, symbol in enumerate(symbols):
            at, beside = Hex.at(column, row), Hex.at(column + 1, row)
            parted = "#" not in symbols[column : column + 2] and (at, beside) in board.walls.edges
            line += marks.get(at, symbol) + ("|" if parted else " ")
        yield f"{row + 1:>3} {line}".rstrip()
