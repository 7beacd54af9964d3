"""What the sentence of a trait, a condition or a manoeuvre is put together from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tischrunde.i18n import Joined, Language, Localizable, Name, Signed, _
from tischrunde.rulebook.tables.base import BaseTables


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A rule set's own words, in the forms that the sentences need."""

    health: Name
    each_turn: Name
    until_turn_ends: tuple[Name, Name]
    """Until the present turn ends, and until the next one does."""
    turns: Name
    checks: Mapping[str, Name]
    """Each kind of check as the subject of a clause, such as "a check against ST"."""
    rolls: Mapping[str, Name]
    """What a modifier is on, such as "DX checks", by `Effect.rolls`."""

    def lasting(self, turns: int) -> Localizable:
        """How long something lasts that has so many turns after the present one."""
        if turns <= 1:
            return self.until_turn_ends[turns]
        return _("for {count} {units}", count=turns, units=self.turns)

    def check(self, key: str, modifier: int) -> Localizable:
        return modified(self.checks[key], modifier)


@dataclass(frozen=True)
class Sentence:
    """Its `opening` says when, and the `rest` after a colon what happens then.

    A part that does not apply is an empty string in its template, and leaves no gap.
    """

    opening: Localizable
    rest: Localizable | None = None

    def localize(self, language: Language) -> str:
        text = _capitalized(self.as_clause(language))
        return text if text.rstrip("“”").endswith((".", "!", "?")) else f"{text}."

    def as_clause(self, language: Language) -> str:
        opening, rest = (_closed(language(part or "")) for part in (self.opening, self.rest))
        rest = _capitalized(rest) if language.code == "de" else rest
        return ": ".join(filter(None, (opening, rest)))


@dataclass(frozen=True)
class Clause:
    """A sentence within another."""

    sentence: Sentence

    def localize(self, language: Language) -> str:
        return self.sentence.as_clause(language)


def _closed(text: str) -> str:
    return re.sub(r" +(?=[ ,;]|$)|^ +", "", text)


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def modified(check: Localizable, modifier: int) -> Localizable:
    return Joined((check, Signed(modifier) if modifier else None), "\u00a0")


def with_aside(words: Localizable, aside: Localizable | None) -> Localizable:
    return Joined((words, " (", aside, ")"), "") if aside else words


def row_named(tables: BaseTables, table: str, key: str) -> Localizable:
    return tables.by_table()[table].get(key, key)
