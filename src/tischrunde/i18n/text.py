"""The pieces that messages are made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from tischrunde.i18n.language import ENGLISH, MINUS, Language, Localizable

NO_BREAK = "\u00a0"


@dataclass(frozen=True)
class Text:
    """An English template and its parameters. The template is the key into the catalogues."""

    template: str
    params: Mapping[str, Localizable] = field(default_factory=dict, hash=False)
    context: str | None = None

    def localize(self, language: Language) -> str:
        values = self.params and {key: language(value) for key, value in self.params.items()}
        return language.translate(self.template, self.context).format_map(values)


def _(template: str, /, **params: Localizable) -> Text:
    return Text(template, params) if params else _fixed_text(template)


_fixed_text = lru_cache(maxsize=1 << 12)(Text)
"""Looking one up is quicker than making it."""


def in_context(context: str, template: str, /, **params: Localizable) -> Text:
    """Like `_`, for an English word with two German ones, such as "Save" or "Charge"."""
    return Text(template, params, context)


class Refusal(Exception):
    """Something a user asked for cannot be done. Nothing has changed.

    `code` is for programs and the same in every language; `text` names the cause and the fix.
    """

    def __init__(self, code: str, template: str, /, **params: Localizable) -> None:
        super().__init__(code, template)
        self.code = code
        self.text = Text(template, params)

    def localize(self, language: Language) -> str:
        return self.text.localize(language)

    def __str__(self) -> str:
        return self.localize(ENGLISH)


@dataclass(frozen=True)
class Name:
    """A name that is data, not a message: a table row's, in both languages."""

    de: str
    en: str

    def localize(self, language: Language) -> str:
        return self.de if language.code == "de" else self.en


@dataclass(frozen=True)
class Percent:
    """A chance from 0 to 1. Only the impossible shows as 0 and only the certain as 100."""

    chance: float | Fraction

    def localize(self, language: Language) -> str:
        value, prefix = float(self.chance) * 100, ""
        if self.chance > 0 and value < 0.05:
            value, prefix = 0.1, "<"
        elif self.chance < 1 and value >= 99.95:
            value, prefix = 99.9, ">"
        gap = NO_BREAK if language.code == "de" else ""
        return f"{prefix}{_percentage(language, round(value, 1))}{gap}%"


@lru_cache(maxsize=1 << 10)
def _percentage(language: Language, value: float) -> str:
    """Every button of every screen shows one, and formatting it is slow."""
    return language.number(value)


@dataclass(frozen=True)
class Signed:
    value: int

    def localize(self, language: Language) -> str:
        sign = "+" if self.value > 0 else MINUS if self.value < 0 else "±"
        return sign + language.number(abs(self.value))


@dataclass(frozen=True)
class Money:
    silver: Decimal

    def localize(self, language: Language) -> str:
        return f"{language.number(self.silver)}{NO_BREAK}Ss"


@dataclass(frozen=True)
class Kilograms:
    weight: Decimal | int

    def localize(self, language: Language) -> str:
        return f"{language.number(self.weight, '#,##0.###')}{NO_BREAK}kg"


@dataclass(frozen=True, init=False)
class Joined:
    """Parts joined by a separator. `None` and empty strings drop out."""

    parts: tuple[Localizable, ...]
    separator: str

    def __init__(self, parts: Iterable[Localizable | None], separator: str = ", ") -> None:
        kept = [p for p in parts if p is not None and (not isinstance(p, str) or p)]
        self.__dict__.update(parts=tuple(kept), separator=separator)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def localize(self, language: Language) -> str:
        return self.separator.join(filter(None, map(language, self.parts)))


class Deferred:
    """A text that is put together only if somebody reads it."""

    def __init__(self, make: Callable[[], Localizable]) -> None:
        self._make = make

    def localize(self, language: Language) -> str:
        return language(self._make())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deferred) and self._make() == other._make()

    def __hash__(self) -> int:
        return hash(self._make())

    def __repr__(self) -> str:
        return repr(self._make())


@dataclass(frozen=True)
class Listed:
    """Parts as a sentence lists them: "a, b and c"."""

    parts: tuple[Localizable, ...]

    def localize(self, language: Language) -> str:
        if len(self.parts) < 2:
            return language(Joined(self.parts))
        some, last = Joined(self.parts[:-1]), self.parts[-1]
        return language(_("{some} and {last}", some=some, last=last))
