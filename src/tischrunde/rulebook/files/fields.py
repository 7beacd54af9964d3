"""Reading a part of a user's file into a model, with refusals that name the key and the fix."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeAlias, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tischrunde.i18n import Joined, Name, Refusal
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import find, fold, truncate, unknown_name
from tischrunde.rulebook.files.values import means_nothing, read_text, read_value, too_long
from tischrunde.rulebook.tables.limits import check_dice
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulebook.tables.rows import (
    ChoiceLabels,
    Label,
    Model,
    ReadBy,
    RefersTo,
    Row,
    Spellings,
)

M = TypeVar("M", bound=Model)
KnownTables: TypeAlias = Mapping[str, Mapping[str, Row]]
"""The tables that references may point into."""

MAX_ENTRIES = 500


def read_model(model: type[M], section: object, location: Location, known: KnownTables) -> M:
    return build_model(model, read_fields(model, section, location, known), location)


def read_fields(
    model: type[Model],
    section: object,
    location: Location,
    known: KnownTables,
    hidden: Iterable[str] = (),
) -> dict[str, Any]:
    """The fields that the section sets, by their names in the model. Sections stay dicts."""
    values = {}
    for name, (key, value) in match_keys(model, section, location, hidden).items():
        field = model.model_fields[name]
        values[name] = _read(field.annotation, value, location / key, known, field.metadata)
    return values


def match_keys(
    model: type[Model], section: object, location: Location, hidden: Iterable[str] = ()
) -> dict[str, tuple[str, object]]:
    """For each field that the section sets, the key as written and its value."""
    matched: dict[str, tuple[str, object]] = {}
    for key, value in section_entries(section, location).items():
        name = find_field(model, key)
        if name is None or name in hidden:
            names = [name for name in model.model_fields if name not in hidden]
            spellings = (spelling for name in names for spelling in spellings_of(model, name))
            raise location.refusal(unknown_name(key, spellings, names))
        if name in matched:
            raise location.refusal(given_twice(matched[name][0], key))
        matched[name] = key, value
    return matched


def overlaid(
    model: type[Model], usual: Mapping[str, object], section: object, location: Location
) -> dict[str, object]:
    """`usual` with a section's keys, however spelled, in place of its own. `false` drops one."""
    given = match_keys(model, section, location)
    kept = {key: value for key, value in usual.items() if find_field(model, key) not in given}
    return kept | {key: value for key, value in given.values() if value is not False}


def section_entries(section: object, location: Location) -> Mapping[str, object]:
    if isinstance(section, Mapping):
        return section
    raise location.refusal(
        Refusal(
            "not_a_section",
            "This must be a section. Write the heading [{heading}] and its keys below it.",
            heading=".".join(location.keys),
        )
    )


def given_twice(first: str, second: str) -> Refusal:
    return Refusal(
        "given_twice",
        "“{first}” and “{second}” mean the same. Keep one of them.",
        first=first,
        second=second,
    )


def build_model(model: type[M], values: Mapping[str, object], location: Location) -> M:
    try:
        with location.prefix_refusals():
            return model.model_validate(values)
    except ValidationError as error:
        problems = error.errors()
    if missing := [tuple(map(str, p["loc"])) for p in problems if p["type"] == "missing"]:
        raise location.refusal(_missing_keys(model, missing, location))
    for key in error_keys(problems[0]):
        location /= key
    raise location.refusal(refusal_for(problems[0]))


def _missing_keys(
    model: type[Model], missing: list[tuple[str, ...]], location: Location
) -> Refusal:
    keys = [".".join(path) for path in missing]
    labels = [label_of(model, k) if k in model.model_fields else Name(k, k) for k in keys]
    if location.missing_fields:
        return location.missing_fields(labels)
    named = (
        Name(key if fold(label.de) == fold(key) else f"{label.de} ({key})", key)
        for key, label in zip(keys, labels, strict=True)
    )
    return Refusal("missing_key", "Add what is missing: {keys}.", keys=Joined(named))


def error_keys(problem: ErrorDetails) -> list[str]:
    """The keys that lead to a pydantic error. Entries of a list count from 1."""
    return [str(key + 1) if isinstance(key, int) else key for key in problem["loc"]]


def find_field(model: type[Model], spelling: str) -> str | None:
    return _fields_by_fold(model).get(fold(spelling))


def spellings_of(model: type[Model], name: str) -> list[str]:
    marks = model.model_fields[name].metadata
    labels = (mark.label for mark in marks if isinstance(mark, Label))
    return [
        name,
        *(spelling for mark in marks if isinstance(mark, Spellings) for spelling in mark.spellings),
        *(text for label in labels for text in (label.de, label.en)),
    ]


@cache
def _fields_by_fold(model: type[Model]) -> dict[str, str]:
    """Each folded spelling's field. A field's own name wins over another field's label."""
    names = model.model_fields
    spelled = {fold(spelling): name for name in names for spelling in spellings_of(model, name)}
    return spelled | {fold(name): name for name in names}


def _read(
    wanted: Any, value: object, location: Location, known: KnownTables, marks: list[Any]
) -> object:
    origin, arguments = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType) and NoneType in arguments:
        # For a switch, `false` is an answer of its own.
        absent = means_nothing(value) and not (value is False and arguments[0] is bool)
        return None if absent else _read(arguments[0], value, location, known, marks)
    if origin is Annotated:
        return _read(arguments[0], value, location, known, [*marks, *arguments[1:]])
    if own := next((mark for mark in marks if isinstance(mark, ReadBy)), None):
        with location.prefix_refusals():
            return own.read(value)
    if origin is tuple:
        listed = value if isinstance(value, list) else [value]
        _check_count(len(listed), location, *(getattr(mark, "max_length", 0) for mark in marks))
        given, part = [entry for entry in listed if entry != ""], arguments[0]
        if isinstance(part, type) and issubclass(part, Model):
            return tuple(
                read_model(part, v, location / str(n), known) for n, v in enumerate(given, 1)
            )
        return tuple(_read(part, entry, location, known, marks) for entry in given)
    if origin is dict:
        return _read_by_name(arguments[1], section_entries(value, location), location, known, marks)
    if isinstance(wanted, type) and issubclass(wanted, Model):
        return read_fields(wanted, value, location, known)
    with location.prefix_refusals():
        if table := next((mark.table for mark in marks if isinstance(mark, RefersTo)), None):
            return find(known[table], read_text(value)).key
        words = {key: word for m in marks if isinstance(m, ChoiceLabels) for key, word in m.words}
        read = read_value(wanted, value, words)
        check_dice(read)
        return read


def _read_by_name(
    wanted: Any,
    section: Mapping[str, object],
    location: Location,
    known: KnownTables,
    marks: list[Any],
) -> dict[object, object]:
    _check_count(len(section), location)
    names: dict[object, str] = {}
    for name in section:
        key = _read(str, name, location, known, marks)
        if key in names:
            raise location.refusal(given_twice(names[key], name))
        names[key] = name
    return {key: _read(wanted, section[n], location / n, known, []) for key, n in names.items()}


def _check_count(count: int, location: Location, *own_limits: int) -> None:
    """A field may allow more entries than usual. One that allows fewer is checked later."""
    if count > (limit := max((MAX_ENTRIES, *own_limits))):
        raise location.refusal(too_many(limit))


def too_many(limit: int) -> Refusal:
    return Refusal("too_many", "There are too many entries. Keep at most {limit}.", limit=limit)


def refusal_for(problem: ErrorDetails) -> Refusal:
    bounds, value = problem.get("ctx", {}), truncate(str(problem["input"]))
    match problem["type"]:
        case "greater_than_equal":
            limit = Decimal(bounds["ge"])
            return Refusal(
                "too_small", "{value} is too small. Use at least {limit}.", value=value, limit=limit
            )
        case "less_than_equal":
            limit = Decimal(bounds["le"])
            return Refusal(
                "too_large", "{value} is too large. Use at most {limit}.", value=value, limit=limit
            )
        case "decimal_max_places":
            places = bounds["decimal_places"]
            return Refusal("too_fine", "Use at most {limit} decimal places.", limit=places)
        case "string_too_short" | "missing":
            return Refusal("empty", "This must not be empty. Fill it in.")
        case "string_too_long":
            return too_long(bounds["max_length"])
        case "too_long":
            return too_many(bounds["max_length"])
    return Refusal("bad_value", "“{value}” does not fit here. Correct it.", value=value)
