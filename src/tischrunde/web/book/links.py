"""Links into the rule book. A link is a kind and its keys, as in "articles dodging range"."""

from collections.abc import Iterable
from pathlib import Path

from tischrunde.engine.display import modifiers_in
from tischrunde.i18n import Language, Localizable, Refusal, _
from tischrunde.rulebook.book.contents import Book
from tischrunde.web.kit import Node, node

STYLE = Path(__file__).with_name("book.css")
ARTICLES, TABLE, REASON, QUESTION, VALUES = "articles", "table", "reason", "question", "values"


def link_to(kind: str, keys: Iterable[str]) -> str:
    """The link to these keys, or an empty string without any."""
    listed = " ".join(dict.fromkeys(keys))
    return listed and f"{kind} {listed}"


def refusal_link(book: Book, refusal: Refusal) -> str:
    return link_to(ARTICLES, book.explaining("refusals", refusal.code))


def rule_button(link: str, say: Language) -> Node | None:
    if not link:
        return None
    return node("rule-button", tag="button", link=link, label=say(_("Look up the rule")))


def linked(words: Localizable, book: Book, say: Language) -> list[Node | str]:
    """The words, with each modifier in them as a link."""
    rest = say(words)
    if isinstance(words, Refusal) and (link := refusal_link(book, words)):
        return [node("rule-link", rest, tag="a", link=link)]
    parts: list[Node | str] = []
    for reasoned in modifiers_in(words):
        before, modifier, after = rest.partition(say(reasoned))
        if modifier and (link := link_to(ARTICLES, book.explaining("modifiers", reasoned.cause))):
            parts += before, node("rule-link", modifier, tag="a", link=link)
            rest = after
    return [*parts, rest]
