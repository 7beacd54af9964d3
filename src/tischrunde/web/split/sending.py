"""The dialog in which the game master sends figures to another scene."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from tischrunde.engine import PARTY, Figure, FigureId, SceneId, World
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.web.form import Form
from tischrunde.web.scenes.forms import DEFAULT_SIZE
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def sending_tools(figure: Figure) -> Iterator[Tool]:
    if figure.approved:
        yield Tool(_("Send to …"), "directions_walk", partial(open_sending, figure_id=figure.id))


def open_sending(session: PageSession, figure_id: FigureId) -> None:
    if figure := session.view.figures.get(figure_id):
        form = Form(session, _("Send to …"))
        SendingFields(session, form, figure.scene, [figure.id]).submit(_("Send them"))


class SendingFields:
    """Who goes and where to. A scene that is not there yet is made on the spot."""

    def __init__(
        self,
        session: PageSession,
        form: Form,
        origin: SceneId | None,
        chosen: Collection[FigureId],
        *,
        new_name: Name | None = None,
    ) -> None:
        """With `new_name` a new scene is proposed, to which the spotlight follows."""
        self._session, self._form, self._new_name = session, form, new_name
        self._made: SceneId | None = None
        view = session.view
        self._who = form.some_of(_("Who goes?"), _candidates(view, origin, chosen), chosen)
        places: dict[SceneId | None, Localizable] = {
            key: scene.name for key, scene in view.scenes.items() if key != origin
        }
        in_play = (key for key in view.scenes_in_play if key and key != origin)
        proposed = None if new_name else next(in_play, next(iter(places), None))
        self._where = form.one_of(_("Where to"), places | {None: _("New scene")}, proposed)
        board = view.scenes[origin].board if origin else None
        self._size = (board.width, board.height) if board else DEFAULT_SIZE
        with form.group() as self._new_fields:
            self._name = form.text(_("Name"), session.say(new_name or ""))
            self._has_map = form.switch(_("With a map"), board is not None)
        self._wants_spotlight: Callable[[], bool] = lambda: False
        with form.group() as self._spotlight_field:
            if not view.fight:
                label = _("The spotlight goes with them")
                self._wants_spotlight = form.switch(label, new_name is not None)
        form.note(self._consequence)

    def submit(self, label: Localizable) -> None:
        self._form.submit(label, self._command)

    def _party_goes(self) -> bool:
        return any(self._session.view.figure(key).side == PARTY for key in self._who())

    def _may_take_spotlight(self) -> bool:
        view, scene = self._session.view, self._where()
        staying = [f for f in view.party_with() if {f.id, f.master}.isdisjoint(self._who())]
        in_play = self._party_goes() or scene in view.apart
        return bool(staying) and in_play and scene != view.shown and not view.fight

    def _consequence(self) -> Localizable:
        self._new_fields.set_visibility(self._where() is None)
        self._spotlight_field.set_visibility(self._may_take_spotlight())
        if self._party_goes():
            return _("Companions go too. Each player sees only the scene where their figure is.")
        return _("The players do not learn where they go.")

    def _command(self) -> SendFigures:
        if not self._who():
            raise Refusal("nobody", "Choose at least one figure.")
        spotlight = self._may_take_spotlight() and self._wants_spotlight()
        return SendFigures(self._who(), self._where() or self._new_scene(), spotlight)

    def _new_scene(self) -> SceneId:
        """Make the scene. If the sending is refused, a second try takes the same one."""
        session, typed, proposed = self._session, self._name(), self._new_name
        name = proposed if proposed and session.say(proposed) == typed else Name(typed, typed)
        size = self._size if self._has_map() else None
        made = self._made if self._made in session.view.scenes else None
        making = PrepareScene(name, size=size, scene=made, shop_open=False)
        session.campaign.submit(session.seat.id, making)
        self._made = made or list(session.campaign.view(session.seat.id).scenes)[-1]
        return self._made


def _candidates(
    view: World, origin: SceneId | None, chosen: Collection[FigureId]
) -> dict[FigureId, Name]:
    """Those in the scene, the party first. A companion is left out, as it goes with its master."""
    there = {f.id: f for f in view.figures.values() if f.scene == origin and f.approved}
    listed = (f for f in there.values() if f.id in chosen or f.master not in there)
    return {f.id: f.name for f in sorted(listed, key=lambda f: f.side != PARTY)}
