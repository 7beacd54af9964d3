"""The offer to give figures at the table the values of changed rules."""

from collections.abc import Iterator, Sequence
from functools import partial

from tischrunde.engine import Figure, World
from tischrunde.rulebook.changes import Change, Told, in_short, json_at, told
from tischrunde.tabletop.templates import outdated
from tischrunde.web.form import Form
from tischrunde.web.kit import Panel, box, button, text, toast
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _

MOST_TOLD = 6


def offer_update(sitting: Sitting, changes: Sequence[Change]) -> None:
    """After these changes. It stays silent unless they have left a figure behind."""
    paths, former = {change.path for change in changes}, sitting.view.former_values
    if figures := [f for f in _outdated(sitting) if not paths.isdisjoint(former[f.id])]:
        _open(sitting, figures)


def update_notice(sitting: Sitting) -> None:
    """For whoever has put the offer off."""
    say = sitting.say

    def draw(figures: list[Figure]) -> None:
        names = in_short(figures[:MOST_TOLD], len(figures))
        with box("card spread"):
            text(say(_("Still with the values of earlier rules: {names}", names=names)), "grow")
            button(say(_("Update …")), partial(_open, sitting, figures))

    def refresh() -> None:
        figures = _outdated(sitting)
        notice.show(figures or None)
        notice.set_visibility(bool(figures))

    notice = Panel(draw)
    sitting.on_change(refresh)
    refresh()


def _outdated(sitting: Sitting) -> list[Figure]:
    return outdated(sitting.ruleset.template, sitting.view)


def _open(sitting: Sitting, figures: Sequence[Figure]) -> None:
    form = Form(sitting, _("Update the figures too?"))
    lines = list(dict.fromkeys(map(sitting.say, _differences(sitting.view, figures))))
    with form.dialog:
        text(sitting.say(in_short(lines[:MOST_TOLD], len(lines))))
    names = {figure.id: figure.name for figure in figures}
    chosen = form.some_of(_("These still have the earlier values"), names, names)
    form.note(_("They keep their wounds, and what you have changed about each."))
    with form.dialog.footer:
        button(sitting.say(_("Leave them")), form.dialog.close)
    form.submit(
        _("Update"),
        lambda: sitting.ruleset.update_figures(chosen()),
        then=lambda: toast(sitting.say(_("Updated. This can be taken back."))),
    )


def _differences(view: World, figures: Sequence[Figure]) -> Iterator[Told]:
    for figure in figures:
        former = view.former_values.get(figure.id, {})
        changes = [Change(path, old, json_at(view.tables, path)) for path, old in former.items()]
        yield from told([c for c in changes if not c.path.endswith(".retired")], view.tables)
