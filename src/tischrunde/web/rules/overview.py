"""The lists of the group's current house rules and of past rule changes."""

from collections.abc import Sequence
from functools import partial

from tischrunde.campaign.history.rule_changes import rule_changes
from tischrunde.i18n import Joined, _
from tischrunde.rulebook.tables.changes import (
    Change,
    changes_between,
    describe_changes,
    reverting_changes,
    value_at,
)
from tischrunde.rulebook.tables.outline import columns, sections
from tischrunde.web.kit import StaticHtml, box, button, heading, node
from tischrunde.web.lab.comparison import BUILT_IN, CAMPAIGN, Variant
from tischrunde.web.lab.dialogs import open_comparison
from tischrunde.web.rules.edits import has_path
from tischrunde.web.rules.form import send_changes, send_reset
from tischrunde.web.rules.listing import Listing
from tischrunde.web.rules.origins import line
from tischrunde.web.rules.preview import change_line, change_lines
from tischrunde.web.rules.sections import entry_button, summary
from tischrunde.web.rules.updating import update_notice
from tischrunde.web.session import PageSession

MAX_LINES = 8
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

    def draw(item: Changed) -> None:
        path, changes = item
        tables, (name, key) = session.view.tables, path.split(".")
        section, value = sections(type(tables))[name], value_at(tables, path)
        fields = columns(section.model)
        title = Joined((section.label, value), ": ") if section.is_table else fields[key].label
        if not has_path(built_in, path):
            entry_button(session, path, title, summary(session, value))
            return
        names = (change.path.split(".")[-1] for change in changes)
        labels = (fields[n].label if section.is_table and n != "retired" else "" for n in names)
        pairs = zip(labels, describe_changes(changes, tables), strict=True)
        lines = (change_line(label, change.before, change.after, say) for label, change in pairs)
        with box("spread"):
            entry_button(session, path, title, *lines)
            button(say(_("Reset")), partial(send_reset, session, path))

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
        send_changes(session, reverting_changes(session.view.tables, changes))

    def draw(commit: tuple[int, tuple[Change, ...]]) -> None:
        changes = commit[1]
        lines = change_lines(describe_changes(changes[:MAX_LINES], session.view.tables), say)
        unshown = len(changes) - MAX_LINES
        more = _("… and {count} more", count=unshown) if unshown > 0 else None
        with box("card spread rule-change"):
            StaticHtml(node("grow", *lines, line(more, say)))
            button(say(_("Revert")), partial(session.attempt, revert, changes))

    heading(say(_("Past changes")))
    empty = _("No rule has changed yet. Each change will be listed here, and can be reverted.")
    Listing(session, lambda: rule_changes(session.campaign), draw, empty)
