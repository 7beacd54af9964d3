"""A reader's language: its catalogue, and its way of writing numbers."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import MAX_PREC, Decimal, localcontext
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from tischrunde.i18n.listing import without_litter

CATALOGUE_FOLDERS = [Path(__file__).with_name("locale")]
MINUS = "−"

Code: TypeAlias = Literal["de", "en"]


class SupportsLocalize(Protocol):
    def localize(self, language: Language) -> str: ...


Localizable: TypeAlias = SupportsLocalize | str | int | float | Decimal
"""Whatever a `Language` can turn into text. A plain string is a user's text and stays as it is."""


@dataclass(frozen=True)
class Language:
    """A reader's language. Call it with anything `Localizable` to get a string.

    A dialect replaces single messages: KERR's authors write "dy Spielleity".
    """

    code: Code
    dialect: str = ""

    @classmethod
    def preferred(cls, tags: str | None, dialect: str = "") -> Language:
        """German for a locale name or Accept-Language header that begins with it, else English."""
        return cls("de" if (tags or "").lower().startswith(("de", "german")) else "en", dialect)

    def __call__(self, value: Localizable) -> str:
        if type(value) is str:
            return value
        if hasattr(value, "localize"):  # Before other strings, because a `StrEnum` is one.
            return value.localize(self)
        return value if isinstance(value, str) else self.number(value)

    def number(self, value: float | Decimal, pattern: str = "#,##0.#####") -> str:
        if isinstance(value, int) and abs(value) < 1000 and pattern.endswith("#"):
            return str(value).replace("-", MINUS)  # Spares `roll` the loading of locale data.
        from babel.numbers import format_decimal

        with localcontext(prec=MAX_PREC):  # A refusal repeats a number, however long.
            return format_decimal(value, pattern, locale=self.code).replace("-", MINUS)

    def translate(self, template: str, context: str | None = None) -> str:
        if self.code == "en":
            return template
        return _translated(self.code, self.dialect, context, template)


def add_catalogues(folder: Path) -> None:
    """Also look for translations in a rule set's own folder."""
    CATALOGUE_FOLDERS.append(folder)
    _catalogue_paths.cache_clear()


@lru_cache(maxsize=1 << 13)
def _translated(code: str, dialect: str, context: str | None, template: str) -> str:
    for path in _catalogue_paths(code, dialect):
        if found := _read_catalogue(path).get((context, template)):
            return found
    return template


@cache
def _catalogue_paths(code: str, dialect: str) -> tuple[Path, ...]:
    """The catalogues, the dialect's first. One is read only if those before it lack a message."""
    patterns = (f"{code}-{dialect}.po", f"{code}/*.po", f"{code}.po")
    return tuple(
        path
        for name in patterns
        for folder in CATALOGUE_FOLDERS
        for path in without_litter(folder.glob(name))
    )


@cache
def _read_catalogue(path: Path) -> dict[tuple[str | None, str], str]:
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        return {(m.context, str(m.id)): str(m.string) for m in read_po(file) if m.id}


GERMAN = Language("de")
ENGLISH = Language("en")
