"""The offer to give figures at the table the values of changed rules."""

from collections.abc import Iterator, Sequence
from functools import partial

from tischrunde.engine import Figure, World
from tischrunde.i18n import _
from tischrunde.rulebook.tables.changes import (
    Change,
    ChangeDescription,
    describe_changes,
    json_at,
    summarize_changes,
)
from tischrunde.tabletop.figures.templates import outdated
from tischrunde.web.form import Form
from tischrunde.web.kit import Panel, box, button, text, toast
from tischrunde.web.session import PageSession

MAX_LISTED = 6


def offer_update(session: PageSession, changes: Sequence[Change]) -> None:
    """Offer to update the figures that these changes have left with old values, if any."""
    paths, former = {change.path for change in changes}, session.view.former_values
    if figures := [f for f in _outdated(session) if not paths.isdisjoint(former[f.id])]:
        _open(session, figures)


def update_notice(session: PageSession) -> None:
    """Draw a reminder for as long as some figures have old values."""
    say = session.say

    def draw(figures: list[Figure]) -> None:
        names = summarize_changes(figures[:MAX_LISTED], len(figures))
        with box("card spread"):
            text(say(_("Still with the values of earlier rules: {names}", names=names)), "grow")
            button(say(_("Update …")), partial(_open, session, figures))

    def refresh() -> None:
        figures = _outdated(session)
        notice.show(figures or None)
        notice.set_visibility(bool(figures))

    notice = Panel(draw)
    session.watch(refresh)


def _outdated(session: PageSession) -> list[Figure]:
    return outdated(session.ruleset.template, session.view)


def _open(session: PageSession, figures: Sequence[Figure]) -> None:
    form = Form(session, _("Update the figures too?"))
    lines = list(dict.fromkeys(map(session.say, _differences(session.view, figures))))
    with form.dialog:
        text(session.say(summarize_changes(lines[:MAX_LISTED], len(lines))))
    names = {figure.id: figure.name for figure in figures}
    chosen = form.some_of(_("These still have the earlier values"), names, names)
    form.note(_("They keep their wounds, and what you have changed about each."))
    with form.dialog.footer:
        button(session.say(_("Leave them")), form.dialog.close)
    form.submit(
        _("Update"),
        lambda: session.ruleset.update_figures(chosen()),
        then=lambda: toast(session.say(_("Updated. This can be taken back."))),
    )


def _differences(view: World, figures: Sequence[Figure]) -> Iterator[ChangeDescription]:
    for figure in figures:
        former = view.former_values.get(figure.id, {})
        changes = [Change(path, old, json_at(view.tables, path)) for path, old in former.items()]
        yield from describe_changes(
            [c for c in changes if not c.path.endswith(".retired")], view.tables
        )
