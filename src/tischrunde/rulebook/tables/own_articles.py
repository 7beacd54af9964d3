"""The articles that a group writes for its rule book, which every rule set has a table for."""

from collections.abc import Iterable
from functools import partial
from textwrap import shorten
from typing import Annotated

from pydantic import AfterValidator
from pydantic_core import PydanticKnownError

from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.tables.rows import Findable, Hint, Label, Prose, ShownAs, Spellings

ARTICLES = "articles"
OWN_ARTICLES = Name("Eigene Artikel", "Own articles")
MAX_ARTICLE_LENGTH = 10_000
MAX_TOTAL_LENGTH = 300_000
"""Of all texts together, so that a file of the house rules stays small enough to be read."""
MAX_CHAPTER_LENGTH = 100
MAX_OPENING_LENGTH = 120


def _filled_within(limit: int, text: Name) -> Name:
    for each in (text.de, text.en):
        if not each.strip():
            raise PydanticKnownError("string_too_short", {"min_length": 1})
        if len(each) > limit:
            raise PydanticKnownError("string_too_long", {"max_length": limit})
    return text


def opening(text: Name) -> Name:
    """The first words of a text, on one line."""
    return Name(
        *(shorten(each, MAX_OPENING_LENGTH, placeholder=" …") for each in (text.de, text.en))
    )


class OwnArticle(Findable):
    """No figure can hold an article, so an `unknown` one is never found: it is secret."""

    first_fields = ("chapter", "text")

    name: Annotated[Name, Spellings("Überschrift", "Bezeichnung"), Label("Titel", "Title")]
    unknown: Annotated[
        bool,
        Spellings("unbekannt"),
        Label("Geheim", "Secret"),
        Hint(
            "Die Spielenden erfahren nichts von diesem Artikel.",
            "The players learn nothing of this article.",
        ),
    ] = False
    chapter: Annotated[
        Annotated[Name, AfterValidator(partial(_filled_within, MAX_CHAPTER_LENGTH))] | None,
        Label("Kapitel", "Chapter"),
        Hint(
            "Hier steht der Artikel im Regelbuch.",
            "Where the article stands in the rule book.",
        ),
    ] = None
    text: Annotated[
        Name,
        AfterValidator(partial(_filled_within, MAX_ARTICLE_LENGTH)),
        Prose(),
        ShownAs(opening),
        Spellings("Inhalt"),
        Label("Text", "Text"),
        Hint(
            "Bis zu 10.000 Zeichen, mit Markdown: **fett**, *kursiv*, # Überschrift, - Liste.",
            "Up to 10,000 characters, with Markdown: **bold**, *italic*, # heading, - list.",
        ),
    ]


def check_total_length(articles: Iterable[OwnArticle]) -> None:
    """A translation counts too, and so does a retired article, since files still hold it."""
    if sum(len(text) for a in articles for text in {a.text.de, a.text.en}) > MAX_TOTAL_LENGTH:
        raise Refusal(
            "too_long",
            "All articles together may have {limit} characters. Shorten some, retired ones too.",
            limit=MAX_TOTAL_LENGTH,
        )
