"""Numbers as people type them into forms and files."""

import re
from decimal import Decimal

from tischrunde.i18n import Language, Refusal
from tischrunde.rulebook.files.names import truncate

_DASHES = str.maketrans("−–‐‑", "----")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_GERMAN = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?")
_ENGLISH = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?")
_FORMATS = {"de": (_GERMAN, "."), "en": (_ENGLISH, ",")}
"""Each with the mark that groups its thousands."""
_ONE_GROUP = re.compile(r"([+-]?[1-9]\d{0,2})[.,](\d{3})")
_UNIT = re.compile(r"(?<=\d)(,[-–])?\s*(h/a|kg|Ss\.?|[₡?]|/\s*g|x)?$|^₡\s*", re.IGNORECASE)
_MAX_LENGTH = 30


def parse_number(value: str | int | float | Decimal, language: Language | None = None) -> Decimal:
    """Reads a decimal comma or point, and grouped thousands.

    "2.500" and "2,500" are read as `language` writes numbers. A file has no language: its "2.500"
    is 2500, as in the rule texts, and "2,500" and an unquoted 2.500 are refused.
    """
    text = _normalize(value)
    if language and not text:
        raise Refusal("not_a_number", "Enter a number.")
    if language is None and ("," in text or not isinstance(value, str)):
        _refuse_ambiguous(value)
    if len(text) <= _MAX_LENGTH:
        for code in (language.code if language else "de", *_FORMATS):
            pattern, thousands = _FORMATS[code]
            if pattern.fullmatch(text):
                return Decimal(text.replace(thousands, "").replace(",", "."))
    raise Refusal(
        "not_a_number",
        "“{value}” is not a number. Write it in digits, without a unit.",
        value=truncate(str(value).strip()),
    )


def parse_whole(value: str | int | float | Decimal, language: Language | None = None) -> int:
    """Read a whole number. In English "2.000" is refused: nobody who means 2 writes it so."""
    if language and not _normalize(value):
        raise Refusal("not_whole", "Enter a whole number.")
    number = parse_number(value, language)
    if language and _FORMATS[language.code][1] not in _normalize(value):
        _refuse_ambiguous(value, language)
    if number != number.to_integral_value():
        raise Refusal(
            "not_whole", "{value} is not a whole number. Round it.", value=truncate(str(value))
        )
    return int(number)


def number_for_input(number: Decimal | int, language: Language) -> str:
    """The text for an input field: every digit, so that `parse_number` reads it back unchanged."""
    text = f"{Decimal(number):f}"
    if "." in text:
        text = text.rstrip("0").removesuffix(".")
    return text.replace(".", ",") if language.code == "de" else text


def _normalize(value: object) -> str:
    text = _SPACED_THOUSANDS.sub("", str(value).strip()).translate(_DASHES)
    return re.sub(r"^([+-])\s+", r"\1", text)


def _refuse_ambiguous(value: object, language: Language | None = None) -> None:
    if not (group := _ONE_GROUP.fullmatch(_normalize(value))):
        return
    written, whole = str(value).strip(), group[1] + group[2]
    if language:
        raise Refusal(
            "ambiguous_number",
            "The number {number} has two readings. Write it in digits alone, such as {whole}.",
            number=written,
            whole=whole,
        )
    raise Refusal(
        "ambiguous_number",
        'The number {number} has two readings. Write {whole} or "{fraction}".',
        number=written,
        whole=whole,
        fraction=number_for_file(Decimal(f"{group[1]}.{group[2]}")),
    )


def without_unit(typed: str) -> str:
    """Strip a unit that the rule texts' tables use, as in "30 Ss" and "2 h/a"."""
    return _UNIT.sub("", typed)


def number_for_file(number: Decimal) -> int | str:
    """A value for a file that `parse_number` reads back unchanged."""
    if number == number.to_integral_value():
        return int(number)
    text = f"{number:f}".rstrip("0").replace(".", ",")
    return text + "0" if _ONE_GROUP.fullmatch(text) else text
