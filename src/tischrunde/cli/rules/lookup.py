"""The `rules` command."""

import shutil
import textwrap
from argparse import Namespace

from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_line, print_table
from tischrunde.cli.parser import Argument
from tischrunde.cli.rule_choice import RULES, read_rules
from tischrunde.i18n import Joined, Language, Localizable, _
from tischrunde.i18n.terminal import without_controls
from tischrunde.rulebook import BaseTables, Layer
from tischrunde.rulebook.book.articles import pieces, plain
from tischrunde.rulebook.book.contents import Book
from tischrunde.rulebook.book.search import Found, search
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
WIDEST = 100
MARKS = {Layer.TEXT: "", Layer.RULING: "§", Layer.HOUSE: "§§"}


def command(args: Namespace) -> None:
    ruleset, tables, _figure = read_rules(args.rules, args.house_rules)
    book, say = ruleset.book(), language_of(args.lang, ruleset.id)
    if query := " ".join(args.words).strip():
        found = search(book, tables, query, say)
    else:
        found = Found(tuple(book.articles), listings(tables), book.abbreviations, book.gaps)
    if args.json:
        print_json({"rules": ruleset.id, **_data(found, book, tables, say)})
    elif query:
        _print_found(found, book, tables, say)
    else:
        _print_contents(book, tables, say)


def _print_contents(book: Book, tables: BaseTables, say: Language) -> None:
    rows: list[tuple[Localizable, Localizable]] = [
        (title, Joined((book.articles[key].title for key in book.chapter(chapter)), " · "))
        for chapter, title in book.chapters.items()
    ]
    rows.append((_("Tables"), Joined((each.title for each in listings(tables).values()), " · ")))
    rows.append((_("Abbreviations"), Joined(book.abbreviations, " · ")))
    print_table(say, rows)


def _print_found(found: Found, book: Book, tables: BaseTables, say: Language) -> None:
    for short, meaning in found.abbreviations.items():
        _print_wrapped(f"{short}: {say(meaning)}")
    if found.abbreviations:
        print_line(say)
    for gap in found.gaps.values():
        _print_title(say(gap.question))
        _print_wrapped(say(Joined((gap.outcome, gap.why(tables)), " ")))
        print_line(say)
    for article in map(book.articles.__getitem__, found.articles):
        _print_title(say(article.title))
        _print_wrapped(
            "".join(
                p.text
                + MARKS[Layer.RULING if p.question in book.questions else tables.layer(p.path)]
                for p in pieces(article, tables, say)
            )
        )
        print_line(say)
    for listing in found.tables.values():
        _print_title(say(listing.title))
        _print_listing(listing, say)
        print_line(say)
    print_line(say, Joined((f"{mark} {say(layer)}" for layer, mark in MARKS.items() if mark)))


def _print_listing(listing: Listing, say: Language) -> None:
    def marked(cell: Cell) -> str:
        return say(cell.text) + ("" if cell.blank else MARKS[cell.layer])

    labels = [say(column.label) for column in listing.columns]
    if not listing.is_table:
        print_table(say, zip(labels, map(marked, listing.rows[0]), strict=True))
        return
    rows: list[tuple[Localizable, Localizable]] = []
    for cells in (*listing.rows, *listing.retired):
        values = zip(labels[1:], cells[1:], strict=True)
        told = [f"{label}: {marked(cell)}" for label, cell in values if not cell.blank]
        retired = _("Retired") if cells in listing.retired else None
        rows.append((marked(cells[0]), Joined((retired, *told), " · ")))
    print_table(say, rows)


def _print_title(title: str) -> None:
    print(without_controls(title), "─" * len(title), sep="\n")


def _print_wrapped(text: str) -> None:
    width = min(shutil.get_terminal_size().columns, WIDEST)
    for paragraph in without_controls(text).splitlines():
        print(textwrap.fill(paragraph, width))


def _data(found: Found, book: Book, tables: BaseTables, say: Language) -> dict[str, object]:
    def lines(rows: tuple[tuple[Cell, ...], ...]) -> list[list[dict[str, str]]]:
        return [[{"path": c.path, "text": say(c.text), "layer": c.layer} for c in r] for r in rows]

    articles = {key: book.articles[key] for key in found.articles}
    return {
        "articles": {
            key: {"title": say(article.title), "text": plain(article, tables, say)}
            for key, article in articles.items()
        },
        "tables": {
            name: {
                "title": say(listing.title),
                "columns": [say(column.label) for column in listing.columns],
                "rows": lines(listing.rows),
                "retired": lines(listing.retired),
            }
            for name, listing in found.tables.items()
        },
        "left_open": {key: say(gap.question) for key, gap in found.gaps.items()},
        "abbreviations": {short: say(long) for short, long in found.abbreviations.items()},
    }
