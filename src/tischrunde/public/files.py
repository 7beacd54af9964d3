"""Rules, characters and scenarios."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tischrunde.cli.characters import file_or_creature
from tischrunde.engine import Figure
from tischrunde.i18n import ENGLISH, Joined, Refusal
from tischrunde.lab.fights import scenario as lab_scenario
from tischrunde.lab.fights import scenario_file
from tischrunde.public import File
from tischrunde.registry import DEFAULT_RULE_SET, ruleset_named, ruleset_of
from tischrunde.rulebook import BaseTables, read_toml

__all__ = ["Character", "Rules", "Scenario", "load_rules", "read_character", "read_scenario"]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A rule set with its house rules. Made by `load_rules`."""

    id: str
    _tables: BaseTables = field(repr=False, hash=False)
    _file: Path | None = field(repr=False, compare=False)

    def table(self, name: str) -> dict[str, dict[str, Any]]:
        """A copy of the rows of a table such as "weapons", by their keys."""
        tables = self._tables.by_table()
        if name not in tables:
            raise Refusal(
                "no-such-table",
                "There is no table “{name}”. Choose from: {known}.",
                name=name,
                known=Joined(tables),
            )
        return {key: row.model_dump(mode="json") for key, row in tables[name].items()}


@dataclass(frozen=True, kw_only=True)
class Character:
    """A character or a creature. Made by `read_character`."""

    name: str
    rules: Rules
    sheet: dict[str, Any] = field(repr=False, hash=False)
    """The derived values, under the keys of `tischrunde sheet --json`."""
    _build: Callable[[BaseTables], Figure] = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Scenario:
    """A map with sides that fight. Made by `read_scenario`."""

    sides: tuple[str, ...]
    _scenario: lab_scenario.Scenario = field(repr=False, hash=False)
    _files: tuple[Path, ...] = field(repr=False, compare=False)
    """The scenario's file, and then its house-rules files."""


def load_rules(source: File = "kerr") -> Rules:
    """A rule set by its name, "kerr" or "alpha", or the rules of a house-rules file."""
    named = _file_or_name(source)
    file = named if isinstance(named, Path) else None
    ruleset = ruleset_of(file) if file else ruleset_named(str(named))
    return Rules(id=ruleset.id, _tables=ruleset.load_tables(file), _file=file and file.absolute())


def read_character(source: File, rules: Rules | File | None = None) -> Character:
    """A character file, or a creature of the bestiary by its name."""
    named = _file_or_name(source)
    chosen = as_rules(
        rules or (ruleset_of(named).id if isinstance(named, Path) else DEFAULT_RULE_SET)
    )
    ruleset = ruleset_named(chosen.id)
    document = read_toml(named) if isinstance(named, Path) else None

    def build(tables: BaseTables) -> Figure:
        if document is None:
            return ruleset.creature(tables, str(named))
        return ruleset.read_character(document, tables, str(named))

    figure = build(chosen._tables)
    sheet = ruleset.sheet_data(chosen._tables, figure, ENGLISH)
    return Character(name=ENGLISH(figure), rules=chosen, sheet=sheet, _build=build)


def read_scenario(source: File, rules: Rules | File | None = None) -> Scenario:
    """A scenario file, with the character files that it names."""
    chosen = None if rules is None else as_rules(rules)
    files = (Path(source), *_file_of(chosen))
    return _public_scenario(scenario_file.read_scenario(*files), files, chosen)


def read_before_and_after(
    files: tuple[Path, ...], rules: Rules | File
) -> tuple[Scenario, Scenario]:
    """A scenario file and its house rules: as they are, and with further rules on top."""
    chosen = as_rules(rules)
    more = (*files, *_file_of(chosen))
    before, after = scenario_file.read_variants(files[0], files[1:], more[1:])
    return _public_scenario(before, files, None), _public_scenario(after, more, chosen)


def _file_of(rules: Rules | None) -> tuple[Path, ...]:
    return (rules._file,) if rules and rules._file else ()


def _public_scenario(
    scenario: lab_scenario.Scenario, files: tuple[Path, ...], rules: Rules | None
) -> Scenario:
    if rules:
        _check_same(str(files[0]), scenario.rules, rules)
    sides = tuple(scenario.world.sides[side].en for side in scenario.tempers)
    return Scenario(sides=sides, _scenario=scenario, _files=tuple(map(Path.absolute, files)))


def as_rules(rules: Rules | File) -> Rules:
    return rules if isinstance(rules, Rules) else load_rules(rules)


def opponents(
    first: Character | File, second: Character | File, rules: Rules | File | None
) -> tuple[Rules, Figure, Figure]:
    """Both figures, under `rules` or else those of the first `Character` or the first file."""
    pair = first, second
    known = [one.rules for one in pair if isinstance(one, Character)]
    named = [_file_or_name(one) for one in pair if not isinstance(one, Character)]
    written = (ruleset_of(one).id for one in named if isinstance(one, Path))
    chosen = as_rules(rules or (known[0] if known else next(written, DEFAULT_RULE_SET)))

    def figure(one: Character | File) -> Figure:
        character = one if isinstance(one, Character) else read_character(one, chosen)
        _check_same(character.name, character.rules.id, chosen)
        return character._build(chosen._tables)

    return chosen, figure(first), figure(second)


def _check_same(what: str, written_for: str, rules: Rules) -> None:
    if written_for != rules.id:
        raise Refusal(
            "other-rules",
            "{what} is written for {own}, not for {other}. Keep to one rule set.",
            what=what,
            own=ruleset_named(written_for).name,
            other=ruleset_named(rules.id).name,
        )


def _file_or_name(source: File) -> Path | str:
    return Path(source) if isinstance(source, os.PathLike) else file_or_creature(source)
