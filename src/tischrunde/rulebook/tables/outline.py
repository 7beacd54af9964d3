"""What the tables look like: their sections, their fields, and each value in words.

The editor, spreadsheets, the rule book and paper are all drawn from this, so a new field of a row
appears in each of them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from tischrunde.dice import Dice
from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.rows import (
    ChoiceLabels,
    Findable,
    Hint,
    Label,
    Model,
    OnlyFor,
    OnlyWith,
    Prose,
    RefersTo,
    Row,
    ShownAs,
    Spellings,
    Switches,
)

NOTHING = "–"


class Kind(StrEnum):
    SWITCH = "switch"
    WHOLE = "whole"
    NUMBER = "number"
    DICE = "dice"
    TEXT = "text"
    NAME = "name"
    """A text in both languages."""
    CHOICE = "choice"
    REFERENCE = "reference"
    GROUP = "group"
    """A model of its own, such as a spell's effect."""


_KINDS = {
    bool: Kind.SWITCH,
    int: Kind.WHOLE,
    Decimal: Kind.NUMBER,
    Dice: Kind.DICE,
    str: Kind.TEXT,
    Name: Kind.NAME,
}


@dataclass(frozen=True, kw_only=True)
class Column:
    """One field of a row, of a group or of the switches."""

    name: str
    label: Name
    hint: Name | None
    topic: Name | None
    """The heading that a switch is grouped under."""
    only_for: tuple[str, ...]
    """The values of the sibling field `kind` for which it applies. Empty means always."""
    only_with: str | None
    """The sibling field without which it has no effect."""
    kind: Kind
    many: bool
    """It holds a list of its kind."""
    prose: bool
    """It holds a text of many lines."""
    optional: bool
    """It may be `None`."""
    required: bool
    default: Any
    minimum: int | None
    maximum: int | None
    choices: Mapping[Any, Name]
    formatter: Callable[[Any], Localizable] | None
    """Formats a number that is more than a count, such as a price."""
    refers_to: str | None
    model: type[Model] | None
    annotation: Any

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)


@dataclass(frozen=True)
class Section:
    name: str
    label: Name
    model: type[Model]
    """The type of each row, or of the section itself if it holds switches."""
    is_table: bool


@cache
def sections(tables: type[BaseTables]) -> Mapping[str, Section]:
    rows = tables.row_types()
    found = {}
    for name, field in tables.ordered_fields().items():
        model: Any = rows.get(name, field.annotation)
        found[name] = Section(name, _label(name, field.metadata), model, name in rows)
    return found


@cache
def columns(model: type[Model]) -> Mapping[str, Column]:
    return {name: _column(model, name) for name in model.model_fields if name != "key"}


def label_of(model: type[Model], name: str) -> Name:
    return _label(name, model.model_fields[name].metadata)


def labels_within(model: type[Model] | None, keys: Iterable[str]) -> list[Localizable]:
    """The labels of the fields that these keys lead through. List entries go by number."""
    labels: list[Localizable] = []
    for key in keys:
        if key.isdecimal():
            labels.append(key)
        elif model and (column := columns(model).get(key)):
            labels.append(column.label)
            model = column.model
    return labels


def label_at(tables: BaseTables, keys: Sequence[str]) -> Localizable:
    """The label of a path such as ("weapons", "club", "price")."""
    name, *rest = keys
    section = sections(type(tables))[name]
    if not section.is_table or not rest:
        return Joined(labels_within(section.model, rest) or [section.label], " › ")
    key, *fields = rest
    row = tables.by_table()[name].get(key, key)
    labels = labels_within(section.model, fields)
    return Joined((row, Joined(labels, " › ")) if labels else (section.label, row), ": ")


def reads_as_sentence(model: type[Model]) -> bool:
    """Whether such a row, as a trait does, says in one sentence all that its own fields hold."""
    return issubclass(model, Row) and hasattr(model, "in_words")


def in_sentence(model: type[Model], field: str) -> bool:
    return reads_as_sentence(model) and field not in Findable.model_fields


def sentence_of(row: Row, tables: BaseTables) -> Localizable | None:
    return row.in_words(tables) if hasattr(row, "in_words") else None


def format_value_at(tables: BaseTables, keys: Sequence[str]) -> Localizable:
    """The value of the field at such a path, in words."""
    holder: Any = tables
    for key in keys[:-1]:
        holder = holder[key] if isinstance(holder, dict) else getattr(holder, key)
    model: type[Model] = type(holder)
    return format_value(columns(model)[keys[-1]], getattr(holder, keys[-1]), tables)


def format_value(column: Column, value: Any, tables: BaseTables) -> Localizable:
    if value is None or value == ():
        return NOTHING
    values = value if column.many else (value,)
    separator = "; " if column.kind is Kind.GROUP else ", "
    return Joined((_format_one(column, each, tables) for each in values), separator)


def _format_one(column: Column, value: Any, tables: BaseTables) -> Localizable:
    if column.formatter:
        return column.formatter(value)
    if hasattr(value, "in_words"):
        words: Localizable = value.in_words(tables)
        return words
    if column.model and not hasattr(value, "localize"):
        return Joined(
            Joined((part.label, format_value(part, getattr(value, name), tables)), " ")
            for name, part in columns(column.model).items()
            if getattr(value, name) != part.default
        )
    if column.refers_to:
        return tables.by_table()[column.refers_to].get(value, value)
    if column.kind is Kind.SWITCH:
        return _("yes") if value else _("no")
    label: Localizable = column.choices.get(value, value)
    return label


def _column(owner: type[Model], name: str) -> Column:
    field = owner.model_fields[name]
    wanted: Any = field.annotation
    marks, many, optional = list(field.metadata), False, False
    while (origin := get_origin(wanted)) in (Union, UnionType, Annotated, tuple):
        wanted, *rest = get_args(wanted)
        many |= origin is tuple
        optional |= NoneType in rest
        for mark in rest if origin is Annotated else ():
            marks += mark.metadata if isinstance(mark, FieldInfo) else [mark]
    refers_to = next((m.table for m in marks if isinstance(m, RefersTo)), None)
    words = {key: word for m in marks if isinstance(m, ChoiceLabels) for key, word in m.words}
    choices = get_args(wanted) if origin is Literal else ()
    model = wanted if isinstance(wanted, type) and issubclass(wanted, Model) else None
    if refers_to or choices or model:
        kind = Kind.REFERENCE if refers_to else Kind.CHOICE if choices else Kind.GROUP
    else:
        kind = _KINDS[wanted]
    return Column(
        name=name,
        label=_label(name, marks),
        hint=next((Name(m.de, m.en) for m in marks if isinstance(m, Hint)), None),
        topic=_topic(owner, name),
        only_for=next((m.kinds for m in marks if isinstance(m, OnlyFor)), ()),
        only_with=next((m.sibling for m in marks if isinstance(m, OnlyWith)), None),
        kind=kind,
        many=many,
        prose=any(isinstance(m, Prose) for m in marks),
        optional=optional,
        required=field.is_required(),
        default=None if field.is_required() else field.default,
        minimum=next((m.ge for m in marks if hasattr(m, "ge")), None),
        maximum=next((m.le for m in marks if hasattr(m, "le")), None),
        choices={choice: words.get(choice, Name(str(choice), str(choice))) for choice in choices},
        formatter=next((m.formatter for m in marks if isinstance(m, ShownAs)), None),
        refers_to=refers_to,
        model=model,
        annotation=field.annotation,
    )


def _topic(owner: type[Model], name: str) -> Name | None:
    bases = (base for base in reversed(owner.__mro__) if issubclass(base, Switches))
    return next((base.topic for base in bases if name in base.model_fields), None)


def _label(name: str, marks: list[Any]) -> Name:
    english = name.replace("_", " ")
    german = next((m.spellings[0] for m in marks if isinstance(m, Spellings)), english)
    plain = Name(german[0].upper() + german[1:], english.capitalize())
    return next((m.label for m in marks if isinstance(m, Label)), plain)
