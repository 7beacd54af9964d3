"""Finding the checks that a text names, such as "IQ-Probe", "DX −2" or "Save against Magia"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from tischrunde.tabletop.checks.kinds import CheckChoice, CheckKind

_BEFORE = (
    r"(?i:(?:probe|wurf|3w6) (?:auf|gegen) |(?:check|test|roll|3d6) (?:on|against|for|vs\.?) )"
)
_AFTER = r"(?i:-?probe|-wurf|[- ](?:check|test|roll))"
# A dash between spaces is punctuation, and "−1W6" is dice.
_MODIFIER = r"[ \u00a0]?(?P<sign>[-+−–])(?P<amount>[0-9]{1,2})(?!\w|[,.][0-9])"


@dataclass(frozen=True)
class Mention:
    """A check that `text[start:end]` names."""

    start: int
    end: int
    on: CheckChoice


def checks_in(text: str, kinds: Iterable[CheckKind]) -> Iterator[Mention]:
    """The checks in a text, in either language. A value such as "ST 12" is none."""
    pattern, named = _reader(tuple(kinds))
    for found in pattern.finditer(text) if named else ():
        kind, name = named.get(found["name"].lower()), found["name"]
        marked = found["before"] or found["after"] or found["sign"]
        if kind and (marked or name in kind.phrases):
            amount = min(int(found["amount"] or 0), kind.most_modifier)
            modifier = amount if found["sign"] == "+" else -amount
            yield Mention(found.start(), found.end(), CheckChoice(kind.key, modifier))


@lru_cache(maxsize=16)
def _reader(kinds: tuple[CheckKind, ...]) -> tuple[re.Pattern[str], dict[str, CheckKind]]:
    named = {w.lower(): kind for kind in reversed(kinds) for w in (*kind.phrases, *kind.words) if w}
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    check = rf"(?P<before>{_BEFORE})?(?P<name>(?i:{names}))(?P<after>{_AFTER})?"
    return re.compile(rf"(?<!\w){check}(?!\w)(?:{_MODIFIER})?"), named
