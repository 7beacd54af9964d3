"""The difference between two states of the tables, as data that can be stored and applied."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import JsonValue, ValidationError

from tischrunde.i18n import Joined, Language, Localizable, Refusal, _, in_context
from tischrunde.rulebook.files.fields import error_keys, refusal_for
from tischrunde.rulebook.tables.base import HOUSE_RULE, BaseTables, Origin, T
from tischrunde.rulebook.tables.outline import (
    Column,
    columns,
    format_value,
    in_sentence,
    label_at,
    reads_as_sentence,
    sections,
    sentence_of,
)
from tischrunde.rulebook.tables.rows import Model, Ware

_ABSENT = object()
MAX_VALUE_LENGTH = 80


@dataclass(frozen=True)
class Change:
    """One change: a new row such as "weapons.mace", or one value such as "weapons.club.price"."""

    path: str
    before: JsonValue
    after: JsonValue
    origin: Origin = HOUSE_RULE
    """Where the value comes from afterwards."""
    within: tuple[tuple[str, Origin], ...] = ()
    """The paths inside the value that come from elsewhere."""
    rows: tuple[JsonValue, ...] = ()
    """The whole row before and after, if its sentence tells this value. Later ones may differ."""


def changes_between(old: T, new: T, built_in: T | None = None) -> tuple[Change, ...]:
    """The changes from `old` to `new`: house rules, except where `new` equals `built_in`."""
    return tuple(
        Change(path, before, after, *_origins(path, new, built_in), _worded_rows(path, old, new))
        for path, before, after in _differences(old, new)
    )


def _worded_rows(path: str, old: T, new: T) -> tuple[JsonValue, ...]:
    row, _dot, field = path.rpartition(".")
    if "." not in row or not in_sentence(type(value_at(new, row)), field):
        return ()
    return tuple(value_at(tables, row).model_dump(mode="json") for tables in (old, new))


def _differences(old: T, new: T) -> Iterator[tuple[str, Any, Any]]:
    for name, section in sections(type(new)).items():
        earlier, later = getattr(old, name), getattr(new, name)
        if not section.is_table:
            yield from _differing_fields(name, earlier, later)
            continue
        for key, row in later.items():
            if key in earlier:
                yield from _differing_fields(f"{name}.{key}", earlier[key], row)
            else:
                yield f"{name}.{key}", None, row.model_dump(mode="json")


def _differing_fields(path: str, old: Model, new: Model) -> Iterator[tuple[str, Any, Any]]:
    if old != new:
        before, after = old.model_dump(mode="json"), new.model_dump(mode="json")
        differing = (field for field in after if getattr(old, field) != getattr(new, field))
        yield from ((f"{path}.{field}", before[field], after[field]) for field in differing)


def _origins(
    path: str, new: T, built_in: T | None
) -> tuple[Origin, tuple[tuple[str, Origin], ...]]:
    if built_in is None or (ours := _value_or_absent(built_in, path)) is _ABSENT:
        return HOUSE_RULE, ()

    def origin(at: str) -> Origin:
        if value_at(new, at) != value_at(built_in, at):
            return HOUSE_RULE
        return Origin(layer=built_in.layer(at), reason=built_in.reason(at))

    grouped = isinstance(ours, Model) and isinstance(value_at(new, path), Model)
    parts = {at: origin(at) for at in (f"{path}.{name}" for name, _v in ours)} if grouped else {}
    whole = origin(path)
    return whole, tuple((at, part) for at, part in parts.items() if part != whole)


def apply_changes(tables: T, changes: Iterable[Change]) -> T:
    values = tables.model_dump(mode="json")
    latest: dict[str, Change] = {}
    for change in changes:
        _put(values, change.path, deepcopy(change.after))
        latest[change.path] = change
    origins = {
        p: o for p, o in tables.origins.items() if latest.keys().isdisjoint(_parent_paths(p))
    }
    for path, change in latest.items():
        origins |= {path: change.origin, **dict(change.within)}
    return _validated(tables, {**values, "origins": origins})


def with_values(tables: T, values: Mapping[str, JsonValue]) -> T:
    """The tables with single values replaced, by path. Quick, since nothing else is checked."""
    for path, value in values.items():
        column = column_at(tables, path)
        assert column, path
        tables = _replaced(tables, path.split("."), column.adapter.validate_python(value))
    return tables


def with_value_at(tables: T, keys: Sequence[str | int], value: JsonValue) -> T:
    """The tables with one value replaced, also inside a list. Other rows adjust, all is checked."""
    values = tables.model_dump(mode="json")
    holder: Any = values
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value
    return _adjusted(tables, values)


def _replaced(holder: Any, keys: Sequence[str], value: object) -> Any:
    if not keys:
        return value
    if isinstance(holder, dict):
        return holder | {keys[0]: _replaced(holder[keys[0]], keys[1:], value)}
    return holder.model_copy(update={keys[0]: _replaced(getattr(holder, keys[0]), keys[1:], value)})


def with_rows_of(tables: T, other: T) -> T:
    """The tables plus the rows that only `other` has. Those are added as retired."""
    update = {}
    for name, rows in tables.by_table().items():
        missing = {
            key: row.model_copy(update={"retired": True})
            for key, row in other.by_table()[name].items()
            if key not in rows and not (isinstance(row, Ware) and key in tables.wares)
        }
        if missing:
            update[name] = {**rows, **missing}
    return tables.model_copy(update=update) if update else tables


def _parent_paths(path: str) -> Iterator[str]:
    while path := path.rpartition(".")[0]:
        yield path


def _put(values: dict[str, Any], path: str, value: Any) -> None:
    *parents, last = path.split(".")
    for parent in parents:
        values = values[parent]
    values[last] = value


def _value_or_absent(tables: BaseTables, path: str) -> Any:
    try:
        return value_at(tables, path)
    except LookupError:
        return _ABSENT


def value_at(tables: BaseTables, path: str) -> Any:
    """The value at a path such as "weapons.club.price". Raises `LookupError` if there is none."""
    found: Any = tables
    for key in path.split("."):
        if not isinstance(found, dict | Model):
            raise LookupError(path)
        found = (found if isinstance(found, dict) else vars(found))[key]
    return found


def json_at(tables: BaseTables, path: str) -> JsonValue:
    """A single value, as a `Change` holds it."""
    holder, _dot, name = path.rpartition(".")
    value: JsonValue = value_at(tables, holder).model_dump(mode="json")[name]
    return value


@dataclass(frozen=True)
class ChangeDescription:
    """A change in words. A new, retired or restored row has no `before`, nor has a long text."""

    what: Localizable
    before: Localizable | None
    after: Localizable
    whole: bool = False
    """Whether the values are sentences, which are never cut short."""

    def localize(self, language: Language) -> str:
        texts = (language(value) for value in (self.before, self.after) if value is not None)
        short = (
            text if self.whole or len(text) <= MAX_VALUE_LENGTH else f"{text[:MAX_VALUE_LENGTH]}…"
            for text in texts
        )
        return f"{language(self.what)}{' – ' if self.whole else ' '}{' → '.join(short)}"


def describe_changes(changes: Sequence[Change], tables: BaseTables) -> list[ChangeDescription]:
    """The changes in words. `tables` are those after the changes, or any later ones."""
    return [_describe(change, tables) for change in each_sentence_once(changes)]


def each_sentence_once(changes: Iterable[Change]) -> list[Change]:
    """The changes, with only the first of those that one row's sentence tells together."""
    firsts: dict[tuple[str, int], Change] = {}
    for number, change in enumerate(changes):
        told = (change.path.rpartition(".")[0], -1) if change.rows else (change.path, number)
        firsts.setdefault(told, change)
    return list(firsts.values())


def _describe(change: Change, tables: BaseTables) -> ChangeDescription:
    keys, column = change.path.split("."), column_at(tables, change.path)
    model = sections(type(tables))[keys[0]].model
    if change.rows or (column is None and reads_as_sentence(model)):
        rows = map(tables.row_types()[keys[0]].model_validate, change.rows or [change.after])
        *old, new = (sentence_of(row, tables) or "" for row in rows)
        what, after = label_at(tables, keys[:2]), new if old else Joined((_("new"), new), " · ")
        return ChangeDescription(what, next(iter(old), None), after, whole=True)
    if column is None:
        return ChangeDescription(label_at(tables, keys), None, _("new"))
    if column.name == "retired":
        retired = in_context("row", "is retired")
        state = retired if change.after else in_context("row", "is on offer again")
        return ChangeDescription(label_at(tables, keys[:2]), None, state)
    if column.prose:
        return ChangeDescription(label_at(tables, keys), None, in_context("row", "is rewritten"))
    before, after = (
        format_value(column, column.adapter.validate_python(value), tables)
        for value in (change.before, change.after)
    )
    return ChangeDescription(label_at(tables, keys), before, after)


def summarize_changes(
    lines: Sequence[Localizable], count: int, between: str = " · "
) -> Localizable:
    """The first few of `count` changes, by default in one line."""
    more = _("and {count} more", count=count - len(lines)) if count > len(lines) else None
    return Joined((*lines, more), between)


def retirement_warnings(changes: Iterable[Change], tables: BaseTables) -> list[Localizable]:
    """For each row that the changes retire, a warning if other rows still refer to it."""
    paths = [c.path.split(".") for c in changes if c.path.endswith(".retired") and c.after]
    leaving = [value_at(tables, f"{table}.{key}") for table, key, _field in paths]
    return [
        _("“{row}” is retired, but still used by: {users}.", row=row, users=Joined(users))
        for (table, key, _field), row in zip(paths, leaving, strict=True)
        if (users := [user for user in tables.users_of(table, key) if user not in leaving])
    ]


def column_at(tables: BaseTables, path: str) -> Column | None:
    """The column of the value at this path, or `None` if the path is a whole row."""
    name, *rest = path.split(".")
    section = sections(type(tables))[name]
    if len(rest) not in ((1, 2) if section.is_table else (1,)):
        raise LookupError(path)
    return None if section.is_table and len(rest) == 1 else columns(section.model)[rest[-1]]


def has_value(tables: BaseTables, path: str, value: JsonValue) -> bool:
    """Whether the tables have this value there, however it is spelled. `None` means no row."""
    present, column = _value_or_absent(tables, path), column_at(tables, path)
    if column is None or present is _ABSENT:
        return column is None and present is _ABSENT and value is None
    try:
        return bool(column.adapter.validate_python(value) == present)
    except (ValueError, Refusal):
        return False


def reverting_changes(tables: BaseTables, changes: Sequence[Change]) -> tuple[Change, ...]:
    """The changes that undo earlier ones, where those still apply. A new row is retired."""
    values = tables.model_dump(mode="json")
    for change in changes:
        if column_at(tables, change.path) is None:
            _put(values, f"{change.path}.retired", True)
        elif has_value(tables, change.path, change.after):
            _put(values, change.path, change.before)
    return changes_between(tables, _adjusted(tables, values), tables.built_in())


def resetting_changes(tables: BaseTables, paths: Iterable[str]) -> tuple[Change, ...]:
    """The changes that reset sections, rows or values to built-in. A new row is retired."""
    built_in = tables.built_in()
    values, ours = tables.model_dump(mode="json"), built_in.model_dump(mode="json")
    for path in paths:
        name, *rest = path.split(".")
        if sections(type(tables))[name].is_table and len(rest) < 2:
            for key in rest or values[name]:
                values[name][key] = ours[name].get(key) or {**values[name][key], "retired": True}
        elif _value_or_absent(built_in, path) is not _ABSENT:
            # A price and what the text prints in its place go together.
            for at in (path, f"{path}_label") if path.endswith(".price") else (path,):
                _put(values, at, reduce(getitem, at.split("."), ours))
    return changes_between(tables, _adjusted(tables, values), built_in)


def _adjusted(tables: T, values: dict[str, Any]) -> T:
    for name, model in tables.row_types().items():
        rows = {key: model.model_validate(row) for key, row in values[name].items()}
        values[name] = model.adjust_rows(getattr(tables, name), rows)
    return _validated(tables, values)


def _validated(tables: T, values: dict[str, Any]) -> T:
    try:
        return type(tables).model_validate(values)
    except UnicodeEncodeError:
        raise Refusal("invalid-rule", "A value holds a broken character. Type it again.") from None
    except ValidationError as error:
        first = error.errors()[0]
    keys = error_keys(first)
    place = label_at(tables, keys) if keys and keys[0] in sections(type(tables)) else _("Rules")
    raise Refusal(
        "invalid-rule", "{place}: {problem}", place=place, problem=refusal_for(first).text
    )
