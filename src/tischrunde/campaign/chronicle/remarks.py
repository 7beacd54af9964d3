"""“This felt wrong”: remarks on lines of the log, for the playtest report.

They are rows of the journal, so no undo takes them. Each keeps its line's wording, as its writer
read it, because the line itself may be undone or corrected afterwards.
"""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from pydantic import TypeAdapter

from tischrunde.campaign.chronicle.entries import Chronicle, Entry
from tischrunde.campaign.chronicle.markdown import plain_words
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.journal.journal import Journal, limited
from tischrunde.campaign.journal.posts import Person
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.campaign.storage.store import Store
from tischrunde.engine.validation import check_known
from tischrunde.i18n import Language, Name, Refusal

MAX_REMARK_LENGTH = 500
MAX_REMARKS_PER_MINUTE = 20
MAX_REMARKS_PER_SEAT = 1000
MAX_QUOTED_LENGTH = 1000
ALL_REMARKS = "FROM journal WHERE json_extract(body, '$.kind') = 'remark'"
OWN_REMARKS = f"{ALL_REMARKS} AND json_extract(body, '$.writer.seat') = ?"


@dataclass(frozen=True)
class Quote:
    """A card of the log as one seat read it."""

    seat: str
    commit: int
    """The commit in which it first happened, before any correction."""
    wording: Name
    articles: tuple[str, ...]
    """The articles of the rule book that it links to."""


@dataclass(frozen=True, kw_only=True)
class Remark:
    id: int = 0
    kind: str = "remark"
    writer: Person
    commit: int
    wording: Name
    article: str | None
    text: str
    made: datetime = field(default_factory=lambda: datetime.now(UTC))


_REMARK = TypeAdapter(Remark)


def stored_remarks(store: Store, seat: str | None = None) -> list[Remark]:
    """Everyone's remarks or one seat's, oldest first."""
    source, parameters = (ALL_REMARKS, ()) if seat is None else (OWN_REMARKS, (seat,))
    rows = store.execute(f"SELECT id, body {source} ORDER BY id", *parameters).fetchall()
    return [replace(_REMARK.validate_json(body), id=key) for key, body in rows]


def can_be_marked(entry: Entry) -> bool:
    """Whether the rules made it. Chat, handouts and headings cannot be marked."""
    return entry.post is None and not entry.lines[0].heading


class Remarks:
    """Each seat writes, reads and withdraws its own. No page is told, so no turn waits for one."""

    def __init__(self, writer: CommitWriter, journal: Journal, log: Chronicle) -> None:
        self._writer, self._journal, self._log = writer, journal, log
        self._store, self._seats = writer.store, writer.seats
        self._rate_limit = RateLimiter(MAX_REMARKS_PER_MINUTE, 60)

    def quote(self, seat: str, entry: Entry) -> Quote:
        """The card in the seat's own words, whoever `entry` was worded for."""
        self._seats[seat].require_person()
        own = self._log.reread(seat, entry)
        if own is None or not can_be_marked(own):
            raise _no_such_line()
        ruleset, commit = self._writer.ruleset, self._writer.history.commit(own.commit)
        german, english = (
            _shortened(plain_words(own.lines, Language(code, ruleset.id))) for code in ("de", "en")
        )
        articles = own.articles(ruleset.book())
        return Quote(seat, commit.replays or commit.id, Name(german, english), articles)

    def add(self, seat: str, quote: Quote, text: str = "", article: str | None = None) -> Remark:
        """Mark a quoted card, also if it has been undone since. By default it is about the first
        rule that the card links to."""
        self._seats[seat].require_person()
        if quote.seat != seat:
            raise _no_such_line()
        check_known(quote.articles, article)
        remark = Remark(
            writer=self._journal.person(seat),
            commit=quote.commit,
            wording=quote.wording,
            article=article or next(iter(quote.articles), None),
            text=limited(MAX_REMARK_LENGTH, text.strip()),
        )
        (count,) = self._store.execute(f"SELECT count(*) {OWN_REMARKS}", seat).fetchone()
        if count >= MAX_REMARKS_PER_SEAT:
            raise Refusal(
                "too-many-remarks",
                "You have made {most} remarks, which is the most. Withdraw one first.",
                most=MAX_REMARKS_PER_SEAT,
            )
        if not self._rate_limit.spend(seat):
            raise Refusal("too-often", "That was too much at once. Wait a minute and try again.")
        body = _REMARK.dump_json(remark, exclude={"id"}).decode()
        with self._store.transaction():
            row = self._store.execute("INSERT INTO journal (body) VALUES (?)", body).lastrowid
        return replace(remark, id=row or 0)

    def own(self, seat: str) -> list[Remark]:
        """The seat's remarks, newest first."""
        return stored_remarks(self._store, self._seats[seat].id)[::-1]

    def withdraw(self, seat: str, remark: int) -> None:
        if all(own.id != remark for own in self.own(seat)):
            raise Refusal("no-remark", "That remark is not yours, or is already withdrawn.")
        self._store.save("DELETE FROM journal WHERE id = ?", remark)


def _shortened(words: str) -> str:
    return words if len(words) <= MAX_QUOTED_LENGTH else f"{words[: MAX_QUOTED_LENGTH - 1]}…"


def _no_such_line() -> Refusal:
    return Refusal("no-line", "That line is not in your log.")
