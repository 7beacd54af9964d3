"""What the group has changed: its house rules as they stand, and how they came about."""

from collections.abc import Sequence
from functools import partial

from tischrunde.campaign.history.rule_changes import rule_changes
from tischrunde.i18n import Joined, _
from tischrunde.rulebook.tables.changes import Change, changes_between, reverted, told, value_at
from tischrunde.rulebook.tables.outline import columns, sections
from tischrunde.web.kit import StaticHtml, box, button, heading, node
from tischrunde.web.lab.comparing import BUILT_IN, CAMPAIGN, Variant
from tischrunde.web.lab.dialogs import open_comparison
from tischrunde.web.rules.edits import holds
from tischrunde.web.rules.form import send_changes, send_reset
from tischrunde.web.rules.listing import Listing
from tischrunde.web.rules.origins import line
from tischrunde.web.rules.preview import shift, shifts
from tischrunde.web.rules.sections import entry, summary
from tischrunde.web.rules.updating import update_notice
from tischrunde.web.session import PageSession

MOST_LINES = 8
Changed = tuple[str, list[Change]]
"""The path of a row or a switch, and how it differs from the built-in one."""


def overview_part(session: PageSession) -> None:
    say, built_in = session.say, session.ruleset.load_tables()

    def changed() -> list[Changed]:
        found: dict[str, list[Change]] = {}
        for change in changes_between(built_in, session.view.tables):
            found.setdefault(".".join(change.path.split(".")[:2]), []).append(change)
        compare.set_visibility(bool(found))
        return list(found.items())

    def draw_one(path: str, changes: list[Change]) -> None:
        tables, (name, key) = session.view.tables, path.split(".")
        section, value = sections(type(tables))[name], value_at(tables, path)
        fields = columns(section.model)
        title = Joined((section.label, value), ": ") if section.is_table else fields[key].label
        if not holds(built_in, path):
            entry(session, path, title, summary(session, value))
            return
        names = (change.path.split(".")[-1] for change in changes)
        labels = (fields[n].label if section.is_table and n != "retired" else "" for n in names)
        lines = zip(labels, told(changes, tables), strict=True)
        with box("spread"):
            entry(session, path, title, *(shift(w, t.before, t.after, say) for w, t in lines))
            button(say(_("Reset")), partial(send_reset, session, path))

    def draw(page: Sequence[Changed]) -> None:
        for path, changes in page:
            draw_one(path, changes)

    with box("cluster rule-top"):
        heading(say(_("Your house rules")))
        compare = button(
            say(_("Compare with the built-in rules")),
            lambda: open_comparison(
                session, Variant(BUILT_IN, built_in), Variant(CAMPAIGN, session.view.tables)
            ),
        )
    empty = _(
        "You play by the rule text and our rulings. To make a house rule, choose a table, "
        "then tap a row to change it, or add one of your own."
    )
    update_notice(session)
    Listing(session, changed, draw, empty)


def history_part(session: PageSession) -> None:
    say = session.say

    def revert(changes: Sequence[Change]) -> None:
        send_changes(session, reverted(session.view.tables, changes))

    def draw(page: Sequence[tuple[int, tuple[Change, ...]]]) -> None:
        for _commit, changes in page:
            lines = shifts(told(changes[:MOST_LINES], session.view.tables), say)
            unshown = len(changes) - MOST_LINES
            more = _("… and {count} more", count=unshown) if unshown > 0 else None
            with box("card spread rule-change"):
                StaticHtml(node("grow", *lines, line(more, say)))
                button(say(_("Revert")), partial(session.attempt, revert, changes))

    heading(say(_("Past changes")))
    empty = _("No rule has changed yet. Each change will be listed here, and can be reverted.")
    Listing(session, lambda: rule_changes(session.campaign), draw, empty)
