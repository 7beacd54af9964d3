"""The rule book, with the group's values and its own articles."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Joined, Language, _
from tischrunde.i18n.markdown import Markup, read_markdown
from tischrunde.printing.blocks import Block, ChapterTitle, Document, Part, Passage, Terms
from tischrunde.rulebook import BaseTables, Layer, Row
from tischrunde.rulebook.book.articles import pieces
from tischrunde.rulebook.book.chapters import AnyArticle, Chapter, chapters
from tischrunde.rulebook.book.contents import Article
from tischrunde.rulebook.tables.outline import reads_as_sentence, sections, sentence_of
from tischrunde.rulebook.tables.own_articles import OWN_ARTICLES, OwnArticle

TITLE = _("Rule book")
LEGEND = _("* house rule")


def rule_book(ruleset: RuleSet[Any], tables: BaseTables) -> Document:
    book = ruleset.book()
    every = chapters(book, tables).values()
    blocks = _chapters(every, tables, lambda article: not _is_secret(article))
    blocks += _sentences(tables, secret=False)
    if book.abbreviations:
        blocks += ChapterTitle(_("Abbreviations")), Terms(None, list(book.abbreviations.items()))
    legend = Joined((Joined(("§", Layer.RULING), " "), LEGEND), " · ")
    parts = [
        Part(TITLE, ruleset.name, blocks, legend),
        *_secret_parts(ruleset, tables, _sentences(tables, secret=True)),
    ]
    return Document(Joined((ruleset.name, TITLE), ": "), parts)


def own_parts(ruleset: RuleSet[Any], tables: BaseTables) -> list[Part]:
    """Only the group's own articles, for the end of another document. There may be none."""
    every = chapters(ruleset.book(), tables).values()
    blocks = _chapters(every, tables, lambda a: isinstance(a, OwnArticle) and not a.unknown)
    public = [Part(OWN_ARTICLES, ruleset.name, blocks)] if blocks else []
    return [*public, *_secret_parts(ruleset, tables)]


def _secret_parts(
    ruleset: RuleSet[Any], tables: BaseTables, more: Iterable[Block] = ()
) -> list[Part]:
    """Secret articles get pages of their own, so that the others can be handed round."""
    blocks = _chapters(chapters(ruleset.book(), tables).values(), tables, _is_secret)
    blocks += more
    return [Part(_("For the game master only"), ruleset.name, blocks)] if blocks else []


def _sentences(tables: BaseTables, *, secret: bool) -> list[Block]:
    """The group's traits, conditions and manoeuvres, each in its sentence."""

    def wanted(table: str, row: Row) -> bool:
        return not row.retired and (f"{table}.{row.key}" in tables.unknown_rows) == secret

    blocks: list[Block] = []
    for name, section in sections(type(tables)).items():
        rows = tables.listed(name) if reads_as_sentence(section.model) else ()
        if kept := [row for row in rows if wanted(name, row)]:
            told = [(row, Joined((sentence_of(row, tables), row.note), " ")) for row in kept]
            blocks.append(Terms(section.label, told))
    return [ChapterTitle(_("The group’s own mechanisms")), *blocks] if blocks else []


def _is_secret(article: AnyArticle) -> bool:
    return isinstance(article, OwnArticle) and article.unknown


def _chapters(
    every: Iterable[Chapter], tables: BaseTables, wanted: Callable[[AnyArticle], bool]
) -> list[Block]:
    blocks: list[Block] = []
    for chapter in every:
        if kept := list(filter(wanted, chapter.articles.values())):
            blocks += ChapterTitle(chapter.title), *(_passage(each, tables) for each in kept)
    return blocks


def _passage(article: AnyArticle, tables: BaseTables) -> Passage:
    if isinstance(article, Article):
        return Passage(article.title, partial(_filled_in, article, tables))
    return Passage(
        article.name, lambda say: read_markdown(say(article.text)), _("own article"), article.note
    )


def _filled_in(article: Article, tables: BaseTables, say: Language) -> Markup:
    parts = (
        Markup((Layer.RULING if piece.question else tables.layer(piece.path)).value, (piece.text,))
        for piece in pieces(article, tables, say)
    )
    return Markup("p", tuple(parts))
