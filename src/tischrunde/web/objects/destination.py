"""The fields for where an exit leads: a scene, and a spot on a small map of it."""

from collections.abc import Callable
from pathlib import Path

from tischrunde.board import Terrain
from tischrunde.engine import SceneId
from tischrunde.engine.objects import Exit
from tischrunde.hexes import Hex
from tischrunde.i18n import _
from tischrunde.web.form import Form
from tischrunde.web.hexmap import HexMap, Overlay, Scenery
from tischrunde.web.kit import box, stylesheet, text
from tischrunde.web.scenes.pictures import backdrop
from tischrunde.web.session import PageSession


def destination_fields(
    session: PageSession, form: Form, old: Exit
) -> tuple[Callable[[], SceneId | None], Callable[[], Hex | None]]:
    scenes = session.view.scenes
    names = {key: scene.name for key, scene in scenes.items()}
    target = form.optional(_("Where does it lead?"), names, old.scene, none=_("Nowhere yet"))
    spots = {old.scene: old.arrival}

    def pick(at: Hex) -> None:
        if (key := target()) and scenes[key].map.terrain(at) is not Terrain.WALL:
            spots[key] = None if spots.get(key) == at else at
            form.refresh()

    stylesheet(Path(__file__).with_suffix(".css"))
    with form.dialog, box("stack") as chooser:
        hint = _("Tap the spot there. Without one, the party comes to its place of arrival.")
        text(session.say(hint), "muted")
        with box("spot-map"):
            small_map = HexMap(pick, session.say)

    def show() -> None:
        scene = scenes.get(target() or "")
        chooser.set_visibility(bool(scene and scene.board))
        if scene and scene.board:
            spot = spots.get(scene.id)
            overlay = Overlay(options=(spot,) if spot else ())
            scenery = Scenery(backdrop(session, scene), mastered=True)
            small_map.show(scene, overlay=overlay, scenery=scenery)

    form.watch(show)
    return target, lambda: spots.get(target())
