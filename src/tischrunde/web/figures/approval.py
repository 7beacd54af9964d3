"""New characters waiting for the game master, shown on every tab."""

from functools import partial

from tischrunde.engine import FigureId
from tischrunde.tabletop.figures import Approve, RemoveFigure
from tischrunde.web.figures.choice import STYLE
from tischrunde.web.kit import Dialog, Panel, Still, button, node, stylesheet, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, _


def approvals(sitting: Sitting) -> None:
    say = sitting.say

    def draw(waiting: tuple[FigureId, str, int]) -> None:
        figure, name, others = waiting
        if sitting.seat.is_game_master:
            more = _("(waiting in all: {count})", count=others + 1) if others else None
            text(say(Joined((_("{name} would like to join", name=name), more), " ")))
            button(say(_("Review")), partial(_review, sitting, figure), "primary")
        else:
            text(say(_("{name} is waiting for the game master’s approval", name=name)))

    def refresh() -> None:
        plays = sitting.seat.viewer.plays
        waiting = [f for f in sitting.view.figures.values() if not f.approved and plays(f.id)]
        strip.show((waiting[0].id, say(waiting[0]), len(waiting) - 1) if waiting else None)

    stylesheet(STYLE)
    strip = Panel(draw, "approvals")
    strip.props["aria-live"] = "polite"
    sitting.on_change(refresh)
    refresh()


def _review(sitting: Sitting, figure_id: FigureId) -> None:
    say, figure = sitting.say, sitting.view.figures[figure_id]
    rows = list(sitting.ruleset.sheet_rows(sitting.view.tables, figure))
    if [say(f).casefold() for f in sitting.view.figures.values()].count(say(figure).casefold()) > 1:
        twin = _("Another figure has this name. Rename one under “Figures”.")
        rows.append((_("Warning"), twin))
    cells = []
    below_title = (row for row in rows if row[0] != _("Name"))
    for label, value in sorted(below_title, key=lambda row: row[0] != _("Warning")):
        tone = "tone-bad" if label == _("Warning") else ""
        cells += [node("muted", say(label)), node(tone, say(value))]
    with Dialog(say(figure), say) as dialog:
        Still(node("review", *cells))

    def decide(command: Approve | RemoveFigure) -> None:
        if dialog.is_open:
            sitting.send(command, then=dialog.close)

    with dialog.footer:
        remove = partial(decide, RemoveFigure(figure_id))
        button(say(_("Remove from the table")), remove, classes="tone-bad")
        button(say(_("Approve")), partial(decide, Approve(figure_id)), "primary")
