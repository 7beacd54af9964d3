"""What an uploaded file would change, before it does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import shorten

from tischrunde.i18n import Joined, Language, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.files.names import shortened
from tischrunde.rulebook.tables.changes import Change, changes_between
from tischrunde.rulebook.tables.preview import previewed
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.web.kit import Dialog, box, button, text, toast
from tischrunde.web.lab import fields
from tischrunde.web.rules.updating import offer_update
from tischrunde.web.session import PageSession

MOST_SHOWN = 40


@dataclass(frozen=True)
class Outcome:
    tables: BaseTables
    notices: Sequence[Localizable] = ()


@dataclass(frozen=True, eq=False)
class Way:
    """One way to apply a file to the campaign's tables."""

    label: Localizable
    meaning: Localizable
    outcome: Callable[[BaseTables], Outcome]


def preview(session: PageSession, source: str, *ways: Way) -> None:
    say, basis = session.say, session.view.tables
    changes: tuple[Change, ...] = ()

    def draw() -> None:
        nonlocal basis, changes
        basis, changes, way = session.view.tables, (), chosen() if len(ways) > 1 else ways[0]
        with body.clear():
            try:
                outcome = way.outcome(basis)
            except Refusal as refusal:
                text(say(refusal), "card tone-bad").props("role=alert")
                text(say(_("Nothing has changed. Mend the file and upload it again.")), "muted")
            else:
                changes = changes_between(basis, outcome.tables, session.ruleset.load_tables())
                text(say(Joined((way.meaning, *outcome.notices), " ")), "muted")
                _list(changes, outcome.tables, say)
        confirm.enable(bool(changes))

    def apply() -> None:
        if session.view.tables != basis:
            toast(say(_("The rules have changed meanwhile. Check the preview again.")), bad=True)
            draw()
        elif dialog.is_open and session.send(ChangeRules(changes)):
            dialog.close()
            toast(say(_("The new rules hold from now on.")))
            offer_update(session, changes)

    with Dialog(shortened(source), say) as dialog:
        if len(ways) > 1:
            labels = {way: way.label for way in ways}
            chosen = fields.chips(say, _("House rules"), labels, ways[0], draw)
        body = box("stack").style("overflow-wrap: anywhere")
    with dialog.footer:
        button(say(_("Cancel")), dialog.close)
        confirm = button(say(_("Apply the changes")), apply, "primary").default()
    draw()


def _list(changes: tuple[Change, ...], tables: BaseTables, say: Language) -> None:
    if not changes:
        text(say(_("The file agrees with the present rules. Nothing changes.")))
        return
    text(say(_("Changes: {count}", count=len(changes))), "eyebrow")
    with box("card stack").style("gap: 6px"):
        for line in previewed(changes[:MOST_SHOWN], tables):
            worded = (say(value) for value in (line.before, line.after) if value is not None)
            values = (shorten(value, 300, placeholder="…") for value in worded)
            with box("cluster").style("justify-content: space-between; row-gap: 0"):
                text(say(line.what))
                text(" → ".join(values), "tone-critical")
    if len(changes) > MOST_SHOWN:
        text(say(_("Further changes: {count}", count=len(changes) - MOST_SHOWN)), "muted")
