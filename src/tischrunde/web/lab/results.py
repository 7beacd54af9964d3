"""The parts that every result is made of: a verdict, tables, its basis and its downloads."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tischrunde.i18n import Joined, Language, Localizable, _
from tischrunde.lab.basis import Ruling
from tischrunde.lab.fights.reports import rulings_of
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.spreadsheets.grid import Rows, write_csv
from tischrunde.web.kit import Node, StaticHtml, box, button, node, send_file

STYLE = Path(__file__).with_name("lab.css")


def verdict(say: Language, title: Localizable, *lines: Localizable | None, tone: str = "") -> None:
    StaticHtml(
        node(
            "card lab-verdict",
            node(f"heading tone-{tone}" if tone else "heading", say(title), tag="h2"),
            *(node("", say(line), tag="div") for line in lines if line is not None),
            tag="div",
        )
    ).props("role=status")


def table(
    say: Language,
    title: Localizable,
    headings: Sequence[Localizable],
    rows: Iterable[Sequence[Localizable]],
) -> None:
    def row(cells: Sequence[Localizable], tag: str) -> Node:
        return node("", *(node("", say(cell), tag=tag) for cell in cells), tag="tr")

    body = node("", *(row(cells, "td") for cells in rows), tag="tbody")
    whole = node("lab-table", node("", row(headings, "th"), tag="thead"), body, tag="table")
    caption = node("heading", say(title), tag="h3")
    StaticHtml(node("card lab-scroller scrolls", caption, whole, tag="div"))


def simulation_basis(say: Language, tables: BaseTables, *lines: Localizable) -> None:
    _basis(say, lines, filter(None, map(tables.reason, rulings_of(tables))))


def exact_basis(say: Language, rulings: Iterable[Ruling] = ()) -> None:
    reasons = (r.reason or Joined((r.layer, r.in_words), ": ") for r in rulings)
    _basis(say, [_("Worked out exactly, without bots.")], reasons)


def _basis(say: Language, lines: Iterable[Localizable], reasons: Iterable[Localizable]) -> None:
    """Shows what the numbers rest on, with the rulings folded away."""
    listed = [node("", reason, tag="li") for reason in dict.fromkeys(map(say, reasons))]
    rulings = node(
        "",
        node("", say(_("The rulings behind this result")), tag="summary"),
        node("", *listed, tag="ul"),
        tag="details",
    )
    basis_lines = (node("", say(line), tag="div") for line in lines)
    StaticHtml(node("muted lab-basis", *basis_lines, rulings if listed else None, tag="div"))


def downloads(
    say: Language, stem: str, data: Callable[[], object], rows: Callable[[], Rows]
) -> None:
    def as_json() -> None:
        content = json.dumps(data(), ensure_ascii=False, indent=2, default=float)
        send_file(content, f"{stem}.json", "application/json")

    def as_csv() -> None:
        send_file(write_csv(rows(), say), f"{stem}.csv", "text/csv")

    with box("cluster"):
        button(say(_("Download as {format}", format="JSON")), as_json)
        button(say(_("Download as {format}", format="CSV")), as_csv)


def span(low: Localizable, high: Localizable) -> Localizable:
    return Joined((low, high), " … ")
