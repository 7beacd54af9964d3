"""The log: a card for each thing that happened, with its dice and its arithmetic."""

from collections.abc import Iterator
from itertools import islice

from tischrunde.campaign import Entry
from tischrunde.dice import Throw
from tischrunde.engine import FigureId, Line
from tischrunde.web.kit import Keyed, Node, Still, box, button, node, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Language, Wordable, _

PAGE = 30
MOST_FACES = 24


class Log:
    """Also knows its newest card, and what should float up from tokens since the last change."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, say = sitting, sitting.say
        self._length = PAGE
        self._popped: set[str] = set()
        self.newest: Node | None = None
        self.pops: dict[FigureId, tuple[str, str]] = {}
        with box("log", "section", label=say(_("Chronicle"))) as self.root:
            text(say(_("Chronicle")), "eyebrow", "h2")
            with box("log-scroller") as scroller, box("log-page"):
                self._earlier = button(say(_("Show earlier")), self._lengthen, "chip")
                self._cards: Keyed[Node] = Keyed(Still, "log-cards")
        scroller.props["tabindex"] = 0
        self._cards.props.update({"role": "log", "aria-live": "polite"})
        self._collect_pops(self._show())
        self.pops = {}
        sitting.on_change(lambda: self._collect_pops(self._show()))

    def _show(self) -> list[Entry]:
        sitting = self._sitting
        found = list(islice(sitting.campaign.chronicle(sitting.seat.id), self._length + 1))
        self._earlier.set_visibility(len(found) > self._length)
        entries = found[: self._length][::-1]
        cards = {entry.id: _card(entry, sitting.say) for entry in entries}
        self._cards.show(cards)
        told = (entry for entry in reversed(entries) if not entry.lines[0].heading)
        self.newest = next((cards[entry.id] for entry in told), None)
        return entries

    def _lengthen(self) -> None:
        self._length += PAGE
        self._popped.update(key for key, _figure, _text in _pops(self._show()))

    def _collect_pops(self, entries: list[Entry]) -> None:
        self.pops = {}
        for key, figure, what in _pops(entries):
            if key not in self._popped:
                self._popped.add(key)
                earlier = self.pops[figure][1] if figure in self.pops else None
                self.pops[figure] = key, self._sitting.say(Joined((earlier, what), " "))


def _pops(entries: list[Entry]) -> Iterator[tuple[str, FigureId, Wordable]]:
    for entry in entries:
        for index, line in enumerate(entry.lines):
            if line.pop:
                yield f"{entry.id}/{index}", *line.pop


def _card(entry: Entry, say: Language) -> Node:
    first = entry.lines[0]
    lines = [part for line in entry.lines for part in _line(line, say)]
    if first.heading:
        return node("log-heading", node("eyebrow", say(first.title or "")), *lines, tag="div")
    title = None if first.title is None else node("heading", say(first.title), tag="h3")
    return node("card log-card", title, *lines, tag="article")


def _line(line: Line, say: Language) -> Iterator[Node]:
    told = "" if line.text is None else say(line.text)
    verdict = "" if line.verdict is None else say(line.verdict)
    tone = f"tone-{line.tone}" if line.tone else ""
    if told or verdict or line.throw:
        words = node(
            "log-words" if verdict else f"log-words {tone}",
            told,
            " · " if told and verdict else None,
            node(tone, verdict, tag="b") if verdict else None,
        )
        yield node("log-line", *(_dice(line.throw, say) if line.throw else ()), words, tag="div")
    real = _("real dice") if line.throw and line.throw.real else None
    if detail := say(Joined((line.detail, real), " · ")):
        yield node("log-detail", detail, tag="div")


def _dice(throw: Throw, say: Language) -> Iterator[Node | str]:
    """The spaces keep a screen reader from running the faces together into one number."""
    for face in throw.faces[:MOST_FACES] or (throw.shown,):
        yield node("die" if throw.faces else "die die-total", say(face))
        yield " "
    if len(throw.faces) > MOST_FACES:
        yield "… "
