"""The numbers of the rule tables, as a sweep varies them."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Localizable
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.sweeps.variable import Owner, Value, Variable, bounds_of, is_number, label_of
from tischrunde.rulebook import Model, Row
from tischrunde.rulebook.files.fields import spellings_of
from tischrunde.rulebook.tables.changes import with_value_at
from tischrunde.rulebook.tables.outline import Column, Kind, columns, label_at, sections
from tischrunde.tabletop.mechanisms.traits import traits_of


class _Step(NamedTuple):
    """A field, or a place in a list, on the way from a row to a number."""

    key: str | int
    label: Localizable
    spellings: tuple[str, ...]


def table_owners(scenario: Scenario) -> Iterator[Owner]:
    """Each row and each section of switches that holds a number."""
    tables, used = scenario.world.tables, _rows_in_play(scenario)
    for name, section in sections(type(tables)).items():
        headings, content = spellings_of(type(tables), name), getattr(tables, name)
        for key, holder in content.items() if section.is_table else [(None, content)]:
            keys = (name,) if key is None else (name, key)
            foremost = key is None or keys in used
            if next(_numbers(holder), None) is None or (not foremost and holder.retired):
                continue
            names = [headings] if key is None else [headings, holder.spellings]
            yield Owner(
                path=".".join(keys),
                label=label_at(tables, keys),
                spellings=tuple(map(".".join, product(*names))),
                foremost=foremost,
                variables=partial(_variables, scenario, keys, holder),
            )


def _rows_in_play(scenario: Scenario) -> set[tuple[str, ...]]:
    tables, paths = scenario.world.tables, set[str]()
    for figure in scenario.fighters:
        paths |= {tables.ware_paths[key] for key in figure.in_use}
        paths |= {f"spells.{key}" for key in figure.spell_keys}
        paths |= {f"traits.{trait.key}" for trait in traits_of(tables, figure)}
    return {tuple(path.split(".")) for path in paths}


def _numbers(holder: Model) -> Iterator[tuple[tuple[_Step, ...], Column, Any]]:
    model = type(holder)
    for name, column in columns(model).items():
        if column.only_for and getattr(holder, "kind", None) not in column.only_for:
            continue
        if column.only_with and not getattr(holder, column.only_with):
            continue
        field = _Step(name, column.label, tuple(spellings_of(model, name)))
        content = getattr(holder, name)
        for place, value in enumerate((content or ()) if column.many else [content]):
            number = str(place + 1)
            steps = (field, _Step(place, number, (number,))) if column.many else (field,)
            if isinstance(value, Model):
                yield from (((*steps, *inner), c, v) for inner, c, v in _numbers(value))
            elif is_number(column, value):
                yield steps, column, value


def _variables(scenario: Scenario, keys: tuple[str, ...], holder: Model) -> list[Variable]:
    tables = scenario.world.tables
    return [
        Variable(
            path=".".join((*keys, *(step.spellings[0] for step in steps))),
            owner=holder if isinstance(holder, Row) else label_at(tables, keys),
            label=label_of(column, Joined((step.label for step in steps), " › ")),
            spellings=tuple(map(".".join, product(*(step.spellings for step in steps)))),
            present=value,
            least=bounds_of(column)[0],
            most=bounds_of(column)[1],
            whole=column.kind is not Kind.NUMBER,
            scenario=scenario,
            change=partial(_changed, scenario, (*keys, *(step.key for step in steps))),
        )
        for steps, column, value in _numbers(holder)
    ]


def _changed(scenario: Scenario, keys: tuple[str | int, ...], value: Value | Dice) -> Scenario:
    stored = value if isinstance(value, int) else str(value)
    return scenario.under(with_value_at(scenario.world.tables, keys, stored))
