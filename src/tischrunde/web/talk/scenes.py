"""The game master's list of scenes on the Table tab."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tischrunde.engine import Scene, SceneId
from tischrunde.i18n import _
from tischrunde.tabletop.map.scenes import SetShop
from tischrunde.tabletop.map.spotlight import MoveSpotlight
from tischrunde.web.kit import Button, Keyed, box, button, node, text
from tischrunde.web.map_import.picker import map_file_button
from tischrunde.web.people.adding import add_people
from tischrunde.web.scenes import forms
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.journey import open_journey
from tischrunde.web.shop.treasure import treasure_tool
from tischrunde.web.split.spotlight import party_tools, who_is_in
from tischrunde.web.tools import Tool


def scene_tools(session: PageSession, scene: Scene) -> Iterator[Tool]:
    """The side panel's buttons for a scene, which need not be the one that is shown."""
    yield from party_tools(session.view, scene.id)
    if scene.id != session.view.shown:
        yield Tool(_("Add people"), "person_add", partial(add_people, scene=scene.id))
    yield Tool(_("Edit the scene"), "edit", partial(forms.edit_scene, old=scene))
    if scene.board is None:
        yield Tool(_("Picture"), "image", partial(forms.set_picture, scene=scene))
    if screens_of(session).shop:
        if scene.id != session.view.shown:
            yield Tool(_("Travel there"), "signpost", partial(open_journey, to=scene.id))
        yield treasure_tool(scene)
        label = _("General shop is open") if scene.shop_open else _("General shop is closed")
        switch = SetShop(scene.id, open=not scene.shop_open)
        yield Tool.sending(label, "store", switch)


class SceneRow(NamedTuple):
    id: SceneId
    name: str
    note: str
    shown: bool


class SceneList:
    """A tap opens the scene in the side panel. Players see nothing until it is shown from there.

    The scenes of a split party come first, and a tap on one of those moves the spotlight.
    """

    def __init__(
        self,
        session: PageSession,
        choose: Callable[[SceneId], object],
        moved: Callable[[], object] | None = None,
    ) -> None:
        self._session, self._choose, self._moved = session, choose, moved
        with box("scene-switch", "section"):
            with box("spread"):
                text(session.say(_("Scenes")), "eyebrow grow", "h2")
                map_file_button(session.say, small=True)
                new = partial(forms.edit_scene, session, None, self._choose_newest)
                button(session.say(_("New scene")), new, "chip")
            self._list: Keyed[SceneRow] = Keyed(self._draw, "scene-rows")
        session.watch(self._show)

    def _show(self) -> None:
        view = self._session.view
        first = view.scenes_in_play if view.apart else ()
        scenes = sorted(view.scenes.values(), key=lambda scene: scene.id not in first)
        self._list.show({scene.id: self._row(scene) for scene in scenes})

    def _row(self, scene: Scene) -> SceneRow:
        view, say = self._session.view, self._session.say
        party = say(who_is_in(view, scene.id))
        return SceneRow(scene.id, say(scene.name), party, scene.id == view.shown)

    def _draw(self, row: SceneRow) -> Button:
        content = node("scene-face", node("scene-row-name", row.name), node("muted", row.note))
        return button(content, partial(self._tap, row.id), classes="scene-row", pressed=row.shown)

    def _tap(self, scene: SceneId) -> None:
        if scene in self._session.view.apart and not self._session.view.fight:
            self._session.send(MoveSpotlight(scene), then=self._moved)
        else:
            self._choose(scene)

    def _choose_newest(self) -> None:
        self._choose(list(self._session.view.scenes)[-1])
