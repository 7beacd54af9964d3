"""The game master's list of scenes on the Table tab."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tischrunde.engine import Scene, SceneId
from tischrunde.i18n import _
from tischrunde.tabletop.map.scenes import SetShop, ShowScene
from tischrunde.web.kit import Button, Keyed, box, button, node, text
from tischrunde.web.people.adding import add_people
from tischrunde.web.scenes import forms
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def scene_tools(session: PageSession, scene: Scene) -> Iterator[Tool]:
    """The side panel's buttons for a scene, which need not be the one that is shown."""
    if scene.id != session.view.shown:
        show = ShowScene(scene.id)
        yield Tool(_("Show to everyone"), "visibility", lambda session: session.send(show))
        yield Tool(_("Add people"), "person_add", partial(add_people, scene=scene.id))
    yield Tool(_("Edit the scene"), "edit", partial(forms.edit_scene, old=scene))
    if screens_of(session).shop:
        label = _("General shop is open") if scene.shop_open else _("General shop is closed")
        switch = SetShop(scene.id, open=not scene.shop_open)
        yield Tool(label, "store", lambda session: session.send(switch))


class SceneRow(NamedTuple):
    id: SceneId
    name: str
    note: str
    shown: bool


class SceneList:
    """A tap opens the scene in the side panel. Players see nothing until it is shown from there."""

    def __init__(self, session: PageSession, choose: Callable[[SceneId], object]) -> None:
        self._session, self._choose = session, choose
        with box("scene-switch", "section"):
            text(session.say(_("Scenes")), "eyebrow", "h2")
            self._list: Keyed[SceneRow] = Keyed(self._draw, "scene-rows")
            new = partial(forms.edit_scene, session, None, self._choose_newest)
            button(session.say(_("New scene")), new, "chip")
        session.watch(self._show)

    def _show(self) -> None:
        view = self._session.view
        self._list.show({key: self._row(scene) for key, scene in view.scenes.items()})

    def _row(self, scene: Scene) -> SceneRow:
        shown = scene.id == self._session.view.shown
        return SceneRow(scene.id, self._session.say(scene.name), "", shown)

    def _draw(self, row: SceneRow) -> Button:
        content = node("scene-face", node("scene-row-name", row.name), node("muted", row.note))
        choose = partial(self._choose, row.id)
        return button(content, choose, classes="scene-row", pressed=row.shown)

    def _choose_newest(self) -> None:
        self._choose(list(self._session.view.scenes)[-1])
