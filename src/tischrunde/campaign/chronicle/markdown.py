"""An evening's log as a Markdown text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from babel.dates import format_date

from tischrunde.engine import Line
from tischrunde.i18n import Joined, Language, Localizable, _

MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|:(?=//)|(?<=www)\.")
NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def markdown(
    name: Localizable, evening: date, cards: Iterable[Sequence[Line]], say: Language
) -> str:
    blocks = [f"# {inline(name, say)}", long_date(evening, say)]
    for lines in cards:
        rows = [row for line in lines for row in _rows(line, say)]
        title = inline(lines[0].title or "", say)
        if lines[0].heading:
            blocks.append(f"## {title}")
        elif title:
            rows.insert(0, f"**{title}**")
        blocks.append("  \n".join(rows))
    return "\n\n".join(filter(None, blocks)) + "\n"


def long_date(day: date, say: Language) -> str:
    return format_date(day, "full", locale=say.code)


def plain_words(lines: Sequence[Line], say: Language) -> str:
    """A card on one line, without markup."""
    parts = (part for line in lines for part in (line.title, _result(line), line.detail))
    return " ".join(say(Joined(parts, " · ")).split())


def _result(line: Line) -> Localizable:
    faces = line.throw.faces if line.throw else ()
    dice = Joined(("(", Joined(faces), ")"), "") if faces else None
    return Joined((dice, Joined((line.text, line.verdict), " · ")), " ")


def _rows(line: Line, say: Language) -> Iterator[str]:
    throw = line.throw
    yield from filter(None, (inline(row, say) for row in say(_result(line)).splitlines()))
    real = _("real dice") if throw and throw.real else None
    if detail := inline(Joined((line.detail, real), " · "), say):
        yield f"*{detail}*"


def inline(words: Localizable, say: Language) -> str:
    """The text on one line, with Markdown's markup escaped."""
    escaped = MARKUP.sub(r"\\\g<0>", " ".join(say(words).split()))
    return NUMBERED.sub(r"\1\\\2", escaped)
