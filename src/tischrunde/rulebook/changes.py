"""The difference between two states of the tables, as data that can be stored and applied."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import JsonValue

from tischrunde.rulebook.outline import columns, sections, shown
from tischrunde.rulebook.tables import BaseTables, Origin
from tischrunde.wording import Joined, Wordable, _

T = TypeVar("T", bound=BaseTables)


@dataclass(frozen=True)
class Change:
    """A new row such as "weapons.mace", or one value such as "weapons.club.price"."""

    path: str
    before: JsonValue
    after: JsonValue
    origin: Origin
    """Where the value comes from afterwards."""


def changes_between(old: T, new: T) -> tuple[Change, ...]:
    return tuple(
        Change(path, before, after, Origin(layer=new.layer(path), reason=new.reason(path)))
        for path, before, after in _differences(old, new)
    )


def _differences(old: T, new: T) -> Iterator[tuple[str, Any, Any]]:
    earlier, later = old.model_dump(mode="json"), new.model_dump(mode="json")
    for name, section in sections(type(new)).items():
        for key, after in later[name].items():
            before = earlier[name].get(key)
            if section.is_table and before:
                differing = (field for field in after if before[field] != after[field])
                yield from ((f"{name}.{key}.{f}", before[f], after[f]) for f in differing)
            elif before != after:
                yield f"{name}.{key}", before, after


def applied(tables: T, changes: Iterable[Change]) -> T:
    values = tables.model_dump(mode="json")
    for change in changes:
        *parents, last = change.path.split(".")
        holder = values
        for parent in parents:
            holder = holder[parent]
        holder[last] = change.after
        inside = f"{change.path}."
        values["origins"] = {p: o for p, o in values["origins"].items() if not p.startswith(inside)}
        values["origins"][change.path] = change.origin
    return type(tables).model_validate(values)


def value_at(tables: BaseTables, path: str) -> Any:
    """Raises a `LookupError` if the tables have nothing there."""
    found: Any = tables
    for key in path.split("."):
        found = dict(found)[key]
    return found


@dataclass(frozen=True)
class Told:
    """A change in words. A new row has no `before`."""

    what: Wordable
    before: Wordable | None
    after: Wordable


def told(changes: Sequence[Change], tables: BaseTables) -> list[Told]:
    """`tables` are those after the changes, or any later ones."""
    found = []
    for change in changes:
        name, key, *field = change.path.split(".")
        section = sections(type(tables))[name]
        if section.is_table and not field:
            row = value_at(tables, change.path)
            found.append(Told(Joined((section.label, row), ": "), None, _("new")))
            continue
        column = columns(section.model)[field[0] if field else key]
        row = value_at(tables, f"{name}.{key}") if field else None
        before, after = (
            shown(column, column.adapter.validate_python(value), tables)
            for value in (change.before, change.after)
        )
        found.append(Told(Joined((row, column.label), ": "), before, after))
    return found


def reverted(
    tables: BaseTables, changes: Sequence[Change], built_in: BaseTables
) -> tuple[Change, ...]:
    """What takes earlier changes back, as far as they still hold. A new row is retired."""
    raise NotImplementedError


def reset(tables: BaseTables, paths: Iterable[str], built_in: BaseTables) -> tuple[Change, ...]:
    """What gives sections, rows or values their built-in state again. A new row is retired."""
    raise NotImplementedError
