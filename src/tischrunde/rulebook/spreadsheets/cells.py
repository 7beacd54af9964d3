"""One value in a cell, in a form that people can read and type."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tischrunde.i18n import Language, Refusal, _
from tischrunde.rulebook.files.house_file import format_dice
from tischrunde.rulebook.files.names import fold, truncate
from tischrunde.rulebook.files.numbers import without_unit
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import Column, Kind, columns
from tischrunde.rulebook.tables.rows import Model

_QUOTED = r'"(?:[^"]|"")*"'
_WITH_DICE = re.compile(r"(\D+?) (\d* ?[wd] ?\d.*)", re.IGNORECASE)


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
            bare = position == 0 and column.kind is Kind.CHOICE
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


def _read_group(model: type[Model], cell: str) -> dict[str, str]:
    first, *others = columns(model).values()
    dice = next((column.name for column in others if column.kind is Kind.DICE), None)
    fields: dict[str, str] = {}
    for part in _split(cell, ";"):
        label, colon, text = (piece.strip() for piece in part.partition(":"))
        if colon and label not in fields:
            fields[label] = text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text
        elif fields or first.kind is not Kind.CHOICE:
            raise Refusal(
                "bad_part",
                "“{part}” does not fit. Write each part once, as “{label}: …”, with ; between.",
                part=truncate(part),
                label=others[0].label,
            )
        elif dice and (short := _WITH_DICE.fullmatch(" ".join(part.split()))):
            fields |= {first.name: short[1], dice: short[2]}
        else:
            fields[first.name] = part
    return fields


def _split(text: str, separators: str) -> list[str]:
    pieces = re.findall(f"(?:{_QUOTED}|[^{separators}])+", text)
    return [piece.strip() for piece in pieces if piece.strip()]
