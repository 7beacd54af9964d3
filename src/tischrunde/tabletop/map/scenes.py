"""Preparing scenes where no player sees them, and showing one."""

from typing import Generic, TypeVar

from tischrunde.board import Terrain
from tischrunde.engine import (
    PARTY,
    Command,
    Figure,
    Game,
    Scene,
    SceneId,
    World,
    check_known,
    check_name,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.combat.battlefield import BattlefieldCleared
from tischrunde.tabletop.combat.fight import end_it_first
from tischrunde.tabletop.figures.bestiary import distinct_names, suffixed
from tischrunde.tabletop.figures.roster import FigureAdded, FigureRemoved, arrive
from tischrunde.tabletop.figures.unplayed import UnplayedNoted, dwells, without_unplayed
from tischrunde.tabletop.inventory.merchants import set_up_stall
from tischrunde.tabletop.inventory.piles import copy_pile, with_own_things
from tischrunde.tabletop.inventory.stalls import fresh_stall, stock_own_things
from tischrunde.tabletop.map.digging import as_dungeon
from tischrunde.tabletop.map.placement import (
    FoundNoRoom,
    Placed,
    arrival_place,
    check_room,
    entry_place,
    free_hex_near,
)
from tischrunde.tabletop.map.resizing import mend_exits_to, remove_objects_beyond, resized_board
from tischrunde.tabletop.map.riding import Mounted
from tischrunde.tabletop.map.sending import announce_arrival
from tischrunde.tabletop.notes import copy_note
from tischrunde.tabletop.objects.fresh import fresh_creatures, fresh_scene, with_own_objects
from tischrunde.tabletop.setup import SceneCommand, ScenePrepared, SceneShown

F = TypeVar("F", bound=Figure)
MAX_TEXT_LENGTH = 5_000


class Painted(GameMasterEvent, kind="painted"):
    scene: SceneId
    hexes: tuple[Hex, ...]
    terrain: Terrain

    def apply(self, world: World) -> World:
        scene = world.scenes[self.scene]
        return world.with_scene(evolve(scene, board=scene.map.painted(self.hexes, self.terrain)))


class SceneDeleted(GameMasterEvent, kind="scene-deleted"):
    scene: SceneId

    def apply(self, world: World) -> World:
        scenes = {k: s for k, s in world.scenes.items() if k != self.scene}
        posted = (figure.id for figure in world.unplayed.values() if figure.scene == self.scene)
        world = world.without_notes(self.scene, *world.scenes[self.scene].objects)
        return without_unplayed(world, *posted).replace(scenes=scenes)


def figures_in(world: World, scene: SceneId) -> list[Figure]:
    return [figure for figure in world.figures.values() if figure.scene == scene]


class PrepareScene(Command, kind="prepare-scene"):
    """Make a scene, or change the one named. `size` is columns and rows; without it, no map."""

    sender = "game master"
    name: Name
    text: Name | None = None
    size: tuple[int, int] | None = None
    ambience: str | None = None
    scene: SceneId | None = None
    shop_open: bool | None = None
    """Without it the general shop stays as it is, and is open in a new scene."""
    dungeon: Look | None = None
    """With a look, a new scene's map is dark, solid rock around one small room."""

    def check(self, world: World) -> None:
        check_name(self.name.de, self.name.en)
        if self.text and max(len(self.text.de), len(self.text.en)) > MAX_TEXT_LENGTH:
            raise Refusal(
                "long-text",
                "The text is too long. Use at most {most} characters.",
                most=MAX_TEXT_LENGTH,
            )
        check_known(world.tables.by_table().get("ambiences", {}), self.ambience)
        if self.dungeon and (self.scene or not self.size):
            raise Refusal("malformed", "Only a new scene with a map can start as a dungeon.")
        scene = self._made(world, "")
        if scene.board is None and world.fight and scene.id == world.shown and world.on_map:
            raise end_it_first()
        for figure in figures_in(world, scene.id):
            if scene.board and figure.at and figure.at not in scene.board:
                raise Refusal(
                    "beyond-the-edge",
                    "{name} would stand beyond the edge. Move the figure first.",
                    name=figure,
                )

    def _made(self, world: World, new_id: SceneId) -> Scene:
        old = (
            Scene(id=new_id, name=self.name)
            if self.scene is None
            else world.scene_by_id(self.scene)
        )
        board = resized_board(old, *self.size) if self.size else None
        made = evolve(
            old,
            name=self.name,
            text=self.text,
            ambience=self.ambience,
            shop_open=old.shop_open if self.shop_open is None else self.shop_open,
            board=board,
            fog=old.fog.fitted(board) if old.fog and board else None,
            seen=old.seen.fitted(board) if old.seen and board else None,
            dark=old.dark and board is not None,
            ground=tuple(thing for thing in old.ground if board and thing.at in board),
            entrance=old.entrance if board and old.entrance in board else None,
        )
        return as_dungeon(made, self.dungeon) if self.dungeon else made

    async def run(self, game: Game[World]) -> None:
        if self.scene and game.world.scenes[self.scene].battlefield and not self.size:
            await BattlefieldCleared(self.scene)
        if self.scene:
            await remove_objects_beyond(game, self.scene, self._made(game.world, "").board)
        scene = self._made(game.world, game.fresh_id())
        await ScenePrepared(scene)
        await mend_exits_to(game, scene.id)
        for figure in figures_in(game.world, scene.id):
            if (scene.board is None) != (figure.at is None):
                await _enter(game, figure, scene)


async def _enter(game: Game[World], figure: Figure, scene: Scene) -> None:
    if game.world.rider_of(figure.id):
        return  # It comes with its rider.
    there = game.world.replace(shown=scene.id)
    at_entrance = scene.entrance and figure.side == PARTY
    place = entry_place(there, PARTY) if at_entrance else arrival_place(there, figure)
    await Placed(figure.id, scene.id, *(place or (None, figure.facing)))


async def _return(game: Game[World], party: list[Figure], scene: Scene) -> None:
    """Put the party back where it stood. Whoever finds a wall, or was away, joins the rest."""
    stood = {
        key: position
        for key, position in scene.last_positions.items()
        if scene.map.terrain(position.at) is not Terrain.WALL
    }
    displaced = []
    for figure in (f for f in party if not game.world.rider_of(f.id)):
        old = stood.get(figure.id)
        if old and not (figure.up and old.at in game.world.standing):
            await Placed(figure.id, scene.id, old.at, old.facing)
        else:
            displaced.append(figure)
    for figure in sorted(displaced, key=lambda f: f.id not in stood):
        old = stood.get(figure.id)
        if old and (at := free_hex_near(game.world, old.at)):
            await Placed(figure.id, scene.id, at, old.facing)
        else:
            await arrive(game, figure.id)


class CopyScene(SceneCommand, kind="copy-scene"):
    """Copy a scene with its creatures, but without the party."""

    fresh: bool = False
    """Whether the copy is as the scene was prepared, and not as play has left it."""

    async def run(self, game: Game[World]) -> None:
        world, old = game.world, game.world.scenes[self.scene]
        creatures = [figure for figure in figures_in(world, old.id) if dwells(figure)]
        if self.fresh:
            old, creatures = fresh_scene(old), fresh_creatures(world, old.id)
        name = suffixed(old.name, Name("(Kopie)", "(copy)"))
        copy = evolve(old, id=game.fresh_id(), name=name, last_positions={})
        treasure, laid_out = [await copy_pile(game, pile) for pile in (old.treasure, old.laid_out)]
        copy = await with_own_objects(game, copy, old.id)
        await ScenePrepared(evolve(copy, treasure=treasure, laid_out=laid_out))
        await copy_note(game, old.id, copy.id)
        twins = {}
        for figure in creatures:
            twin = evolve(figure, id=game.fresh_id(), scene=copy.id, master=None)
            await FigureAdded(await with_own_things(game, twin), copy_of=figure.id)
            if self.fresh and (stall := fresh_stall(world, figure.id)):
                await set_up_stall(game, twin.id, stall)
            await stock_own_things(game, twin.id)
            twins[figure.id] = twin.id
        posted = (f for f in world.unplayed.values() if f.scene == old.id and not self.fresh)
        if posts := tuple(
            evolve(f, id=twins.get(f.id) or game.fresh_id(), scene=copy.id) for f in posted
        ):
            await UnplayedNoted(posts)
        for rider, mount in game.world.mounts.items():
            if rider in twins and mount in twins:
                await Mounted(twins[rider], twins[mount], told=False)


class DeleteScene(SceneCommand, kind="delete-scene"):
    """Delete a scene and its creatures."""

    def check(self, world: World) -> None:
        if world.scene_by_id(self.scene).id == world.shown:
            raise Refusal("scene-shown", "This scene is being shown. Show another one first.")
        if self.scene in world.apart:
            raise Refusal("scene-shown", "Some of the party are there. Send them elsewhere first.")

    async def run(self, game: Game[World]) -> None:
        for figure in figures_in(game.world, self.scene):
            if dwells(figure):
                await FigureRemoved(figure.id)
            else:
                await Placed(figure.id, None, None, figure.facing)
        await SceneDeleted(self.scene)
        await mend_exits_to(game, self.scene)


class ShowScene(SceneCommand, kind="show-scene"):
    """Show a scene and bring the party there, without those who sit out.

    In a scene that it has been in, the party stands where it stood, unless it arrives `anew`.
    Of a split party only those in the spotlight go, and they join whoever is there.
    """

    anew: bool = False

    def check(self, world: World) -> None:
        super().check(world)
        if world.fight:
            raise end_it_first()

    async def run(self, game: Game[World]) -> None:
        scene, first = game.world.scenes[self.scene], game.world.shown is None
        joining = scene.id in game.world.apart
        await SceneShown(scene.id, scene.name)
        party = [
            figure
            for figure in game.world.figures.values()
            if figure.side == PARTY and figure.approved and figure.scene != scene.id
            if (first or figure.scene is not None) and not game.world.is_elsewhere(figure)
        ]
        if joining:
            for figure in (f for f in party if not game.world.rider_of(f.id)):
                await arrive(game, figure.id)
            await announce_arrival(game, [figure.id for figure in party])
        elif scene.board and scene.last_positions and not self.anew:
            await _return(game, party, scene)
        else:
            for figure in party:
                await _enter(game, figure, scene)
        for figure in party:
            if scene.board and game.world.figures[figure.id].at is None:
                await FoundNoRoom(figure.id)


class Paint(SceneCommand, kind="paint"):
    """Paint terrain on some hexes. A wall goes around whoever stands in its way."""

    hexes: tuple[Hex, ...]
    terrain: Terrain

    def check(self, world: World) -> None:
        world.scene_by_id(self.scene).check_on_map(*self.hexes)
        check_known(set(Terrain) - {Terrain.UNKNOWN}, self.terrain)

    async def run(self, game: Game[World]) -> None:
        walled = figures_in(game.world, self.scene) if self.terrain is Terrain.WALL else ()
        spared = {figure.at for figure in walled}
        await Painted(self.scene, tuple(h for h in self.hexes if h not in spared), self.terrain)


class EntranceSet(GameMasterEvent, kind="entrance-set"):
    scene: SceneId
    at: Hex

    def apply(self, world: World) -> World:
        return world.with_scene(evolve(world.scenes[self.scene], entrance=self.at))


class SetEntrance(SceneCommand, kind="set-entrance"):
    at: Hex

    def check(self, world: World) -> None:
        scene = world.scene_by_id(self.scene)
        scene.check_on_map(self.at)
        if scene.map.terrain(self.at) is Terrain.WALL:
            raise Refusal("no-room", "Nobody can stand there.")

    async def run(self, game: Game[World]) -> None:
        await EntranceSet(self.scene, self.at)


class SetShop(SceneCommand, kind="set-shop"):
    """Open or close the general shop for those who are in a scene."""

    open: bool

    async def run(self, game: Game[World]) -> None:
        await ScenePrepared(evolve(game.world.scenes[self.scene], shop_open=self.open))


class Station(SceneCommand, Generic[F], kind="station"):
    """Put a new creature on a hex of any scene."""

    at: Hex
    creature: F

    def check(self, world: World) -> None:
        self.creature.check(world.tables)
        world.side_name(self.creature.side)
        check_room(world.replace(shown=world.scene_by_id(self.scene).id), self.at)

    async def run(self, game: Game[World]) -> None:
        (name,) = distinct_names(game.world, self.creature.name, 1)
        place = evolve(self.creature, scene=self.scene, at=self.at, trail=(), veiled=False)
        place = await with_own_things(game, place)
        await FigureAdded(evolve(place, id=game.fresh_id(), name=name))
