"""Reading a scenario from its TOML file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from tischrunde.board import Board, Terrain
from tischrunde.engine import Attitude, Figure, RuleSet, check_name
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import MORALES, Morale
from tischrunde.hexes import Hex
from tischrunde.i18n import ENGLISH, GERMAN, Localizable, Name, Refusal
from tischrunde.lab.fights.scenario import (
    DEFAULT_MAP_SIZE,
    DEFAULT_TEMPER,
    Scenario,
    SideSetup,
    scenario_of,
)
from tischrunde.lab.protocol import unknown_option
from tischrunde.registry import ruleset_of, typed_creature
from tischrunde.rulebook import (
    BaseTables,
    Document,
    Location,
    Model,
    Spellings,
    find,
    fold,
    read_model,
    read_toml,
    with_house_rules,
    without_rules,
)
from tischrunde.rulebook.files.names import unknown_name
from tischrunde.rulebook.tables.changes import with_rows_of
from tischrunde.tabletop.game_master.sides import ATTITUDE_WORDS
from tischrunde.tabletop.map_files.dungeon import Dungeon
from tischrunde.tabletop.map_files.reading import read_map_file

T = TypeVar("T")


class _Map(Model):
    width: Annotated[int | None, Spellings("Breite")] = None
    height: Annotated[int | None, Spellings("Höhe")] = None
    terrain: Annotated[str, Spellings("Gelände")] = ""
    file: Annotated[str | None, Spellings("Datei")] = None


class _Side(Model):
    name: Name | None = None
    figures: Annotated[tuple[str, ...], Spellings("Figuren")] = ()
    temper: Annotated[str, Spellings("Temperament", "bot")] = DEFAULT_TEMPER.value
    positions: Annotated[tuple[tuple[int, ...], ...], Spellings("Positionen")] = ()
    attitude: Annotated[str, Spellings("Haltung")] = Attitude.HOSTILE.value
    morale: Annotated[str, Spellings("Moral")] = Morale.OFF.value
    fearless: Annotated[tuple[str, ...], Spellings("furchtlos")] = ()


class _File(Model):
    map: Annotated[_Map, Spellings("Karte")] = _Map()
    ambience: Annotated[str | None, Spellings("Ambiente")] = None
    sides: Annotated[tuple[_Side, ...], Spellings("Seiten")]


def read_scenario(path: Path, *house_rules: Path | None) -> Scenario:
    """Reads a scenario. Each file of house rules is laid over those before it."""
    document, ruleset = _open(path)
    return _build_scenario(path, document, ruleset, _tables(ruleset, house_rules))


def read_variants(
    path: Path, a: Sequence[Path | None], b: Sequence[Path | None]
) -> tuple[Scenario, Scenario]:
    """Reads a scenario under two stacks of house rules. It may use a row that only one adds."""
    document, ruleset = _open(path)
    first, second = _tables(ruleset, a), _tables(ruleset, b)

    def under(own: BaseTables, other: BaseTables) -> Scenario:
        scenario = _build_scenario(path, document, ruleset, with_rows_of(own, other))
        return replace(scenario, unmixed_tables=own)

    return under(first, second), under(second, first)


def _open(path: Path) -> tuple[Document, RuleSet[Any]]:
    document = read_toml(path)
    return document, ruleset_of(path, document)


def _tables(ruleset: RuleSet[Any], house_rules: Sequence[Path | None]) -> BaseTables:
    tables = ruleset.load_tables()
    for file in filter(None, house_rules):
        tables = with_house_rules(tables, read_toml(file), str(file), ruleset.id)
    return tables


def _build_scenario(
    path: Path, document: Document, ruleset: RuleSet[Any], tables: BaseTables
) -> Scenario:
    place = Location(str(path))
    body = without_rules(document, ruleset.id, str(path), "scenario")
    written = read_model(_File, body, place, {})
    figure = cache(lambda word: _figure(ruleset, tables, path.parent, word))
    with place.prefix_refusals():
        setups = [
            SideSetup(
                _name(side, number),
                [figure(word) for word in side.figures],
                _one_of({temper: temper for temper in Temper}, side.temper),
                [_hex(position) for position in side.positions],
                _one_of(ATTITUDE_WORDS, side.attitude),
                _one_of(MORALES, side.morale),
                _fearless(side),
            )
            for number, side in enumerate(written.sides, start=1)
        ]
        ambience = _ambience(ruleset, tables, written.ambience)
        if written.map.file is None:
            return scenario_of(ruleset, tables, setups, _board(written.map), ambience)
        dungeon = _dungeon(path.parent, written.map.file, written.map)
        return scenario_of(ruleset, tables, setups, dungeon.board, ambience, dungeon.entrance)


def _name(side: _Side, number: int) -> Name:
    name = side.name or Name(f"Seite {number}", f"Side {number}")
    check_name(name.de, name.en)
    return name


def _beside(folder: Path, name: str) -> Path:
    """A file that a scenario names. One written on Windows should work everywhere."""
    return folder / name.replace("\\", "/")


def _figure(ruleset: RuleSet[Any], tables: BaseTables, folder: Path, word: str) -> Figure:
    if word.lower().endswith(".toml") and word.isprintable():
        file = _beside(folder, word)
        return ruleset.read_character(read_toml(file), tables, str(file))
    return typed_creature(ruleset, tables, word)


def _one_of(choices: Mapping[T, Localizable], word: str) -> T:
    spellings = {say(label): key for key, label in choices.items() for say in (ENGLISH, GERMAN)}
    for spelling, choice in spellings.items():
        if fold(spelling) == fold(word):
            return choice
    raise unknown_name(word, spellings, choices.values())


def _fearless(side: _Side) -> set[int]:
    """The indexes of the side's `figures` that it also lists as `fearless`."""
    words = {word: word for word in side.figures}
    named = {fold(_one_of(words, word)) for word in side.fearless}
    return {index for index, word in enumerate(side.figures) if fold(word) in named}


def _hex(position: tuple[int, ...]) -> Hex:
    if len(position) != 2:
        raise Refusal("bad-position", "Write each position as [column, row]: [[2, 7], [2, 8]].")
    return Hex.at(position[0] - 1, position[1] - 1)


def _ambience(ruleset: RuleSet[Any], tables: BaseTables, word: str | None) -> str | None:
    if word is None:
        return None
    if rows := tables.by_table().get("ambiences"):
        return find(rows, word).key
    raise unknown_option(ruleset, "ambience")


def _dungeon(folder: Path, name: str, written: _Map) -> Dungeon:
    if written != _Map(file=name) or not name.isprintable():
        raise Refusal(
            "map-and-file", 'Name a map file alone, without a size or terrain: file = "crypt.json".'
        )
    return read_map_file(_beside(folder, name)).dungeon


def _board(written: _Map) -> Board:
    rows = tuple("".join(line.split()) for line in written.terrain.splitlines() if line.strip())
    drawn = Board(rows) if rows else Board.blank(*DEFAULT_MAP_SIZE)
    if Terrain.UNKNOWN.symbol in written.terrain:
        raise Refusal("fog-drawn", "A scenario has no fog. Replace each “?” in the terrain.")
    width = drawn.width if written.width is None else written.width
    height = drawn.height if written.height is None else written.height
    if rows and (width, height) != (drawn.width, drawn.height):
        raise Refusal(
            "map-size",
            "The terrain is drawn {width} × {height} hexes large. Leave out width and height.",
            width=drawn.width,
            height=drawn.height,
        )
    return drawn.resized(width, height)
