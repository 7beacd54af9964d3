"""Fog and darkness over a scene's map, as the game master sets them."""

from tischrunde.board import Fog
from tischrunde.engine import FigureId, Game, SceneId, World, check_range, evolve
from tischrunde.engine.records import GameMasterEvent
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.tabletop.map.looking import Exposed, FogChanged, memorised, newcomers
from tischrunde.tabletop.setup import SceneCommand

MAX_SIGHT = 20


class FogSet(GameMasterEvent, kind="fog-set"):
    scene: SceneId
    on: bool
    sight: int

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        fog = (scene.fog or Fog.over(scene.map)) if self.on else None
        scene = evolve(scene, fog=fog, sight=self.sight)
        return world.with_scene(scene if scene.lifts_by_sight else evolve(scene, seen=None))


class DarknessSet(GameMasterEvent, kind="darkness-set"):
    scene: SceneId
    dark: bool

    def apply(self, world: World) -> World:
        return world.with_scene(evolve(world.scenes[self.scene], dark=self.dark))


class SetFog(SceneCommand, kind="set-fog"):
    """Cover the whole map with fog, or remove it. With a `sight` of 1, the brush has to lift it."""

    on: bool
    sight: int = 1
    dark: bool | None = None
    """Without it the light stays as it is. A scene whose fog does not lift by sight is bright."""

    def check(self, world: World) -> None:
        world.scene_by_id(self.scene).check_on_map()
        check_range(1, MAX_SIGHT, self.sight)

    async def run(self, game: Game[World]) -> None:
        await FogSet(self.scene, self.on, self.sight)
        scene = game.world.scenes[self.scene]
        dark = scene.lifts_by_sight and (scene.dark if self.dark is None else self.dark)
        if dark != scene.dark:
            await DarknessSet(self.scene, dark)


class SetDarkness(SceneCommand, kind="set-darkness"):
    """Make a scene dark or bright. A dark one gets fog that lifts by sight, if it has none."""

    dark: bool

    def check(self, world: World) -> None:
        world.scene_by_id(self.scene).check_on_map()

    async def run(self, game: Game[World]) -> None:
        if self.dark and not game.world.scenes[self.scene].lifts_by_sight:
            await FogSet(self.scene, on=True, sight=MAX_SIGHT)
        await DarknessSet(self.scene, self.dark)


class PaintFog(SceneCommand, kind="paint-fog"):
    hexes: tuple[Hex, ...]
    covered: bool

    def check(self, world: World) -> None:
        scene = world.scene_by_id(self.scene)
        scene.check_on_map(*self.hexes)
        if scene.fog is None:
            raise Refusal("no-fog", "This scene has no fog. Turn it on first.")

    async def run(self, game: Game[World]) -> None:
        await FogChanged(self.scene, self.hexes, self.covered)
        scene = game.world.scenes[self.scene]
        if scene.seen and not self.covered:
            lifted = set(self.hexes)
            if memory := memorised(scene, lifted):
                await memory
            for figure in newcomers(game.world.replace(shown=scene.id), lifted):
                await Exposed(figure.id)


async def lift_fog_from(game: Game[World], figure: FigureId) -> None:
    """Show the party the figure's hex, as when it attacks from there."""
    own = game.world.figures[figure]
    if own.scene and game.world.fogged(own):
        await FogChanged(own.scene, (own.hex,), covered=False)
        if game.world.scenes[own.scene].seen:
            await Exposed(figure)
