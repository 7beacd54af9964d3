"""One value in a cell, in a form that people can read and type."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from tischrunde.i18n import Language, Refusal, _
from tischrunde.rulebook.files.fields import find_field
from tischrunde.rulebook.files.house_file import format_dice
from tischrunde.rulebook.files.names import fold, truncate
from tischrunde.rulebook.files.numbers import without_unit
from tischrunde.rulebook.mechanisms.effects import NEEDS
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Column, Kind, columns
from tischrunde.rulebook.tables.rows import Model

_QUOTED = r'"(?:[^"]|"")*"'
_WITH_DICE = re.compile(r"(\D+?) (\d* ?[wd] ?\d.*)", re.IGNORECASE)
_MAX_LABEL_WORDS = 4


def format_cell(
    column: Column, value: Any, tables: BaseTables, language: Language
) -> str | int | Decimal:
    if value is None:
        return ""
    if not column.many:
        return _format_one(column, value, tables, language)
    separator = " | " if column.model else "; "
    return separator.join(str(_format_one(column, each, tables, language)) for each in value)


def _format_one(
    column: Column, value: Any, tables: BaseTables, language: Language
) -> str | int | Decimal:
    if column.model:
        return "; ".join(_format_group(value, tables, language))
    if column.refers_to:
        return language(getattr(tables, column.refers_to)[value])
    if column.kind is Kind.SWITCH:
        return language(_("yes") if value else _("no"))
    if column.kind is Kind.DICE:
        return format_dice(value, language)
    if isinstance(value, int | Decimal):
        return value
    return language(column.choices.get(value, value))


def _format_group(group: Model, tables: BaseTables, language: Language) -> list[str]:
    """The fields as "label: value". A leading choice, like an effect's kind, has no label."""
    parts = []
    for position, (name, column) in enumerate(columns(type(group)).items()):
        if (value := getattr(group, name)) != column.default:
            text = str(format_cell(column, value, tables, language))
            if re.search(r'[;|"\n]', text):
                text = '"' + text.replace('"', '""') + '"'
            bare = position == 0 and _leads(column)
            parts.append(text if bare else f"{language(column.label)}: {text}")
    return parts


def read_cell(column: Column, cell: str, is_name: Callable[[str], bool]) -> object:
    """The cell as a house-rules file would have it. A name is not split at its commas."""
    if not column.many:
        return _read_one(column, cell)
    if cell in ("-", "–"):
        return []
    if column.model:
        return [_read_one(column, piece) for piece in _split(cell, "|\n")]
    comma = r"," if column.kind is Kind.WHOLE else r",(?!\d)"
    pieces = [cell] if is_name(cell) else _split(cell, ";\n")
    return [each.strip() for p in pieces for each in ([p] if is_name(p) else re.split(comma, p))]


def _read_one(column: Column, cell: str) -> object:
    if column.model:
        return _read_group(column.model, cell)
    if column.kind is Kind.SWITCH and fold(cell) == "x":
        return True
    if column.kind in (Kind.WHOLE, Kind.NUMBER):
        return without_unit(cell)
    return " ".join(cell.split()) if column.kind is Kind.DICE else cell


def _leads(column: Column) -> bool:
    return column.kind is Kind.CHOICE and column.required


def _read_group(model: type[Model], cell: str) -> dict[str, str]:
    """Parts such as "Dauer: 3". What is clear without them needs no colon, or no label."""
    first, *others = columns(model).values()
    fields: dict[str, str] = {}
    for part in _parts(model, cell):
        label, colon, text = (piece.strip() for piece in part.partition(":"))
        if colon:
            found = {label: _unquoted(text)}
        elif not fields and _leads(first):
            found = _read_kind(model, part)
        else:
            found = _read_phrase(model, part)
        if not found or found.keys() & fields.keys():
            raise Refusal(
                "bad_part",
                "“{part}” does not fit. Write each part once, as “{label}: …”, with ; between.",
                part=truncate(part),
                label=(others[0] if _leads(first) else first).label,
            )
        fields |= found
    if fields and _leads(first) and all(find_field(model, key) != first.name for key in fields):
        (label, text), *rest = fields.items()
        if (kind := _choice_named(first, label)) and (main := _main_field(model, kind)):
            fields = {first.name: kind, main: text, **dict(rest)}
    percents = (key for key in fields if find_field(model, key) == "percent")
    return fields | {key: fields[key].removesuffix("%").strip() for key in percents}


def _parts(model: type[Model], cell: str) -> list[str]:
    if not model.given_whole:
        return _split(cell, ";")
    parts = [] if cell in ("-", "–") else _split(cell, ";\n")
    return [each for part in parts for each in ([part] if ":" in part else _split(part, ","))]


def _read_kind(model: type[Model], part: str) -> dict[str, str]:
    """A kind, and perhaps its one value behind it, as in "Schaden 2W6"."""
    kinds = next(iter(columns(model).values()))
    if not _choice_named(kinds, part):
        for head, value in _cuts(part):
            if (kind := _choice_named(kinds, head)) and (main := _main_field(model, kind)):
                return {kinds.name: kind, main: value}
        if short := _WITH_DICE.fullmatch(" ".join(part.split())):
            return {kinds.name: short[1]}  # It is refused, with the kind that may be meant.
    return {kinds.name: part}


def _main_field(model: type[Model], kind: str) -> str | None:
    fitting = (name for name, column in columns(model).items() if kind in column.only_for)
    own = next(fitting, None)
    return NEEDS.get(kind) or (own if own in ("dice", "hexes", "condition") else None)


def _read_phrase(model: type[Model], part: str) -> dict[str, str]:
    """A switch that is on, a choice that only one field has, or a label and its value."""
    listed = columns(model)
    if (name := find_field(model, part)) and listed[name].kind is Kind.SWITCH:
        return {name: "yes"}
    if len(having := [name for name, c in listed.items() if _choice_named(c, part)]) == 1:
        return {having[0]: part}
    named = ((find_field(model, head), value) for head, value in _cuts(part))
    return next(({name: value} for name, value in named if name), {})


def _cuts(part: str) -> Iterator[tuple[str, str]]:
    """Each way to cut it into a label and a value, the longest label first."""
    words = part.split()
    for count in reversed(range(1, min(len(words), _MAX_LABEL_WORDS + 1))):
        if fold(words[count - 1]):
            yield " ".join(words[:count]), _unquoted(" ".join(words[count:]))


def _choice_named(column: Column, text: str) -> str | None:
    words = ((key, w) for key, name in column.choices.items() for w in (key, name.de, name.en))
    return next((key for key, word in words if fold(str(word)) == fold(text)), None)


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def _split(text: str, separators: str) -> list[str]:
    pieces = re.findall(f"(?:{_QUOTED}|[^{separators}])+", text)
    return [piece.strip() for piece in pieces if piece.strip()]
