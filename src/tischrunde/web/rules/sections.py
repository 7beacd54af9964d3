"""One section of the tables as a list: its rows, or its numbers and switches by topic."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from tischrunde.rulebook import Layer, Row
from tischrunde.rulebook.changes import value_at
from tischrunde.rulebook.outline import Column, Kind, Section, columns, shown
from tischrunde.web.kit import Node, Still, box, button, heading, node
from tischrunde.web.rules.edits import layer_at
from tischrunde.web.rules.form import open_new_row, open_path
from tischrunde.web.rules.listing import Listing
from tischrunde.web.rules.origins import badge, default_of, line, question_of, reason_for
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Wordable, _


def entry(sitting: Sitting, path: str, title: Wordable, *lines: Node | None) -> None:
    """A card that opens the form for a row or a switch."""
    say, tables = sitting.say, sitting.view.tables
    value = value_at(tables, path)
    head = node(
        "rule-head",
        node("rule-title", say(title)),
        node("rule-layer", say(_("retired"))) if isinstance(value, Row) and value.retired else None,
        badge(layer_at(tables, sitting.ruleset.load_tables(), path), say),
    )
    with button("", partial(open_path, sitting, path), classes="rule-entry"):
        Still(node("", head, *lines))


def summary(sitting: Sitting, row: Row) -> Node | None:
    """The values that are not the usual ones."""
    parts: list[Wordable] = []
    for name, column in columns(type(row)).items():
        if name not in Row.model_fields and (value := getattr(row, name)) != column.default:
            worded = None if value is True else shown(column, value, sitting.view.tables)
            parts.append(Joined((column.label, worded), ": " if column.kind is Kind.GROUP else " "))
    return line(Joined(parts, " · ") or row.note, sitting.say)


def table_part(sitting: Sitting, section: Section) -> None:
    def rows() -> list[Row]:
        """The group's own come first, and what is retired comes last."""
        built_in = sitting.ruleset.load_tables().by_table()[section.name]
        table = sitting.view.tables.by_table()[section.name]
        return sorted(table.values(), key=lambda row: (row.retired, row.key in built_in))

    def draw(page: Sequence[Row]) -> None:
        for row in page:
            entry(sitting, f"{section.name}.{row.key}", row, summary(sitting, row))

    say = sitting.say
    with box("spread"):
        heading(say(section.label))
        button(say(_("Add a row")), partial(open_new_row, sitting, section.name), "primary")
    empty = _("This table is empty. Add its first row.")
    Listing(sitting, rows, draw, empty, lambda row: " ".join(row.spellings))


def switches_part(sitting: Sitting, section: Section) -> None:
    say, ruleset = sitting.say, sitting.ruleset

    def path_of(column: Column) -> str:
        return f"{section.name}.{column.name}"

    def topic(column: Column) -> str:
        return say(column.topic or _("More numbers"))

    def words(column: Column) -> str:
        question = question_of(ruleset, path_of(column))
        return say(Joined((column.name, column.label, column.hint, topic(column), question)))

    def draw_one(column: Column) -> None:
        path, tables = path_of(column), sitting.view.tables
        changed = layer_at(tables, ruleset.load_tables(), path) is Layer.HOUSE
        entry(
            sitting,
            path,
            column.label,
            line(question_of(ruleset, path) or column.hint, say, ""),
            line(shown(column, value_at(tables, path), tables), say, "rule-value"),
            line(default_of(ruleset, column, path), say) if changed else None,
            line(reason_for(ruleset, path), say),
        )

    def draw(page: Sequence[Column]) -> None:
        for title, group in groupby(page, topic):
            heading(title, 3)
            for column in group:
                draw_one(column)

    every = columns(section.model).values()
    topics = list(dict.fromkeys(map(topic, every)))
    ordered = sorted(every, key=lambda column: topics.index(topic(column)))
    heading(say(section.label))
    Listing(sitting, lambda: ordered, draw, "", words)
