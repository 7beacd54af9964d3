"""The game master's panel on the selected figure, object or scene: its note and its buttons."""

from collections.abc import Callable, Iterator
from functools import partial

from tischrunde.engine import PARTY, Figure, Scene, SceneId
from tischrunde.engine.objects import AnyObject, Pin
from tischrunde.i18n import _
from tischrunde.tabletop.map.scenes import figures_in
from tischrunde.tabletop.notes import title_of
from tischrunde.web.exploring.object_panel import object_details, read_aloud_text
from tischrunde.web.kit import (
    Dialog,
    Panel,
    StaticHtml,
    box,
    button,
    heading,
    icon_button,
    markdown_node,
    text,
)
from tischrunde.web.notes.box import note_box
from tischrunde.web.notes.search import SearchDialog
from tischrunde.web.notes.tables import RANDOM_TABLES
from tischrunde.web.session import PageSession
from tischrunde.web.split.spotlight import who_sees
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.talk.person import panel_tools
from tischrunde.web.talk.scenes import SceneList, scene_tools
from tischrunde.web.talk.tool_buttons import ToolButtons
from tischrunde.web.tools import Tool


def general_tools(session: PageSession) -> Iterator[Tool]:
    """The buttons under the list of scenes, and beside it on the Scenes tab."""
    yield Tool(_("Search"), "search", partial(SearchDialog, details))
    yield RANDOM_TABLES


def details(session: PageSession, about: str, before: Callable[[], object] = lambda: None) -> None:
    """Draw the note and the buttons of a figure, object or scene. `before` precedes each button."""
    if any(about in scene.objects for scene in session.view.scenes.values()):
        object_details(session, about, before)
        return

    def show() -> None:
        figure, scene = session.view.figures.get(about), session.view.scenes.get(about)
        if figure:
            buttons.show(panel_tools(session, figure))
        else:
            buttons.show(scene_tools(session, scene) if scene else ())
        prepared = scene if scene and scene.id != session.view.shown else None
        words.show(session.say(prepared.text) if prepared and prepared.text else None)
        on_map = scene if scene and scene.board and not prepared else None
        description.show(session.say(on_map.text) if on_map and on_map.text else None)
        people.show(people_in(session, prepared.id) if prepared else ())

    description: Panel[str] = Panel(read_aloud_text, "scene-words")
    note_box(session, about)
    buttons = ToolButtons(session, "panel-tools", before)
    words: Panel[str] = Panel(lambda typed: StaticHtml(markdown_node(typed)), "panel-text")
    people = ToolButtons(session, "panel-tools panel-people", before)
    session.watch(show)


def people_in(session: PageSession, scene: SceneId) -> Iterator[Tool]:
    """A button for each person and creature, which opens its note and tools."""
    for figure in figures_in(session.view, scene):
        if figure.side != PARTY:
            yield Tool(figure, "person", partial(open_details, subject=figure))


def open_details(session: PageSession, subject: Figure | AnyObject | Scene) -> None:
    """The side panel as a dialog, for a phone and for a fight."""
    with Dialog(session.say(title_of(subject)), session.say) as dialog:
        details(session, subject.id, dialog.close)


def open_scenes(session: PageSession) -> None:
    """The list of scenes as a dialog, for a phone."""

    def choose(scene: SceneId) -> None:
        dialog.close_and(open_details, session, session.view.scenes[scene])

    with Dialog(session.say(_("Scenes")), session.say) as dialog:
        SceneList(session, choose, dialog.close)
        ToolButtons(session, "panel-tools", dialog.close).show(general_tools(session))


class SidePanel:
    """In a fight the panel keeps room for the log: its buttons are folded away.

    On a phone the note is too, unless it is that of a tapped pin or object.
    """

    def __init__(self, selection: MapSelection) -> None:
        self._selection, self._session = selection, selection.session
        self._scene: SceneId | None = None
        """A scene that the game master has tapped, which counts until a figure is selected."""
        self._selected, self._shown = selection.selected, self._session.view.shown
        say = self._session.say
        with box("side-panel", "section", label=say(_("Note and tools"))) as self._root:
            with box("spread"):
                self._title = heading("", 2, "grow")
                self._more = button(say(_("Note and tools")), self._open, "chip", classes="unfold")
                scenes = partial(open_scenes, self._session)
                button(say(_("Scenes")), scenes, "chip", classes="phone-only")
                roll = partial(RANDOM_TABLES.open, self._session)
                name = say(RANDOM_TABLES.label)
                self._roll = icon_button(RANDOM_TABLES.icon, name, roll, "bare", "phone-only")
            self._remark = text("", "muted")
            self._details: Panel[str] = Panel(partial(details, self._session), "side-details")
            self._note: Panel[str] = Panel(partial(note_box, self._session), "side-details")
        selection.watch(self._show)

    @property
    def _subject(self) -> Figure | AnyObject | Scene | None:
        view, selection = self._session.view, self._selection
        chosen = view.scenes.get(self._scene or "")
        return selection.object or chosen or selection.figure or view.scene

    def choose_scene(self, scene: SceneId) -> None:
        self._scene = scene
        if self._selection.object:
            self._selection.clear_aim()
        self._show()

    def _open(self) -> None:
        if subject := self._subject:
            open_details(self._session, subject)

    def _show(self) -> None:
        view, say = self._session.view, self._session.say
        if (self._selected, self._shown) != (self._selection.selected, view.shown):
            self._scene = view.shown if self._shown != view.shown and not view.fight else None
            self._selected, self._shown = self._selection.selected, view.shown
        subject = self._subject
        self._title.set_text(say(title_of(subject)) if subject else "")
        self._more.set_visibility(subject is not None)
        self._roll.set_visibility(bool(view.random_tables))
        unseen = isinstance(subject, Scene) and subject.id != view.shown
        self._remark.set_text(say(who_sees(view, subject.id)) if subject and unseen else "")
        # A tap on a pin asks for its panel, whatever else is going on.
        thing = self._selection.object
        unfolded = isinstance(thing, Pin) or bool(thing and thing.id in view.notes)
        folded = view.fight is not None and not unfolded
        self._details.show(subject.id if subject and not folded else None)
        self._note.show(subject.id if subject and folded and subject.id in view.notes else None)
        self._root.classes(replace="side-panel unfolded" if unfolded else "side-panel")
