"""The spotlight of a split party: the one scene in which the game master plays just now."""

from tischrunde.engine import PARTY, Command, Event, Game, Line, Reader, SceneId, World
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.setup import SceneCommand


def scenes_with_party(world: World) -> set[SceneId | None]:
    return {figure.scene for figure in world.figures.values() if figure.side == PARTY}


class SpotlightMoved(Event, kind="spotlight-moved"):
    scene: SceneId
    name: Name

    def apply(self, world: World) -> World:
        apart = tuple(key for key in world.scenes_in_play if key not in (self.scene, None))
        return world.replace(shown=self.scene, apart=apart)

    def log_line(self, reader: Reader) -> Line | None:
        """A heading for those who follow the spotlight. Players have stayed where they were."""
        follows = reader.viewer.game_master or not reader.viewer.figures
        return Line(title=self.name, heading=True) if follows else None


class ScenesVacated(GameMasterEvent, kind="scenes-vacated"):
    scenes: tuple[SceneId, ...]

    def apply(self, world: World) -> World:
        return world.replace(apart=tuple(key for key in world.apart if key not in self.scenes))


def nobody_there() -> Refusal:
    return Refusal(
        "nobody-there", "Nobody of the party has been sent there. Send someone, or show the scene."
    )


def require_no_fight(world: World) -> None:
    if world.fight:
        raise Refusal("fighting", "The spotlight stays on a fight until it is over.")


async def move_spotlight(game: Game[World], scene: SceneId) -> None:
    await SpotlightMoved(scene, game.world.scenes[scene].name)


class MoveSpotlight(SceneCommand, kind="move-spotlight"):
    """Turn to another part of a split party. It moves nobody."""

    def check(self, world: World) -> None:
        scene = world.scene_by_id(self.scene)
        if scene.id == world.shown:
            raise Refusal("no-change", "That would change nothing.")
        if scene.id not in world.apart:
            raise nobody_there()
        require_no_fight(world)

    async def run(self, game: Game[World]) -> None:
        await move_spotlight(game, self.scene)


def needs_regrouping(world: World) -> bool:
    """Whether a scene is in play that the party has left. A fight there is played out first."""
    in_play = world.apart if world.fight else world.scenes_in_play
    return bool(world.apart) and not scenes_with_party(world).issuperset(in_play)


class Regroup(Command, kind="regroup"):
    """Take the scenes that the party has left out of play. The spotlight follows the party."""

    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        world, held = game.world, scenes_with_party(game.world)
        others = [scene for scene in world.apart if scene in held]
        if others and world.shown not in held and not world.fight:
            await move_spotlight(game, others[-1])
        await ScenesVacated(tuple(scene for scene in game.world.apart if scene not in held))
