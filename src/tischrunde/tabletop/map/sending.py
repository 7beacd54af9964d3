"""Sending figures to another scene. Sending some of the party splits it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Reader,
    SceneId,
    World,
    evolve,
)
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Listed, Localizable, Name, Refusal, _
from tischrunde.tabletop.map.placement import (
    FoundNoRoom,
    arrival_place,
    free_hex_near,
    is_in,
    require_approved,
)
from tischrunde.tabletop.map.spotlight import (
    move_spotlight,
    nobody_there,
    require_no_fight,
    scenes_with_party,
)

MAX_AT_ONCE = 200


class Sent(Event, kind="sent"):
    figure: FigureId
    scene: SceneId
    at: Hex | None
    facing: int

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        if figure.scene == world.shown != self.scene:
            world = world.without_plans(figure.id)
        if figure.side == PARTY and self.scene not in world.scenes_in_play:
            world = world.replace(apart=(*world.apart, self.scene))
        captive = figure.surrendered and figure.creature
        place = evolve(figure, scene=self.scene, at=self.at, facing=self.facing, trail=())
        return world.with_figure(evolve(place, surrendered=captive))


def _names(reader: Reader, figures: Iterable[FigureId]) -> Localizable:
    return Listed(tuple(map(reader.name, figures)))


class WentAway(Event, kind="went-away"):
    """Figures were seen to leave a scene. Those who stay do not learn where to."""

    figures: tuple[FigureId, ...]

    def log_line(self, reader: Reader) -> Line:
        names = _names(reader, self.figures)
        if len(self.figures) == 1:
            return Line(title=_("{name} goes away", name=names))
        return Line(title=_("{names} go away", names=names))

    def recap_line(self, reader: Reader) -> Localizable:
        return Joined((self.log_line(reader).title, "."), "")


class Arrived(Event, kind="arrived"):
    """Figures were seen to come into a scene. The game master's line says which."""

    figures: tuple[FigureId, ...]
    place: Name

    def log_line(self, reader: Reader) -> Line:
        names = _names(reader, self.figures)
        place = self.place if reader.viewer.game_master else None
        if len(self.figures) == 1:
            return Line(title=_("{name} arrives", name=names), text=place)
        return Line(title=_("{names} arrive", names=names), text=place)

    def recap_line(self, reader: Reader) -> Localizable | None:
        """Those who arrive get a new chapter instead."""
        if any(map(reader.viewer.plays, self.figures)):
            return None
        return Joined((self.log_line(reader).title, "."), "")


class SceneEntered(Event, kind="scene-entered"):
    """The heading of a new scene, in the logs of those whose figures were sent there."""

    figures: tuple[FigureId, ...]
    scene: SceneId
    name: Name

    def audience(self, world: World) -> tuple[FigureId, ...]:
        return self.figures

    def log_line(self, reader: Reader) -> Line | None:
        return None if reader.viewer.game_master else Line(title=self.name, heading=True)


def with_companions(world: World, figures: Sequence[FigureId]) -> list[Figure]:
    """The figures, and the companions and mounts that are with them."""
    named = {key: world.figures[key] for key in figures}
    companions = {
        f.id: f
        for f in world.figures.values()
        if f.master in named and f.approved and f.scene == named[f.master].scene
    }
    going = named | companions
    going |= {mount.id: mount for key in going if (mount := world.mount_of(key))}
    return list(going.values())


def travellers(world: World, figures: Sequence[FigureId], scene: SceneId) -> list[Figure]:
    """The figures `with_companions`, without those who are in the scene already."""
    # One of the party who was only placed in a prepared scene has yet to get there.
    return [
        figure
        for figure in with_companions(world, figures)
        if not is_in(world, figure, scene) or world.scene_of(figure) != scene
    ]


async def send(
    game: Game[World], figures: Sequence[FigureId], scene: SceneId, spot: Hex | None = None
) -> None:
    """Send figures with their companions: to the `spot`, their friends, or the entrance."""
    moving = travellers(game.world, figures, scene)
    seen_leaving = defaultdict(list)
    for figure in moving:
        if figure.scene and is_in(game.world, figure, figure.scene) and game.world.in_sight(figure):
            seen_leaving[figure.scene].append(figure.id)
    for group in seen_leaving.values():
        await WentAway(tuple(group))
    carried = {game.world.mounts.get(figure.id) for figure in moving}
    for figure in (figure for figure in moving if figure.id not in carried):
        there = game.world.replace(shown=scene)
        place = (figure.hex, figure.facing) if is_in(there, figure, scene) and figure.at else None
        if spot and there.has_map and (near := free_hex_near(there, spot)):
            place = near, figure.facing
        place = place or arrival_place(there, figure)
        await Sent(figure.id, scene, *(place or (None, figure.facing)))
    world = game.world
    if scene not in world.scenes_in_play:
        return
    if new := tuple(figure.id for figure in moving if figure.scene != scene):
        await SceneEntered(new, scene, world.scenes[scene].name)
    await announce_arrival(game, [figure.id for figure in moving])
    for figure in moving:
        if not is_in(world, world.figures[figure.id], scene):
            await FoundNoRoom(figure.id)


async def announce_arrival(game: Game[World], figures: Sequence[FigureId]) -> None:
    world = game.world
    if seen := tuple(key for key in figures if world.in_sight(world.figures[key])):
        await Arrived(seen, world.scene_by_id(world.figures[seen[0]].scene or "").name)


async def pass_spotlight(game: Game[World], scene: SceneId, *, anyway: bool = False) -> None:
    """Let the spotlight follow those who were sent to the scene, if none of the party stays."""
    world = game.world
    deserted = world.shown not in scenes_with_party(world) and not world.fight
    if scene in world.apart and (anyway or deserted):
        await move_spotlight(game, scene)


class SendFigures(Command, kind="send-figures"):
    """Send figures with their companions to any scene, also out of a fight or back into it.

    With `spotlight`, the spotlight follows them. It does so anyway if none of the party stays.
    """

    sender = "game master"
    figures: tuple[FigureId, ...]
    scene: SceneId
    spotlight: bool = False

    def removes(self, world: World) -> frozenset[FigureId]:
        return frozenset(figure.id for figure in travellers(world, self.figures, self.scene))

    def check(self, world: World) -> None:
        scene = world.scene_by_id(self.scene)
        if not 0 < len(self.figures) <= MAX_AT_ONCE:
            raise Refusal("nobody", "Choose between 1 and {most} figures.", most=MAX_AT_ONCE)
        for key in self.figures:
            require_approved(world.figure(key))
        moving = travellers(world, self.figures, scene.id)
        if not moving:
            name = world.figures[self.figures[0]]
            raise Refusal("on-map", "{name} is already in the scene.", name=name)
        party = any(figure.side == PARTY for figure in moving)
        if party and world.shown is None:
            raise Refusal("no-scene", "First show the party a scene.")
        if self.spotlight and scene.id != world.shown:
            require_no_fight(world)
            if not party and scene.id not in world.apart:
                raise nobody_there()

    async def run(self, game: Game[World]) -> None:
        await send(game, self.figures, self.scene)
        await pass_spotlight(game, self.scene, anyway=self.spotlight)
