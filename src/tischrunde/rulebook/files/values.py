"""Turning one value of a user's file into the type that its field wants."""

import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

from pydantic import TypeAdapter

from tischrunde.dice import Dice
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.files.names import fold, truncate, unknown_name
from tischrunde.rulebook.files.numbers import parse_number, parse_whole

MAX_TEXT_LENGTH = 10_000

_BOOLEANS = dict.fromkeys(("true", "yes", "on", "wahr", "ja", "an", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "falsch", "nein", "aus", "0"), False
)
_NOTHING = ("", "none", "kein", "keine", "keiner", "keins")
_DICE = TypeAdapter(Dice)


def means_nothing(value: object) -> bool:
    """Whether the value stands for `None`, which TOML lacks."""
    return value is False or (isinstance(value, str) and value.strip(" .-–—").lower() in _NOTHING)


def read_value(wanted: Any, value: object, words: Mapping[str, Name] | None = None) -> object:
    """Convert a value to the `wanted` type. `words` are the labels of a `Literal`'s values."""
    if get_origin(wanted) is Literal:
        return _choice(get_args(wanted), value, words or {})
    if wanted is Name:
        return read_name(value)
    if wanted is bool:
        return _boolean(value)
    if wanted is int:
        return parse_whole(_scalar(value))
    if wanted is Decimal:
        return parse_number(_scalar(value))
    if wanted is Dice:
        return _dice(value)
    if wanted is str:
        return read_text(value)
    return value


def read_text(value: object, limit: int = MAX_TEXT_LENGTH) -> str:
    if not isinstance(value, str):
        raise Refusal("not_text", 'This must be one text in quotation marks: "Text".')
    if len(value) > limit:
        raise too_long(limit)
    return unicodedata.normalize("NFC", value).strip()


def too_long(limit: int) -> Refusal:
    return Refusal("too_long", "This is too long. Use at most {limit} characters.", limit=limit)


def read_name(value: object, limit: int = MAX_TEXT_LENGTH) -> Name:
    """Read one text for both languages, or one for each."""
    if not isinstance(value, Mapping):
        return Name(read_text(value, limit), read_text(value, limit))
    texts = {fold(key): read_text(text, limit) for key, text in value.items()}
    if not texts or not texts.keys() <= {"de", "en"}:
        raise Refusal("bad_name", 'Write one text, or one each for "de" and "en".')
    either = next(iter(texts.values()))
    return Name(texts.get("de", either), texts.get("en", either))


def _choice(choices: tuple[object, ...], value: object, words: Mapping[str, Name]) -> object:
    by_label = {t: c for c in choices if (word := words.get(str(c))) for t in (word.de, word.en)}
    for text, choice in by_label.items():
        if value not in choices and fold(text) == fold(str(value)):
            return choice
    written = str(parse_whole(_scalar(value)) if isinstance(choices[0], int) else value)
    for choice in choices:
        if choice == written or fold(str(choice)) == fold(written):
            return choice
    raise unknown_name(written, [*map(str, choices), *by_label], map(str, choices))


def _boolean(value: object) -> bool:
    boolean = _BOOLEANS.get(str(value).strip().casefold())
    if boolean is None:
        raise Refusal("not_a_switch", "Write true or false here.")
    return boolean


def _scalar(value: object) -> str | int | float | Decimal:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise Refusal("not_a_number", "This must be one number, such as 12.")
    return value


def _dice(value: object) -> Dice:
    try:
        return _DICE.validate_python(str(value) if type(value) is int else value)
    except ValueError:
        raise Refusal(
            "not_dice",
            '“{value}” cannot be read as dice. Write them like "1W6+1".',
            value=truncate(str(value)),
        ) from None
