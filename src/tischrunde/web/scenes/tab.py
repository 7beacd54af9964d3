"""The game master's list of scenes, with the chosen one beside it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tischrunde.engine import Scene, SceneId
from tischrunde.engine.scene import Look
from tischrunde.i18n import _, in_context
from tischrunde.tabletop.map.scenes import DeleteScene, ShowScene
from tischrunde.web.adventures.dialog import open_adventures
from tischrunde.web.kit import Node, Panel, StaticHtml, box, button, heading, node, stylesheet, text
from tischrunde.web.map_import.picker import map_file_button
from tischrunde.web.notes.box import note_box
from tischrunde.web.people.adding import add_people
from tischrunde.web.scenes import drawing, forms
from tischrunde.web.scenes.map_editor import MapEditor
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.treasure import treasure_tool
from tischrunde.web.split.spotlight import show_label, who_sees
from tischrunde.web.talk.side_panel import general_tools, people_in
from tischrunde.web.talk.tool_buttons import ToolButtons
from tischrunde.web.tools import Tool

STYLE = Path(__file__).with_name("scenes.css")
SceneEntry = tuple[SceneId, str, str, bool]


class SceneHeader(NamedTuple):
    name: str
    shown: bool
    has_map: bool
    visited: bool
    show_label: str


Assess = Callable[[PageSession, SceneId], object]
"""Opens the dialog that rates how dangerous a scene is."""


class ScenesTab:
    def __init__(self, session: PageSession, assess: Assess) -> None:
        self._session, self._assess = session, assess
        self._chosen = session.view.shown
        stylesheet(STYLE)
        with box("scenes"):
            with box("scene-list"):
                self._list: Panel[list[SceneEntry]] = Panel(self._draw_list, "scene-entries")
                new = partial(forms.edit_scene, session, None, self._begin_newest)
                button(session.say(_("New scene")), new)
                with box("scene-entries"):
                    map_file_button(session.say)
                    adventures = partial(open_adventures, session, self._choose)
                    button(session.say(_("Adventures")), adventures)
                ToolButtons(session, "scene-entries").show(general_tools(session))
            with box("stack"):
                self._head: Panel[SceneHeader] = Panel(self._draw_head, "scene-head")
                self._editor = MapEditor(session)
                self._contents = ToolButtons(session, "panel-tools")
                self._own_note: Panel[SceneId] = Panel(partial(note_box, session))
                self._preview: Panel[Node] = Panel(StaticHtml, "scene-preview")
        session.watch(self._show)

    @property
    def _scene(self) -> Scene | None:
        view = self._session.view
        return view.scenes.get(self._chosen or "") or view.scene

    def _show(self) -> None:
        session, scene = self._session, self._scene
        scenes = session.view.scenes.values()
        self._list.show([(s.id, session.say(s.name), self._note(s), s is scene) for s in scenes])
        self._head.show(self._head_of(scene) if scene else None)
        self._own_note.show(scene.id if scene else None)
        self._editor.show(scene)
        self._contents.show(self._contents_of(scene) if scene else ())
        previewed = scene and (scene.text or not scene.board)
        self._preview.show(drawing.scene_text(session, scene) if scene and previewed else None)

    def _contents_of(self, scene: Scene) -> Iterator[Tool]:
        if screens_of(self._session).shop:
            yield treasure_tool(scene)
        yield from people_in(self._session, scene.id)

    def _head_of(self, scene: Scene) -> SceneHeader:
        shown, has_map = scene is self._session.view.scene, scene.board is not None
        visited = has_map and bool(scene.last_positions)
        say, view = self._session.say, self._session.view
        return SceneHeader(say(scene.name), shown, has_map, visited, say(show_label(view)))

    def _note(self, scene: Scene) -> str:
        say, board = self._session.say, scene.board
        sides = (board.width, board.height) if board else ()
        size = " × ".join(map(str, sides[::-1] if scene.flat_topped else sides)) or say(_("no map"))
        return f"{size} · {say(who_sees(self._session.view, scene.id))}"

    def _draw_list(self, scenes: list[SceneEntry]) -> None:
        for scene, name, note, chosen in scenes:
            content = node("scene-face", node("scene-name", name), node("muted", note))
            button(content, partial(self._choose, scene), classes="scene-entry", pressed=chosen)
        if not scenes:
            hint = _("Prepare a scene. Nobody sees it until you show it.")
            text(self._session.say(hint), "muted")

    def _draw_head(self, head: SceneHeader) -> None:
        name, shown, has_map, visited, show_words = head
        session, say = self._session, self._session.say

        def on_scene(act: Callable[[Scene], object]) -> Callable[[], object]:
            return lambda: self._scene and act(self._scene)

        def copy(scene: Scene) -> None:
            forms.copy_scene(session, scene, self._choose_newest)

        heading(name)
        with box("cluster"):
            button(say(_("Edit the scene")), on_scene(partial(forms.edit_scene, session)))
            button(say(_("Picture")), on_scene(partial(forms.set_picture, session)))
            button(say(_("Add people")), on_scene(lambda scene: add_people(session, scene.id)))
            if has_map:
                button(say(in_context("terrain", "Fog")), on_scene(partial(forms.set_fog, session)))
                assess = on_scene(lambda scene: self._assess(session, scene.id))
                button(say(_("How dangerous is this?")), assess)
            button(say(in_context("scene", "Copy")), on_scene(copy))
            if not shown:
                delete = on_scene(lambda scene: session.send(DeleteScene(scene.id)))
                button(say(in_context("scene", "Delete")), delete)
                if visited:
                    anew = on_scene(lambda scene: session.send(ShowScene(scene.id, anew=True)))
                    button(say(_("Arrive anew")), anew)
                show = on_scene(lambda scene: session.send(ShowScene(scene.id)))
                button(show_words, show, "primary")

    def _choose(self, scene: SceneId) -> None:
        self._chosen = scene
        self._show()

    def _begin_newest(self) -> None:
        self._choose_newest()
        if self._scene and self._scene.look is not Look.COUNTRY:
            self._editor.take_up("room")
            self._editor.scroll_into_view()

    def _choose_newest(self) -> None:
        self._choose(list(self._session.campaign.view(self._session.seat.id).scenes)[-1])
