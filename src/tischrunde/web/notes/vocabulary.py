"""Finding the dice, checks and random tables that a text names, and making buttons of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tischrunde.dice.mentions import dice_in
from tischrunde.tabletop.checks.kinds import CheckKind
from tischrunde.tabletop.checks.mentions import checks_in
from tischrunde.web.checks import check_kinds
from tischrunde.web.kit import Node, node
from tischrunde.web.session import PageSession

LINK = "note"


class Tappable(NamedTuple):
    start: int
    end: int
    kind: str
    key: str
    """A table's id, or the words that name the dice or the check."""


class Vocabulary(NamedTuple):
    """What a text can name besides dice."""

    checks: tuple[CheckKind, ...]
    tables: tuple[tuple[str, str], ...]
    """Each name of a random table in lower case, with the table's id."""

    @classmethod
    def of(cls, session: PageSession) -> "Vocabulary":
        tables = session.view.random_tables.values()
        names = {
            name.lower(): table.id for table in tables for name in (table.name.de, table.name.en)
        }
        return cls(tuple(check_kinds(session)), tuple(names.items()))

    def tappables(self, words: str) -> Iterator[Tappable]:
        """What the words name, in their order. Of two that overlap, the longer counts."""
        found = [Tappable(d.start, d.end, "dice", words[d.start : d.end]) for d in dice_in(words)]
        for check in checks_in(words, self.checks):
            found.append(Tappable(check.start, check.end, "check", words[check.start : check.end]))
        for name, key in self.tables:
            named = re.finditer(rf"(?<!\w){re.escape(name)}[ns]?(?!\w)", words, re.IGNORECASE)
            found += (Tappable(*match.span(), "table", key) for match in named)
        reached = 0
        for each in sorted(found, key=lambda each: (each.start, -each.end)):
            if each.start >= reached:
                reached = each.end
                yield each

    def mark(self, words: str) -> Iterator[Node | str]:
        place = 0
        for start, end, kind, key in self.tappables(words):
            yield words[place:start]
            link = f"{LINK} {kind} {key}"
            yield node(f"note-tap note-{kind}", words[start:end], tag="button", link=link)
            place = end
        yield words[place:]
