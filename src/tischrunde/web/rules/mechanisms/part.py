"""The editor's one part for traits, conditions and manoeuvres."""

from functools import partial

from tischrunde.i18n import Joined, _
from tischrunde.rulebook import BaseTables, Row
from tischrunde.rulebook.mechanisms.examples import examples_of
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.rulebook.tables.changes import summarize_changes
from tischrunde.rulebook.tables.outline import Section, sections
from tischrunde.web.kit import Node, box, button, heading
from tischrunde.web.rules.form import open_new_row
from tischrunde.web.rules.listing import Listing
from tischrunde.web.rules.mechanisms.examples import open_examples
from tischrunde.web.rules.mechanisms.layouts import layout_of
from tischrunde.web.rules.origins import line
from tischrunde.web.rules.sections import entry_button, summary
from tischrunde.web.session import PageSession

MECHANISMS = _("Mechanisms")
MAX_BEARERS = 8


def mechanism_sections(built_in: BaseTables) -> list[Section]:
    """The three tables, and the materials where only traits have a use for them."""
    every = sections(type(built_in))
    own = [section for section in every.values() if layout_of(section.model)]
    return [*own, every["materials"]] if own and not built_in.by_table()["materials"] else own


def mechanisms_part(session: PageSession) -> None:
    say, listed = session.say, mechanism_sections(session.ruleset.load_tables())

    def rows() -> list[tuple[Section, Row]]:
        tables = session.view.tables.by_table()
        return [
            (section, row)
            for section in listed
            for row in sorted(tables[section.name].values(), key=lambda row: row.retired)
        ]

    def bearers(section: Section, row: Row) -> Node | None:
        if not isinstance(row, Trait) or row.everyone:
            return None
        users = session.view.tables.users_of(section.name, row.key)
        named = summarize_changes(users[:MAX_BEARERS], len(users))
        return line(_("Used by: {users}", users=named) if users else _("No row has it yet."), say)

    def draw(item: tuple[Section, Row]) -> None:
        path = f"{item[0].name}.{item[1].key}"
        entry_button(session, path, item[1], summary(session, item[1]), bearers(*item))

    with box("cluster rule-top"):
        heading(say(MECHANISMS))
        if examples := examples_of(session.ruleset.package):
            button(say(_("Start from an example")), partial(open_examples, session, examples))
    with box("cluster"):
        for section in listed:
            if layout := layout_of(section.model):
                button(say(layout[1]), partial(open_new_row, session, section.name), "primary")
    empty = _(
        "Add rules of your own here. A trait gives a weapon, a creature or everyone an effect, "
        "a condition brings traits for a while, and a manoeuvre is a new action."
    )
    Listing(
        session,
        rows,
        draw,
        empty,
        lambda item: say(Joined(item[1].spellings, " ")),
        lambda item: say(item[0].label),
    )
