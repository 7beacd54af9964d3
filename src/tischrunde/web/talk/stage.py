"""What stands under a scene's picture and text, or beside its map."""

from nicegui.element import Element

from tischrunde.web.kit import Dialog, StaticHtml, box, node
from tischrunde.web.scenes.pictures import picture_style
from tischrunde.web.session import PageSession
from tischrunde.web.shop.gains import Gains
from tischrunde.web.shop.treasure import TreasureSection
from tischrunde.web.split.spotlight import spotlight_hint
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.talk.people import People


def scene_sections(selection: MapSelection, log: Log) -> None:
    """Draw the sections. Each keeps itself current, and is empty while it has nothing to show."""
    with box("here"):
        spotlight_hint(session := selection.session)
        Gains(session, log)
        People(selection, log)
        TreasureSection(session)


def enlarge_picture_on_tap(session: PageSession, scene_text: Element) -> None:
    """The scene's picture is cropped to a banner, and a tap on it shows the whole."""

    def enlarge() -> None:
        if (scene := session.view.scene) and scene.picture:
            style = picture_style(session, scene.picture)
            with scene_text.client, Dialog(session.say(scene.name), session.say, wide=True):
                StaticHtml(node("whole-picture", tag="div", style=style))

    scene_text.on("click", enlarge, js_handler="e => e.target.matches('.illustration') && emit()")
