"""Fog over a scene's map. It changes only by events, so an undo brings it back."""

from tischrunde.board import Fog, in_sight
from tischrunde.engine import PARTY, Command, FigureId, Game, SceneId, World, check_range, evolve
from tischrunde.engine.records import GameMasterEvent
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.tabletop.setup import SceneCommand

MAX_SIGHT = 20


class FogSet(GameMasterEvent, kind="fog-set"):
    scene: SceneId
    on: bool
    sight: int

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        fog = (scene.fog or Fog.over(scene.map)) if self.on else None
        return world.with_scene(evolve(scene, fog=fog, sight=self.sight))


class FogChanged(GameMasterEvent, kind="fog-changed"):
    reveals = True
    scene: SceneId
    hexes: tuple[Hex, ...]
    covered: bool

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        assert scene.fog
        fog = scene.fog.changed(self.hexes, covered=self.covered)
        return world.with_scene(evolve(scene, fog=fog))


class SetFog(SceneCommand, kind="set-fog"):
    """Cover the whole map with fog, or remove it. With a `sight` of 1, the brush has to lift it."""

    on: bool
    sight: int = 1

    def check(self, world: World) -> None:
        world.scene_by_id(self.scene).check_on_map()
        check_range(1, MAX_SIGHT, self.sight)

    async def run(self, game: Game[World]) -> None:
        await FogSet(self.scene, self.on, self.sight)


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


def newly_seen(world: World) -> tuple[Hex, ...]:
    """The covered hexes that someone of the party can see."""
    scene = world.scene
    if scene is None or scene.fog is None:
        return ()
    eyes = (f.hex for f in world.standing.values() if f.side == PARTY)
    seen = {h for eye in eyes for h in in_sight(scene.map, eye, scene.sight)}
    return tuple(sorted(filter(scene.fog.covers, seen)))


async def lift_fog_from(game: Game[World], figure: FigureId) -> None:
    """Lift the fog from the figure's hex, as when it attacks from there."""
    own = game.world.figures[figure]
    if own.scene and game.world.fogged(own):
        await FogChanged(own.scene, (own.hex,), covered=False)


class LookAround(Command, kind="look-around"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        for scene in game.world.scenes_in_play:
            if scene and (hexes := newly_seen(game.world.from_scene(scene))):
                await FogChanged(scene, hexes, covered=False)
