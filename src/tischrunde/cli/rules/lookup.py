"""The `rules` command."""

import shutil
import textwrap
from argparse import Namespace

from tischrunde.cli.characters import RULES, read_rules
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.cli.parser import Argument
from tischrunde.i18n import Joined, Language, Localizable, _
from tischrunde.i18n.terminal import without_controls
from tischrunde.rulebook import BaseTables, Layer
from tischrunde.rulebook.book.articles import pieces, plain_text
from tischrunde.rulebook.book.chapters import AnyArticle, all_articles, chapters
from tischrunde.rulebook.book.contents import Article, Book
from tischrunde.rulebook.book.search import SearchResults, search
from tischrunde.rulebook.tables.listing import Cell, Listing, listings

PARAMETERS = (
    Argument(
        "words",
        "[WORDS]",
        _("What to look for, in German or English. Without any, the contents."),
        required=False,
        many=True,
    ),
    RULES,
    *COMMON,
)
EXAMPLE = _("tischrunde rules dodge")
MAX_WIDTH = 100
MARKS = {Layer.TEXT: "", Layer.RULING: "§", Layer.HOUSE: "§§"}


def command(args: Namespace) -> None:
    ruleset, tables, _figure = read_rules(args.rules, args.house_rules)
    book, language = ruleset.book(), language_of(args.lang, ruleset.id)
    if query := " ".join(args.words).strip():
        found = search(book, tables, query, language)
    else:
        every = tuple(all_articles(book, tables))
        found = SearchResults(every, listings(tables), book.abbreviations, book.gaps)
    if args.json:
        print_json({"rules": ruleset.id, **_as_json(found, book, tables, language)})
    elif query:
        _print_found(found, book, tables, language)
    else:
        _print_contents(book, tables, language)


def _print_contents(book: Book, tables: BaseTables, language: Language) -> None:
    rows: list[tuple[Localizable, Localizable]] = [
        (chapter.title, Joined((_title(a, language) for a in chapter.articles.values()), " · "))
        for chapter in chapters(book, tables).values()
    ]
    rows.append((_("Tables"), Joined((each.title for each in listings(tables).values()), " · ")))
    rows.append((_("Abbreviations"), Joined(book.abbreviations, " · ")))
    print_table(language, rows)


def _print_found(found: SearchResults, book: Book, tables: BaseTables, language: Language) -> None:
    for short, meaning in found.abbreviations.items():
        _print_wrapped(f"{short}: {language(meaning)}")
    if found.abbreviations:
        print_lines(language, "")
    for gap in found.gaps.values():
        _print_title(language(gap.question))
        _print_wrapped(language(Joined((gap.outcome, gap.why(tables)), " ")))
        print_lines(language, "")
    for article in map(all_articles(book, tables).__getitem__, found.articles):
        _print_title(_title(article, language))
        _print_wrapped(_marked_text(article, book, tables, language))
        print_lines(language, "")
    for listing in found.tables.values():
        _print_title(language(listing.title))
        _print_listing(listing, language)
        print_lines(language, "")
    print_lines(
        language, Joined((f"{mark} {language(layer)}" for layer, mark in MARKS.items() if mark))
    )


def _title(article: AnyArticle, language: Language) -> str:
    if isinstance(article, Article):
        return language(article.title)
    secret = f" ({language(_('secret'))})" if article.unknown else ""
    return language(article.name) + MARKS[Layer.HOUSE] + secret


def _marked_text(article: AnyArticle, book: Book, tables: BaseTables, language: Language) -> str:
    if not isinstance(article, Article):
        return language(Joined((article.text, article.note), "\n\n"))
    return "".join(
        p.text + MARKS[Layer.RULING if p.question in book.questions else tables.layer(p.path)]
        for p in pieces(article, tables, language)
    )


def _print_listing(listing: Listing, language: Language) -> None:
    def marked(cell: Cell) -> str:
        return language(cell.text) + ("" if cell.blank else MARKS[cell.layer])

    labels = [language(column.label) for column in listing.columns]
    if not listing.is_table:
        print_table(language, zip(labels, map(marked, listing.rows[0]), strict=True))
        return
    rows: list[tuple[Localizable, Localizable]] = []
    for cells in (*listing.rows, *listing.retired):
        values = zip(labels[1:], cells[1:], strict=True)
        filled = [f"{label}: {marked(cell)}" for label, cell in values if not cell.blank]
        retired = _("Retired") if cells in listing.retired else None
        rows.append((marked(cells[0]), Joined((retired, *filled), " · ")))
    print_table(language, rows)


def _print_title(title: str) -> None:
    print(without_controls(title), "─" * len(title), sep="\n")


def _print_wrapped(text: str) -> None:
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
    for paragraph in without_controls(text).splitlines():
        print(textwrap.fill(paragraph, width))


def _as_json(
    found: SearchResults, book: Book, tables: BaseTables, language: Language
) -> dict[str, object]:
    def lines(rows: tuple[tuple[Cell, ...], ...]) -> list[list[dict[str, str]]]:
        return [
            [{"path": c.path, "text": language(c.text), "layer": c.layer} for c in r] for r in rows
        ]

    def entry(article: AnyArticle) -> dict[str, object]:
        if isinstance(article, Article):
            return {"title": language(article.title), "text": plain_text(article, tables, language)}
        title, text = language(article.name), language(article.text)
        return {"title": title, "text": text, "layer": Layer.HOUSE, "secret": article.unknown}

    articles = all_articles(book, tables)
    return {
        "articles": {key: entry(articles[key]) for key in found.articles},
        "tables": {
            name: {
                "title": language(listing.title),
                "columns": [language(column.label) for column in listing.columns],
                "rows": lines(listing.rows),
                "retired": lines(listing.retired),
            }
            for name, listing in found.tables.items()
        },
        "left_open": {key: language(gap.question) for key, gap in found.gaps.items()},
        "abbreviations": {short: language(long) for short, long in found.abbreviations.items()},
    }
