"""Numbers as people write them into files."""

import re
from decimal import Decimal

from tischrunde.rulebook.names import shortened
from tischrunde.wording import Refusal

_DASHES = str.maketrans("−–‐‑", "----")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_GERMAN = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?")
_ENGLISH = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?")
_ONE_GROUP = re.compile(r"([+-]?[1-9]\d{0,2})[.,](\d{3})")
_UNIT = re.compile(r"(?<=\d)(,[-–])?\s*(h/a|Ss\.?|[₡?]|/\s*g|x)?$|^₡\s*", re.IGNORECASE)
_MOST_CHARACTERS = 30


def parse_number(value: str | int | float | Decimal) -> Decimal:
    """Reads "7,5" and "2.500" as the rule texts mean them, and "7.5", which has one meaning.

    "2,500" and an unquoted 2.500 are refused: each is 2500 to one reader and 2.5 to another.
    """
    written = str(value).strip()
    text = _SPACED_THOUSANDS.sub("", written).translate(_DASHES)
    text = re.sub(r"^([+-])\s+", r"\1", text)
    group = _ONE_GROUP.fullmatch(text)
    if group and ("," in text or not isinstance(value, str)):
        raise Refusal(
            "ambiguous_number",
            'The number {number} has two readings. Write {whole} or "{fraction}".',
            number=written,
            whole=group[1] + group[2],
            fraction=written_number(Decimal(f"{group[1]}.{group[2]}")),
        )
    if len(text) <= _MOST_CHARACTERS:
        if _GERMAN.fullmatch(text):
            return Decimal(text.replace(".", "").replace(",", "."))
        if _ENGLISH.fullmatch(text):
            return Decimal(text.replace(",", ""))
    raise Refusal(
        "not_a_number",
        "“{value}” is not a number. Write it in digits, without a unit.",
        value=shortened(written),
    )


def without_unit(typed: str) -> str:
    """Those of the rule texts' tables, as in "30 Ss" and "2 h/a"."""
    return _UNIT.sub("", typed)


def written_number(number: Decimal) -> int | str:
    """A value for a file that `parse_number` reads back unchanged."""
    if number == number.to_integral_value():
        return int(number)
    text = f"{number:f}".rstrip("0").replace(".", ",")
    return text + "0" if _ONE_GROUP.fullmatch(text) else text
