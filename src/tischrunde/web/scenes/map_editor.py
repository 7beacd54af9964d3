"""The map of a scene that is being prepared, and the brushes for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tischrunde.board import Terrain
from tischrunde.engine import Command, Figure, Scene, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.map.fog import PaintFog
from tischrunde.tabletop.map.pictures import SetScenePicture
from tischrunde.tabletop.map.placement import WEST, Place
from tischrunde.tabletop.map.scenes import Paint, SetEntrance, Station, figures_in
from tischrunde.web.form import Form
from tischrunde.web.hexmap import HexMap, Overlay, Scenery
from tischrunde.web.kit import Panel, Switch, box, button, icon_button, text
from tischrunde.web.scenes import drawing, forms
from tischrunde.web.scenes.pictures import backdrop
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

WIDE_RADIUS = 2
NUDGE = 0.1


@dataclass(frozen=True)
class Brush:
    label: Localizable
    hint: Localizable
    paints: bool = False


_STROKE = _("Drag over the map. Two fingers or the right mouse button move it.")
BRUSHES = {
    "move": Brush(in_context("brush", "Move"), _("Drag a figure or the map, or choose a brush.")),
    **{t.value: Brush(t, _STROKE, True) for t in Terrain if t is not Terrain.UNKNOWN},
    "lift": Brush(_("Lift fog"), _STROKE, True),
    "cover": Brush(_("Lay fog"), _STROKE, True),
    "creature": Brush(_("Place creatures"), _("Each tap places one. A tap on one removes it.")),
    "entrance": Brush(_("Arrival"), _("Tap where the party arrives when the scene is shown.")),
    "fit": Brush(_("Fit the grid"), _("Shift and stretch the picture until it fits the hexes.")),
}


class MapEditor:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._scene: Scene | None = None
        self._brush, self._wide = "move", False
        self._creature: Figure | None = None
        with box("easel stack") as self._root:
            with box("cluster brushes"):
                self._buttons = {
                    key: button(session.say(brush.label), partial(self._choose, key), "chip")
                    for key, brush in BRUSHES.items()
                }
            self._options: Panel[str] = Panel(self._draw_options, "cluster brush-options")
            with box("canvas"):
                self._map = HexMap(
                    lambda at: self._apply([at]),
                    session.say,
                    on_stroke=self._apply,
                    on_drag=self._move_token,
                )

    def show(self, scene: Scene | None) -> None:
        self._scene, session = scene, self._session
        self._root.set_visibility(bool(scene and scene.board))
        if scene is None or scene.board is None:
            return
        needs = {"lift": scene.fog, "cover": scene.fog, "fit": scene.backdrop}
        if not needs.get(self._brush, True):
            self._brush = "move"
        for key, choice in self._buttons.items():
            choice.set_pressed(key == self._brush)
            choice.set_visibility(bool(needs.get(key, True)))
        self._options.show(self._brush)
        radius = WIDE_RADIUS if self._wide else 0
        self._map.show(
            scene.id,
            scene.board,
            drawing.plain_tokens(session, session.view.replace(shown=scene.id)),
            drawing.markers(session, scene),
            Overlay(options=(scene.entrance,) if scene.entrance else ()),
            scenery=Scenery(
                backdrop(session, scene),
                brush=radius if BRUSHES[self._brush].paints else None,
                draggable=True,
            ),
            fog=drawing.fog_rows(session, scene),
        )

    def _draw_options(self, brush: str) -> None:
        say = self._session.say
        text(say(BRUSHES[brush].hint), "muted")
        if BRUSHES[brush].paints:
            Switch(say(_("Wide brush")), self._wide, self._set_wide)
        if brush == "fit":
            for icon, name, change in (
                ("west", _("Picture to the left"), (0, -NUDGE, 0)),
                ("east", _("Picture to the right"), (0, NUDGE, 0)),
                ("north", _("Picture up"), (0, 0, -NUDGE)),
                ("south", _("Picture down"), (0, 0, NUDGE)),
                ("close_fullscreen", _("Picture smaller"), (-NUDGE, 0, 0)),
                ("open_in_full", _("Picture larger"), (NUDGE, 0, 0)),
            ):
                icon_button(icon, say(name), partial(self._nudge, *change)).repeating()
            button(say(_("Enter numbers")), self._open_grid_form)

    def _set_wide(self, wide: bool) -> None:
        self._wide = wide
        self.show(self._scene)

    def _nudge(self, across: float, left: float, top: float) -> None:
        if self._scene and (old := self._scene.picture):
            new = replace(old, across=old.across + across, left=old.left + left, top=old.top + top)
            self._session.send(SetScenePicture(self._scene.id, new))

    def _open_grid_form(self) -> None:
        if self._scene and self._scene.picture:
            forms.fit_grid(self._session, self._scene, self._scene.picture)

    def _choose(self, brush: str) -> None:
        if brush == "creature":
            self._choose_creature()
        else:
            self._set_brush(brush)

    def _set_brush(self, brush: str) -> None:
        self._brush = brush
        self.show(self._scene)

    def _choose_creature(self) -> None:
        session, tables = self._session, self._session.view.tables
        rows = offered(tables.by_table().get("creatures", {}))
        form = Form(session, _("Place creatures"))
        key = form.one_of(_("Creature"), rows, self._creature.breed if self._creature else None)
        hidden, unaware = form.switch(_("Hidden until it acts")), form.switch(_("Unaware"))

        def values() -> Localizable:
            model = session.ruleset.creature(tables, key())
            card = session.ruleset.card(session.view.with_figure(model), model.id)
            return Joined((card.health, card.summary), " · ")

        def take() -> None:
            model = session.ruleset.creature(tables, key())
            self._creature = evolve(model, hidden=hidden(), unaware=unaware(), facing=WEST)
            self._set_brush("creature")

        form.note(values)
        form.submit(_("Place on the map"), take)

    def _move_token(self, figure: str, at: Hex) -> None:
        if self._scene:
            self._session.send(Place(figure, at, scene=self._scene.id))

    def _apply(self, hexes: Sequence[Hex]) -> None:
        if self._scene and (command := self._command(self._scene, tuple(hexes))):
            self._session.send(command)

    def _command(self, scene: Scene, hexes: tuple[Hex, ...]) -> Command[Any] | None:
        brush, at = self._brush, hexes[0]
        if brush in ("lift", "cover"):
            return PaintFog(scene.id, hexes, covered=brush == "cover")
        if BRUSHES[brush].paints:
            return Paint(scene.id, hexes, Terrain(brush))
        if brush == "entrance":
            return SetEntrance(scene.id, at)
        if brush == "creature" and self._creature:
            present = figures_in(self._session.view, scene.id)
            there = next((f for f in present if f.at == at and f.creature and not f.master), None)
            if there:
                return RemoveFigure(there.id)
            # The rules may have changed since the brush was chosen.
            session, chosen = self._session, self._creature
            model = session.ruleset.template(session.view.tables, chosen)
            posted = evolve(model, hidden=chosen.hidden, unaware=chosen.unaware, facing=WEST)
            return Station(scene.id, at, posted)
        return None
