"""The parts that every answer is made of: a verdict, tables, its basis and its downloads."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from nicegui import ui

from tischrunde.lab.basis import Ruling
from tischrunde.lab.reports import rulings_of
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.sheets.grid import Rows, write_csv
from tischrunde.web.kit import Node, Still, box, button, node
from tischrunde.wording import Joined, Language, Wordable, _

STYLE = Path(__file__).with_name("lab.css")


def verdict(say: Language, title: Wordable, *lines: Wordable | None, tone: str = "") -> None:
    Still(
        node(
            "card lab-verdict",
            node(f"heading tone-{tone}" if tone else "heading", say(title), tag="h2"),
            *(node("", say(line), tag="div") for line in lines if line is not None),
            tag="div",
        )
    ).props("role=status")


def table(
    say: Language,
    title: Wordable,
    headings: Sequence[Wordable],
    rows: Iterable[Sequence[Wordable]],
) -> None:
    def row(cells: Sequence[Wordable], tag: str) -> Node:
        return node("", *(node("", say(cell), tag=tag) for cell in cells), tag="tr")

    body = node("", *(row(cells, "td") for cells in rows), tag="tbody")
    whole = node("lab-table", node("", row(headings, "th"), tag="thead"), body, tag="table")
    Still(node("card lab-scroller", node("heading", say(title), tag="h3"), whole, tag="div"))


def basis(say: Language, tables: BaseTables, *lines: Wordable) -> None:
    """What the numbers rest on, with the rulings folded away."""
    _basis(say, lines, filter(None, map(tables.reason, rulings_of(tables))))


def _basis(say: Language, lines: Iterable[Wordable], reasons: Iterable[Wordable]) -> None:
    listed = [node("", reason, tag="li") for reason in dict.fromkeys(map(say, reasons))]
    rulings = node(
        "",
        node("", say(_("The rulings behind this result")), tag="summary"),
        node("", *listed, tag="ul"),
        tag="details",
    )
    told = (node("", say(line), tag="div") for line in lines)
    Still(node("muted lab-basis", *told, rulings if listed else None, tag="div"))


def downloads(
    say: Language, stem: str, data: Callable[[], object], rows: Callable[[], Rows]
) -> None:
    def as_json() -> None:
        content = json.dumps(data(), ensure_ascii=False, indent=2, default=float)
        ui.download.content(content, f"{stem}.json", "application/json")

    def as_csv() -> None:
        ui.download.content(write_csv(rows(), say), f"{stem}.csv", "text/csv")

    with box("cluster"):
        button(say(_("Download as {format}", format="JSON")), as_json)
        button(say(_("Download as {format}", format="CSV")), as_csv)


def span(low: Wordable, high: Wordable) -> Wordable:
    return Joined((low, high), " … ")


def exact_basis(say: Language, rulings: Iterable[Ruling] = ()) -> None:
    reasons = (r.reason or Joined((r.layer, r.in_words), ": ") for r in rulings)
    _basis(say, [_("Worked out exactly, without bots.")], reasons)
