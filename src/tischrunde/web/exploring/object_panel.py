"""The game master's panel on an object: what to read aloud, what it does, and its note."""

from collections.abc import Callable, Iterator
from functools import partial

from tischrunde.board import ObjectId
from tischrunde.engine import GAME_MASTER, Reader, Scene, World
from tischrunde.engine.objects import AnyObject, Container, Exit, Pin, Trap
from tischrunde.i18n import Localizable, _
from tischrunde.tabletop.exploring.pins import ReadAloud
from tischrunde.tabletop.exploring.traps import effects_text
from tischrunde.tabletop.inventory.piles import pile_text
from tischrunde.web.checks import open_check
from tischrunde.web.exploring import STYLE
from tischrunde.web.kit import Panel, StaticHtml, markdown_node, node, stylesheet, text
from tischrunde.web.notes.box import note_box
from tischrunde.web.objects.forms import open_object_form
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.talk.tool_buttons import ToolButtons
from tischrunde.web.tools import Tool


def _facts(view: World, thing: AnyObject) -> Localizable:
    if isinstance(thing, Trap):
        return effects_text(view, thing)
    if isinstance(thing, Container) and thing.contents:
        what = pile_text(Reader(view, GAME_MASTER), thing.contents)
        return _("Inside: {what}", what=what)
    if isinstance(thing, Exit):
        there = view.scenes.get(thing.scene or "")
        return _("Leads to: {scene}", scene=there.name) if there else _("Leads nowhere yet")
    return ""


def _tools(session: PageSession, scene: Scene, thing: AnyObject) -> Iterator[Tool]:
    if isinstance(thing, Pin) and thing.text:
        yield Tool.sending(_("Read aloud"), "record_voice_over", ReadAloud(thing.id))
    if screens_of(session).checks and scene.id == session.view.shown:
        yield Tool(_("Blind check"), "casino", partial(open_check, blind=True))
    yield Tool(_("Edit"), "edit", lambda session: open_object_form(session, thing.id))


def read_aloud_text(typed: str) -> None:
    stylesheet(STYLE)
    StaticHtml(node("read-aloud scrolls", markdown_node(typed), tag="div"))


def object_details(session: PageSession, key: ObjectId, before: Callable[[], object]) -> None:
    """Draw the panel. `before` runs ahead of each button."""

    def show() -> None:
        view, say = session.view, session.say
        scene = next((scene for scene in view.scenes.values() if key in scene.objects), None)
        thing = scene.objects[key] if scene else None
        words.show(say(thing.text) if isinstance(thing, Pin) and thing.text else None)
        facts.set_text(say(_facts(view, thing)) if thing else "")
        buttons.show(_tools(session, scene, thing) if scene and thing else ())

    stylesheet(STYLE)
    words: Panel[str] = Panel(read_aloud_text, "object-words")
    facts = text("", "muted object-facts")
    buttons = ToolButtons(session, "object-tools", before)
    note_box(session, key)
    session.watch(show)
