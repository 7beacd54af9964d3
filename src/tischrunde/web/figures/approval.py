"""New characters waiting for the game master, shown on every tab."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tischrunde.engine import Figure, FigureId
from tischrunde.i18n import Joined, _
from tischrunde.tabletop.figures.review import TurnDown
from tischrunde.tabletop.figures.roster import Approve, RemoveFigure, waiting_with
from tischrunde.web.figures.choice import STYLE, open_builder
from tischrunde.web.form import Form
from tischrunde.web.kit import Dialog, Node, Panel, StaticHtml, button, node, stylesheet, text
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class Waiting:
    figure: FigureId
    name: str
    turned_down: str | None
    count: int


def approval_banner(session: PageSession) -> None:
    say, game_master = session.say, session.seat.is_game_master

    def draw(first: Waiting) -> None:
        if game_master:
            more = _("(waiting in all: {count})", count=first.count) if first.count > 1 else None
            text(say(Joined((_("{name} would like to join", name=first.name), more), " ")))
            button(say(_("Review")), partial(open_review, session, first.figure), "primary")
        elif first.turned_down is None:
            text(say(_("{name} is waiting for the game master’s approval", name=first.name)))
        else:
            back = _("{name} goes back to the builder", name=first.name)
            text(say(Joined((back, first.turned_down), ": ")))
            button(say(_("Rework")), partial(open_builder, session, first.figure), "primary")

    def refresh() -> None:
        plays, figures = session.seat.viewer.plays, session.view.figures.values()
        new = [f for f in figures if not f.approved and not f.master and plays(f.id)]
        pending = [figure for figure in new if figure.turned_down is None]
        returned = [figure for figure in new if figure.turned_down is not None]
        shown = pending if game_master else returned or pending
        first = next(iter(shown), None)
        strip.show(Waiting(first.id, say(first), first.turned_down, len(shown)) if first else None)

    stylesheet(STYLE)
    strip = Panel(draw, "approvals")
    strip.props["aria-live"] = "polite"
    session.watch(refresh)


def open_review(session: PageSession, figure_id: FigureId) -> None:
    """Open the review dialog. It stays current, as the player can still change the character."""
    say = session.say

    def refresh() -> None:
        view = session.view
        if figure_id not in view.figures or view.figures[figure_id].approved:
            dialog.close()
            return
        figures = (view.figures[key] for key in waiting_with(view, figure_id))
        sheet.show(node("review", *(cell for one in figures for cell in _cells(session, one))))

    def decide(command: Approve | RemoveFigure) -> None:
        if dialog.is_open:
            session.send(command, then=dialog.close)

    def turn_down() -> None:
        dialog.close()
        form = Form(session, _("Turn down {name}", name=name))
        reason = form.text(_("What should be changed?"), long=True)
        form.note(_("The character stays with its player, who can rework it and bring it again."))
        form.submit(_("Send it back"), lambda: TurnDown(figure_id, reason()))

    name = session.view.figures[figure_id].name
    with Dialog(say(name), say) as dialog:
        sheet = StaticHtml(node("review"))
        session.on_change(refresh)
    with dialog.footer:
        if session.campaign.seats.playing(figure_id):
            button(say(_("Turn down")), turn_down, classes="tone-bad")
        else:
            remove = partial(decide, RemoveFigure(figure_id))
            button(say(_("Remove from the table")), remove, classes="tone-bad")
        button(say(_("Approve")), partial(decide, Approve(figure_id)), "primary")
    refresh()


def _cells(session: PageSession, figure: Figure) -> Iterator[Node]:
    """Labels and values, the warnings first."""
    say = session.say
    rows = list(session.ruleset.sheet_rows(session.view.tables, figure))
    if [say(f).casefold() for f in session.view.figures.values()].count(say(figure).casefold()) > 1:
        duplicate = _("Another figure has this name. Rename one under “Figures”.")
        rows.append((_("Warning"), duplicate))
    if figure.master:
        yield node("heading review-companion", say(_("Companion: {name}", name=figure)))
    below_title = (row for row in rows if row[0] != _("Name"))
    for label, value in sorted(below_title, key=lambda row: row[0] != _("Warning")):
        yield node("muted", say(label))
        yield node("tone-bad" if label == _("Warning") else "", say(value))
