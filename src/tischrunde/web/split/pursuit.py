"""Following those who have fled off the map, or bringing them back."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import PARTY, Figure, FigureId, World
from tischrunde.i18n import Name, _
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.web.form import Form
from tischrunde.web.kit import button
from tischrunde.web.session import PageSession
from tischrunde.web.split.sending import SendingFields
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.tools import Tool

PURSUIT = Name("Verfolgung", "Pursuit")


def fugitives(view: World) -> list[Figure]:
    """Those in the spotlight who have left its map."""
    if not view.has_map:
        return []
    gone = (f for f in view.figures.values() if f.scene == view.shown and f.at is None)
    return [figure for figure in gone if figure.up and not view.rider_of(figure.id)]


def return_tools(view: World, figure: Figure) -> Iterator[Tool]:
    if figure.scene and figure in fugitives(view):
        back = SendFigures((figure.id,), figure.scene)
        yield Tool.sending(_("Back onto the map"), "undo", back)


class Pursuit:
    """The game master's button for those who have fled. It stays until something is decided."""

    def __init__(self, selection: MapSelection) -> None:
        self._selection = selection
        self._let_go: set[FigureId] = set()

    def tools(self) -> Iterator[Tool]:
        fled = fugitives(self._selection.session.view)
        self._let_go &= {figure.id for figure in fled}
        if fresh := [figure for figure in fled if figure.id not in self._let_go]:
            label = (
                _("Follow {name}", name=fresh[0]) if len(fresh) == 1 else _("Follow the fleeing")
            )
            yield Tool(label, "directions_run", partial(self._open, fresh))

    def _open(self, fled: list[Figure], session: PageSession) -> None:
        view, say, ids = session.view, session.say, tuple(figure.id for figure in fled)
        # In a running fight, the game master says who breaks away from it.
        chasing = not view.fight and any(figure.side != PARTY for figure in fled)
        party = (f.id for f in view.party_with() if f.up and not f.master) if chasing else ()
        form = Form(session, PURSUIT)
        fields = SendingFields(session, form, view.shown, [*ids, *party], new_name=PURSUIT)
        back = partial(session.send, SendFigures(ids, view.shown or ""), then=form.dialog.close)
        with form.dialog.footer:
            button(say(_("Let them go")), partial(form.dialog.close_and, self._forget, ids))
            button(say(_("Back onto the map")), back)
        fields.submit(_("Follow"))

    def _forget(self, figures: tuple[FigureId, ...]) -> None:
        self._let_go.update(figures)
        self._selection.clear_aim()
