"""The map of a scene that is being prepared, and the brushes for it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from tischrunde.board import ObjectId, Terrain
from tischrunde.engine import Command, Figure, Scene, SceneId, evolve
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex, Point, centre
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.map.digging import SetLook
from tischrunde.tabletop.map.fog import PaintFog
from tischrunde.tabletop.map.pictures import SetScenePicture
from tischrunde.tabletop.map.placement import WEST, Place
from tischrunde.tabletop.map.scenes import Paint, SetEntrance, Station, figures_in
from tischrunde.web.form import Form
from tischrunde.web.hexmap import HexMap, Overlay, Scenery
from tischrunde.web.kit import Panel, Switch, box, button, icon_button, text
from tischrunde.web.objects.forms import open_object_form
from tischrunde.web.scenes import building, drawing, forms
from tischrunde.web.scenes.brush_bar import BrushBar
from tischrunde.web.scenes.brushes import BRUSHES, FIXTURES, usable
from tischrunde.web.scenes.pictures import backdrop
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

WIDE_RADIUS = 2
NUDGE = 0.1


class Options(NamedTuple):
    brush: str
    rough: bool
    flat_topped: bool
    may_turn: bool


class MapEditor:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._scene: Scene | None = None
        self._brush, self._wide = "move", False
        self._creature: Figure | None = None
        self._rough: bool | None = None
        """Without the user's choice, it follows the scene's look."""
        with box("easel stack") as self._root:
            self._bar = BrushBar(session.say, self._choose)
            self._options: Panel[Options] = Panel(self._draw_options, "cluster brush-options")
            with box("canvas"):
                self._map = HexMap(
                    self._pick,
                    session.say,
                    on_object=self._pick_object,
                    on_stroke=self._apply,
                    on_drag=self._move_token,
                    on_draft=self._draft,
                )

    def show(self, scene: Scene | None) -> None:
        self._scene, session = scene, self._session
        self._root.set_visibility(bool(scene and scene.board))
        if scene is None or scene.board is None:
            return
        if self._brush not in usable(scene):
            self._brush = "move"
        brush, rough = BRUSHES[self._brush], self._is_rough(scene)
        self._bar.show(scene, self._brush)
        self._options.show(Options(self._brush, rough, scene.flat_topped, forms.may_turn(scene)))
        radius = WIDE_RADIUS if self._wide else 0
        self._map.show(
            scene,
            drawing.plain_tokens(session, session.view.replace(shown=scene.id)),
            drawing.markers(session, scene),
            Overlay(options=(scene.entrance,) if scene.entrance else ()),
            focus=None if scene.look is Look.COUNTRY else scene.entrance,
            scenery=Scenery(
                backdrop(session, scene),
                brush=radius if brush.paints else None,
                draggable=True,
                mastered=True,
                editing=True,
                fitting=self._brush == "fit",
                tool="tunnel" if rough and brush.tool == "corridor" else brush.tool,
            ),
            fog=drawing.fog_rows(session, scene),
        )

    def take_up(self, brush: str) -> None:
        self._brush = brush
        self.show(self._scene)

    def scroll_into_view(self) -> None:
        """On a phone it lies below the list of scenes."""
        _unawaited = self._root.run_method("scrollIntoView", {"block": "nearest"})

    def _draw_options(self, options: Options) -> None:
        say, brush = self._session.say, options.brush
        text(say(BRUSHES[brush].hint), "muted")
        if BRUSHES[brush].paints:
            Switch(say(_("Wide brush")), self._wide, self._set_wide)
        if brush == "move":
            button(say(in_context("scene", "Look")), self._open_look_form, "chip")
        if BRUSHES[brush].digs:
            Switch(say(_("Rough walls")), options.rough, self._set_rough)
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
            if options.may_turn:
                Switch(say(_("Hexes with flat tops")), options.flat_topped, self._set_flat_tops)
            button(say(_("Map as large as the picture")), self._cover_picture)

    def _is_rough(self, scene: Scene) -> bool:
        return scene.look is Look.CAVE if self._rough is None else self._rough

    def _set_rough(self, rough: bool) -> None:
        self._rough = rough
        self.show(self._scene)

    def _set_flat_tops(self, flat: bool) -> None:
        if self._scene:
            self._session.send(SetLook(self._scene.id, self._scene.look, flat))

    def _set_wide(self, wide: bool) -> None:
        self._wide = wide
        self.show(self._scene)

    def _nudge(self, across: float, left: float, top: float) -> None:
        if self._scene and (old := self._scene.picture):
            new = replace(old, across=old.across + across, left=old.left + left, top=old.top + top)
            self._session.send(SetScenePicture(self._scene.id, new))

    def _cover_picture(self) -> None:
        if self._scene and self._scene.picture:
            forms.cover_picture(self._session, self._scene, self._scene.picture)

    def _open_look_form(self) -> None:
        if self._scene:
            forms.set_look(self._session, self._scene)

    def _open_grid_form(self) -> None:
        if self._scene and self._scene.picture:
            forms.fit_grid(self._session, self._scene, self._scene.picture)

    def _choose(self, brush: str) -> None:
        if brush == "creature":
            self._choose_creature()
        else:
            self.take_up(brush)

    def _choose_creature(self) -> None:
        session, tables = self._session, self._session.view.tables
        rows = offered(tables.by_table().get("creatures", {}))
        form = Form(session, _("Place creatures"))
        key = form.one_of(_("Creature"), rows, self._creature.breed if self._creature else None)
        hidden = form.switch(_("Hidden until it acts"))
        # In a dungeon, those who are aware would all join the first fight.
        unaware = form.switch(_("Unaware"), bool(self._scene and self._scene.dark))

        def values() -> Localizable:
            model = session.ruleset.creature(tables, key())
            card = session.ruleset.card(session.view.with_figure(model), model.id)
            return Joined((card.health, card.summary), " · ")

        def take() -> None:
            model = session.ruleset.creature(tables, key())
            self._creature = evolve(model, hidden=hidden(), unaware=unaware(), facing=WEST)
            self.take_up("creature")

        form.note(values)
        form.submit(_("Place on the map"), take)

    def _move_token(self, figure: str, at: Hex) -> None:
        if self._scene:
            self._session.send(Place(figure, at, scene=self._scene.id))

    def _pick(self, at: Hex) -> None:
        scene, brush = self._scene, self._brush
        if scene and brush in FIXTURES:
            then = None if brush == "light" else partial(self._open_newest, scene.id)
            command = building.new_fixture(self._session.view.tables, scene, brush, at)
            self._session.send(command, then=then)
        elif brush == "door":
            self._draft([centre(at)], "")
        else:
            self._apply([at])

    def _open_newest(self, scene: SceneId) -> None:
        *_older, newest = self._session.view.scenes[scene].fixtures
        open_object_form(self._session, newest, new=True)

    def _pick_object(self, at: Hex, key: ObjectId) -> None:
        if self._brush == "move" or BRUSHES[self._brush].group == "objects":
            open_object_form(self._session, key)
        else:
            self._pick(at)

    def _draft(self, points: Sequence[Point], carried: ObjectId) -> None:
        def send(scene: Scene) -> None:
            if carried in scene.objects:
                self._session.send(building.moved(scene, carried, points[0]))
            elif not carried and (
                command := building.drafted(scene, self._brush, points, self._is_rough(scene))
            ):
                self._session.send(command)

        if self._scene:
            self._session.attempt(send, self._scene)

    def _apply(self, hexes: Sequence[Hex]) -> None:
        if self._scene and (command := self._command(self._scene, tuple(hexes))):
            self._session.send(command)

    def _command(self, scene: Scene, hexes: tuple[Hex, ...]) -> Command[Any] | None:
        brush, at = self._brush, hexes[0]
        if brush in ("lift", "cover"):
            return PaintFog(scene.id, hexes, covered=brush == "cover")
        if BRUSHES[brush].paints:
            return Paint(scene.id, hexes, Terrain(brush))
        if brush == "pillar":
            return building.pillar(scene, at)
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
