"""The log: a card for each thing that happened, with its dice and its arithmetic."""

from collections.abc import Iterator

from tischrunde.campaign import Entry
from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.web.chronicle.cards import STYLE, card_of
from tischrunde.web.chronicle.remarks import Flags
from tischrunde.web.kit import Keyed, Memo, Node, StaticHtml, box, button, stylesheet, text, toast
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.notices import notices

PAGE_SIZE = 30


class Log:
    """The log beside the map. It also gives its newest card and the texts to float over tokens."""

    def __init__(self, session: PageSession) -> None:
        self._session, say = session, session.say
        self._length = PAGE_SIZE
        book, flags = session.ruleset.book(), Flags.of(session)
        self._card_cache = Memo[Entry, Node](lambda e: card_of(e, say, book, flags.flag(e)))
        self._popped: set[str] = set()
        self.newest: Node | None = None
        self.pops: dict[FigureId, tuple[str, str]] = {}
        stylesheet(STYLE)
        with box("log", "section", label=say(_("Chronicle"))) as self.root:
            text(say(_("Chronicle")), "eyebrow", "h2")
            with box("log-scroller").props("tabindex=0"), box("log-page"):
                self._earlier = button(say(_("Show earlier")), self._show_more, "chip")
                self._cards: Keyed[Node] = Keyed(StaticHtml, "log-cards")
        self._cards.props.update({"role": "log", "aria-live": "polite"})
        self._head, self.entries = session.campaign.history.head.id, self._show()
        self._collect_pops(self.entries)
        self.pops = {}
        session.on_change(self._follow)

    def _follow(self) -> None:
        session, entries = self._session, self._show()
        self._collect_pops(entries)
        campaign = session.campaign
        for notice in notices(campaign, session.seat.id, self._head, self.entries, entries):
            toast(session.say(notice), group="reversal")
        self._head, self.entries = campaign.history.head.id, entries

    def _show(self) -> list[Entry]:
        session = self._session
        found = session.campaign.log.newest(session.seat.id, self._length + 1)
        self._earlier.set_visibility(len(found) > self._length)
        entries = found[: self._length][::-1]
        cards = self._card_cache({entry.id: entry for entry in entries})
        self._cards.show(cards)
        self.newest = cards[latest.id] if (latest := latest_entry(entries)) else None
        return entries

    def _show_more(self) -> None:
        self._length += PAGE_SIZE
        self._popped.update(key for key, _figure, _text in _pops(self._show()))

    def _collect_pops(self, entries: list[Entry]) -> None:
        self.pops = {}
        for key, figure, what in _pops(entries):
            if key not in self._popped:
                self._popped.add(key)
                earlier = self.pops[figure][1] if figure in self.pops else None
                self.pops[figure] = key, self._session.say(Joined((earlier, what), " "))


def latest_entry(entries: list[Entry]) -> Entry | None:
    """The entry to show over the map: a turn's last blow before the initiative that followed."""
    cards = [entry for entry in reversed(entries) if not entry.lines[0].heading]
    at_once = (e for e in cards if (e.ended or e.commit) >= cards[0].commit and not cards[0].post)
    blows = (entry for entry in at_once if any(line.pop for line in entry.lines))
    return next(blows, cards[0] if cards else None)


def _pops(entries: list[Entry]) -> Iterator[tuple[str, FigureId, Localizable]]:
    for entry in entries:
        for index, line in enumerate(entry.lines):
            if line.pop:
                yield f"{entry.id}/{index}", *line.pop
