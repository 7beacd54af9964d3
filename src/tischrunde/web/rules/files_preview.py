"""The dialog that shows what an uploaded rules file would change, and applies it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import shorten

from tischrunde.i18n import Language, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.files.names import truncate
from tischrunde.rulebook.tables.changes import Change, changes_between
from tischrunde.rulebook.tables.preview import preview_changes
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.web.kit import Dialog, box, button, text, toast
from tischrunde.web.lab import fields
from tischrunde.web.rules.updating import offer_update
from tischrunde.web.session import PageSession

MAX_SHOWN = 40


@dataclass(frozen=True, eq=False)
class ImportMode:
    """One way to apply a file to the campaign's tables."""

    label: Localizable
    description: Localizable
    outcome: Callable[[BaseTables], BaseTables]


def open_preview(session: PageSession, source: str, *modes: ImportMode) -> None:
    say, basis = session.say, session.view.tables
    changes: tuple[Change, ...] = ()

    def draw() -> None:
        nonlocal basis, changes
        basis, changes, mode = session.view.tables, (), chosen() if len(modes) > 1 else modes[0]
        with body.clear():
            try:
                outcome = mode.outcome(basis)
            except Refusal as refusal:
                text(say(refusal), "card tone-bad").props("role=alert")
                text(say(_("Nothing has changed. Mend the file and upload it again.")), "muted")
            else:
                changes = changes_between(basis, outcome, session.ruleset.load_tables())
                text(say(mode.description), "muted")
                _draw_outcome(changes, outcome, say)
        confirm.enable(bool(changes))

    def apply() -> None:
        apply_previewed(session, dialog, basis, changes, draw)

    with Dialog(truncate(source), say) as dialog:
        if len(modes) > 1:
            labels = {mode: mode.label for mode in modes}
            chosen = fields.chips(say, _("House rules"), labels, modes[0], draw)
        body = box("stack").style("overflow-wrap: anywhere")
    with dialog.footer:
        button(say(_("Cancel")), dialog.close)
        confirm = button(say(_("Apply the changes")), apply, "primary").default()
    draw()


def apply_previewed(
    session: PageSession,
    dialog: Dialog,
    basis: BaseTables,
    changes: tuple[Change, ...],
    preview_again: Callable[[], object],
) -> bool:
    """Make the changes, unless the rules are no longer the `basis` that they were shown for."""
    say = session.say
    if session.view.tables != basis:
        toast(say(_("The rules have changed meanwhile. Check the preview again.")), bad=True)
        preview_again()
    elif dialog.is_open and session.send(ChangeRules(changes)):
        dialog.close()
        toast(say(_("The new rules hold from now on.")))
        offer_update(session, changes)
        return True
    return False


def _draw_outcome(changes: tuple[Change, ...], tables: BaseTables, say: Language) -> None:
    if not changes:
        text(say(_("The file agrees with the present rules. Nothing changes.")))
        return
    text(say(_("Changes: {count}", count=len(changes))), "eyebrow")
    draw_changes(changes, tables, say)


def draw_changes(changes: Sequence[Change], tables: BaseTables, say: Language) -> None:
    """`tables` are those after the changes."""
    with box("card stack").style("gap: 6px"):
        for line in preview_changes(changes[:MAX_SHOWN], tables):
            texts = (say(value) for value in (line.before, line.after) if value is not None)
            values = texts if line.whole else (shorten(t, 300, placeholder="…") for t in texts)
            with box("cluster").style("justify-content: space-between; row-gap: 0"):
                text(say(line.what))
                text(" → ".join(values), "tone-critical")
    if len(changes) > MAX_SHOWN:
        text(say(_("Further changes: {count}", count=len(changes) - MAX_SHOWN)), "muted")
