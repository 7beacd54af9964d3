"""One section of the tables as a list: its rows, or its numbers and switches by topic."""

from functools import partial

from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulebook import Findable, Layer, Row
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.rulebook.tables.changes import value_at
from tischrunde.rulebook.tables.outline import (
    Column,
    Kind,
    Section,
    columns,
    format_value,
    sentence_of,
)
from tischrunde.rulebook.tables.own_articles import OwnArticle, opening
from tischrunde.web.kit import Node, box, button, heading, markdown_words, node
from tischrunde.web.rules.edits import layer_at
from tischrunde.web.rules.form import open_new_row, open_path
from tischrunde.web.rules.listing import Listing
from tischrunde.web.rules.origins import badge, default_of, line, question_of, reason_for
from tischrunde.web.session import PageSession


def entry_button(session: PageSession, path: str, title: Localizable, *lines: Node | None) -> None:
    """A card that opens the form for a row or a switch."""
    say, tables = session.say, session.view.tables
    value = value_at(tables, path)
    hidden = _("secret") if isinstance(value, OwnArticle | Trait) else _("unknown")
    head = node(
        "rule-head",
        node("rule-title", say(title)),
        node("rule-layer", say(_("retired"))) if isinstance(value, Row) and value.retired else None,
        node("rule-layer", say(hidden)) if path in tables.unknown_rows else None,
        badge(layer_at(tables, session.ruleset.load_tables(), path), say),
    )
    button(node("", head, *lines), partial(open_path, session, path), classes="rule-entry")


def summary(session: PageSession, row: Row) -> Node | None:
    """A line with those of the row's values that differ from the defaults."""
    if isinstance(row, OwnArticle):
        words = Name(markdown_words(row.text.de), markdown_words(row.text.en))
        return line(Joined((row.chapter, opening(words)), " · "), session.say)
    if sentence := sentence_of(row, session.view.tables):
        return line(sentence, session.say, "")
    parts: list[Localizable] = []
    for name, column in columns(type(row)).items():
        if name not in Findable.model_fields and (value := getattr(row, name)) != column.default:
            value_text = None if value is True else format_value(column, value, session.view.tables)
            separator = ": " if column.kind is Kind.GROUP else " "
            parts.append(Joined((column.label, value_text), separator))
    return line(Joined(parts, " · ") or row.note, session.say)


def table_part(session: PageSession, section: Section) -> None:
    def rows() -> list[Row]:
        """The table's rows: the group's own first, and retired ones last."""
        built_in = session.ruleset.load_tables().by_table()[section.name]
        table = session.view.tables.by_table()[section.name]
        return sorted(table.values(), key=lambda row: (row.retired, row.key in built_in))

    def draw(row: Row) -> None:
        entry_button(session, f"{section.name}.{row.key}", row, summary(session, row))

    say = session.say
    with box("spread"):
        heading(say(section.label))
        button(say(_("Add a row")), partial(open_new_row, session, section.name), "primary")
    empty = _("This table is empty. Add its first row.")
    Listing(session, rows, draw, empty, lambda row: " ".join(row.spellings))


def switches_part(session: PageSession, section: Section) -> None:
    say, ruleset = session.say, session.ruleset

    def path_of(column: Column) -> str:
        return f"{section.name}.{column.name}"

    def topic(column: Column) -> str:
        return say(column.topic or _("More numbers"))

    def words(column: Column) -> str:
        question = question_of(ruleset, path_of(column))
        return say(Joined((column.name, column.label, column.hint, topic(column), question)))

    def draw(column: Column) -> None:
        path, tables = path_of(column), session.view.tables
        changed = layer_at(tables, ruleset.load_tables(), path) is Layer.HOUSE
        entry_button(
            session,
            path,
            column.label,
            line(question_of(ruleset, path) or column.hint, say, ""),
            line(format_value(column, value_at(tables, path), tables), say, "rule-value"),
            line(default_of(ruleset, column, path), say) if changed else None,
            line(reason_for(ruleset, path), say),
        )

    every = columns(section.model).values()
    topics = list(dict.fromkeys(map(topic, every)))
    ordered = sorted(every, key=lambda column: topics.index(topic(column)))
    heading(say(section.label))
    Listing(session, lambda: ordered, draw, "", words, topic)
