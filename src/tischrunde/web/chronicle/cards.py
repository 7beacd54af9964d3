"""An entry of the log as a card, with its dice and its arithmetic."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tischrunde.campaign import Entry
from tischrunde.dice import Throw
from tischrunde.engine import Line
from tischrunde.i18n import Joined, Language, _
from tischrunde.rulebook.book.contents import Book
from tischrunde.web.book.links import ARTICLES, VALUES, link_to, linked, rule_button
from tischrunde.web.kit import Node, markdown_node, markdown_words, node

STYLE = Path(__file__).parent / "chronicle.css"
MAX_FACES = 24
NO_BOOK = Book()


def card_of(entry: Entry, say: Language, book: Book = NO_BOOK, flag: Node | None = None) -> Node:
    """The card for a log entry. With a book, the card and its modifiers link into it."""
    first = entry.lines[0]
    if entry.post and entry.post.kind == "handout":
        entry = replace(entry, lines=(replace(first, text=markdown_words(entry.post.text)),))
    lines = [part for line in entry.lines for part in _line(line, book, say)]
    if first.heading:
        return node("log-heading", node("eyebrow", say(first.title or "")), *lines, tag="div")
    title = None if first.title is None else node("heading", say(first.title), tag="h3")
    kind = f" log-{entry.post.kind}" if entry.post else ""
    changed = link_to(VALUES, (path for line in entry.lines for path in line.changed))
    rule = rule_button(changed or link_to(ARTICLES, entry.articles(book)), say)
    return node(f"card log-card{kind}", title, *lines, flag, rule, tag="article")


def _line(line: Line, book: Book, say: Language) -> Iterator[Node]:
    text = "" if line.text is None else say(line.text)
    verdict = "" if line.verdict is None else say(line.verdict)
    tone = f"tone-{line.tone}" if line.tone else ""
    if line.read_aloud:
        yield node("log-words log-read-aloud", markdown_node(text), tag="div")
    elif text or verdict or line.throw:
        words = node(
            "log-words" if verdict else f"log-words {tone}",
            text,
            " · " if text and verdict else None,
            node(tone, verdict, tag="b") if verdict else None,
        )
        yield node("log-line", *(_dice(line.throw, say) if line.throw else ()), words, tag="div")
    real = _("real dice") if line.throw and line.throw.real else None
    detail = linked(Joined((line.detail, real), " · "), book, say)
    if any(detail):
        yield node("log-detail", *detail, tag="div")


def _dice(throw: Throw, say: Language) -> Iterator[Node | str]:
    """The faces of a throw. Spaces keep a screen reader from reading them as one number."""
    for face in throw.faces[:MAX_FACES] or (throw.shown,):
        yield node("die" if throw.faces else "die die-total", say(face))
        yield " "
    if len(throw.faces) > MAX_FACES:
        yield "… "
