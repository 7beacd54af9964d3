"""The Figures tab: the list of a seat's figures, beside the sheet of the selected one."""

from dataclasses import dataclass
from functools import partial

from nicegui.element import Element

from tischrunde.engine import Figure, FigureId, World
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.web.figures.choice import STYLE, open_builder, open_character_choice
from tischrunde.web.figures.details import FigureDetails
from tischrunde.web.figures.files import upload_button
from tischrunde.web.kit import Keyed, Node, Panel, StaticHtml, box, button, node, stylesheet
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.bestiary import ADD_CREATURES


@dataclass(frozen=True)
class Row:
    """A line of the list: a figure to choose, or without one a heading or a hint."""

    content: Node
    figure: FigureId | None = None
    chosen: bool = False


def whereabouts(view: World, figure: Figure) -> Localizable:
    """Why the players do not see it. Empty for a figure in plain sight."""
    scene = view.scenes.get(figure.scene or "") if figure.scene != view.shown else None
    return Joined(
        (
            _("Scene: {name}", name=scene.name) if scene else None,
            _("Hidden") if figure.hidden else None,
            _("In the fog") if view.fogged(figure) else None,
        ),
        " · ",
    )


class FiguresTab:
    def __init__(self, session: PageSession) -> None:
        stylesheet(STYLE)
        self._session = session
        self._chosen: FigureId | None = None
        self._known = {figure.id for figure in self._figures()}
        say, game_master = session.say, session.seat.is_game_master
        with box("figures"), box("figures-all" if game_master else "figures-own"):
            self._list = Keyed(self._draw_row, "figures-list")
            with box("figures-adding"):
                if game_master:
                    if screens_of(session).builder:
                        button(say(_("New character")), partial(open_builder, session))
                    if screens_of(session).bestiary:
                        button(say(ADD_CREATURES.label), partial(ADD_CREATURES.open, session))
                    upload_button(session)
                else:
                    button(say(_("Another character")), partial(open_character_choice, session))
            self._details: Panel[FigureId] = Panel(partial(FigureDetails, session), "folder stack")
            session.watch(self._refresh)

    def _figures(self) -> list[Figure]:
        plays = self._session.seat.viewer.plays
        return [figure for figure in self._session.view.figures.values() if plays(figure.id)]

    def _refresh(self) -> None:
        figures = self._figures()
        ids = [figure.id for figure in figures]
        arrived = [key for key in ids if key not in self._known]
        # The game master keeps the open sheet when a player brings a character.
        if arrived and not self._session.seat.is_game_master:
            self._session.selection.pick(arrived[0])
        self._chosen = self._session.selection.choose_among(ids)
        self._known = set(ids)
        self._list.show(self._rows(figures))
        self._details.show(self._chosen)

    def _rows(self, figures: list[Figure]) -> dict[tuple[str, str], Row]:
        session, say = self._session, self._session.say
        if not session.seat.is_game_master:
            if not figures:
                hint = say(_("You play nobody at the moment. Take or build a character."))
                return {("hint", ""): Row(node("muted figures-note", hint))}
            return {("figure", f.id): self._row(f) for f in figures if len(figures) > 1}
        rows, shown = {}, session.view.shown
        figures = sorted(figures, key=lambda f: (f.scene != shown, f.scene or ""))
        for side, name in session.view.sides.items():
            rows["side", side] = Row(node("eyebrow figures-note", say(name), tag="h2"))
            members = {("figure", f.id): self._row(f) for f in figures if f.side == side}
            hint = say(_("Nobody yet. Add someone with the buttons below."))
            rows |= members or {("hint", side): Row(node("muted figures-note", hint))}
        return rows

    def _row(self, figure: Figure) -> Row:
        say, card = self._session.say, self._session.ruleset.card(self._session.view, figure.id)
        where = say(whereabouts(self._session.view, figure))
        content = node(
            "figure-face",
            node("heading", say(figure)),
            node("muted", say(card.health)),
            node("muted figure-where", where) if where else None,
        )
        return Row(content, figure.id, figure.id == self._chosen)

    def _draw_row(self, row: Row) -> Element:
        if row.figure is None:
            return StaticHtml(row.content)
        return button(row.content, partial(self._choose, row.figure), pressed=row.chosen)

    def _choose(self, figure: FigureId) -> None:
        self._session.selection.pick(figure)
        self._refresh()
