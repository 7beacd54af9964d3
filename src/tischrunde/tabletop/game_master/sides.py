"""Sides: naming them, their attitude to the party, and figures who change from one to another."""

from tischrunde.engine import (
    FOES,
    ONLOOKER,
    PARTY,
    Attitude,
    Command,
    Event,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Reader,
    SceneId,
    SideId,
    World,
    check_name,
    evolve,
)
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.tabletop.combat.leaving import Surrendered
from tischrunde.tabletop.setup import FIRST_SIDES, SideNamed
from tischrunde.tabletop.typed_text import as_typed

MAX_SIDES = 12
"""A campaign of format 1 can have 8, and needs room for a side of each attitude."""
USUAL_NAMES = {
    Attitude.ALLIED: Name("Verbündete", "Allies"),
    Attitude.NEUTRAL: Name("Unbeteiligte", "Bystanders"),
    Attitude.HOSTILE: FIRST_SIDES[FOES],
}
ATTITUDE_WORDS: dict[Attitude, Localizable] = {
    Attitude.ALLIED: _("allied"),
    Attitude.NEUTRAL: _("neutral"),
    Attitude.HOSTILE: _("hostile"),
}


class AttitudeSet(Event, kind="attitude-set"):
    side: SideId
    attitude: Attitude
    in_scene: bool = False
    """Whether any of the side were in the scene shown. Otherwise it was preparation."""

    def apply(self, world: World) -> World:
        attitudes = {**world.attitudes, self.side: self.attitude}
        listed = {side: how for side, how in attitudes.items() if how is not Attitude.HOSTILE}
        members = [figure.id for figure in world.on_map if figure.side == self.side]
        return world.without_plans(*members).replace(attitudes=listed)

    def log_line(self, reader: Reader) -> Line | None:
        if not (self.in_scene and reader.knows_side(self.side)):
            return None
        side, attitude = reader.side(self.side), ATTITUDE_WORDS[self.attitude]
        return Line(title=_("{side}: now {attitude}", side=side, attitude=attitude))


class SideChanged(Event, kind="side-changed"):
    figure: FigureId
    side: SideId
    attitude: Attitude
    master: FigureId | None
    in_scene: bool
    """Whether it was in a scene in play. Otherwise it was preparation."""

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        unaware = figure.unaware and self.side != PARTY
        changed = evolve(figure, side=self.side, master=self.master, unaware=unaware)
        return world.without_plans(self.figure).with_figure(changed)

    def log_line(self, reader: Reader) -> Line | None:
        if not self.in_scene:
            return None
        name = reader.name(self.figure)
        if self.side == PARTY:
            return Line(title=_("{name} joins the party", name=name), tone="good")
        side = reader.side(self.side) if reader.knows_side(self.side) else None
        return Line(
            title=_("{name} is now {attitude}", name=name, attitude=ATTITUDE_WORDS[self.attitude]),
            text=None if side == USUAL_NAMES[self.attitude] else side,
            tone="bad" if self.attitude is Attitude.HOSTILE else "",
        )

    def recap_line(self, reader: Reader) -> Localizable | None:
        line = self.log_line(reader)
        return line.title if line else None


def side_with(world: World, attitude: Attitude, scene: SceneId | None) -> SideId | None:
    """The side for somebody of this attitude, or `None` if one has to be made.

    It is one in plain view in the scene, or else one with the usual name, so no name is given away.
    """
    there = world.replace(shown=scene)
    seen = [f for f in world.figures.values() if f.scene == scene and there.sees(ONLOOKER, f)]
    usual = (side for side, name in world.sides.items() if name == USUAL_NAMES[attitude])
    sides = (*(figure.side for figure in seen if figure.up), *usual)
    return next((s for s in sides if s != PARTY and world.attitude(s) is attitude), None)


def check_side(
    world: World, side: SideId | None, attitude: Attitude, scene: SceneId | None
) -> None:
    """Refuse what `side_for` could not do."""
    if side is not None:
        world.side_name(side)
    elif side_with(world, attitude, scene) is None:
        _check_room_for_a_side(world)


async def side_for(
    game: Game[World], side: SideId | None, attitude: Attitude, scene: SceneId | None
) -> SideId:
    """The side that is named, or else one with this attitude, which is made if there is none."""
    if found := side or side_with(game.world, attitude, scene):
        return found
    new = game.fresh_id()
    await SideNamed(new, USUAL_NAMES[attitude])
    await _set_attitude(game, new, attitude)
    return new


async def change_side(game: Game[World], figure: FigureId, side: SideId) -> None:
    """Move a figure with its companions and mount. A companion going alone loses its master."""
    world = game.world
    if world.figures[figure].side == side:
        return
    mount = world.mounts.get(figure)
    along = (f for f in world.figures.values() if f.master == figure or f.id == mount)
    for own in (world.figures[figure], *along):
        master = figure if own.master == figure else None
        in_play = world.scene_of(own) in world.scenes_in_play
        await SideChanged(own.id, side, world.attitude(side), master, in_play)


async def _set_attitude(game: Game[World], side: SideId, attitude: Attitude) -> None:
    world = game.world
    if attitude is not world.attitude(side):
        here = any(f.side == side and f.scene == world.shown for f in world.figures.values())
        await AttitudeSet(side, attitude, here)


def _check_room_for_a_side(world: World) -> None:
    if len(world.sides) >= MAX_SIDES:
        raise Refusal("too-many-sides", "There can be {most} sides. Rename one.", most=MAX_SIDES)


class NameSide(Command, kind="name-side"):
    """Rename a side, or without `side` add one, which joins a fight at the next initiative.

    Without an `attitude`, a new side is hostile and an old one stays as it is.
    """

    sender = "game master"
    name: str
    side: SideId | None = None
    attitude: Attitude | None = None

    def check(self, world: World) -> None:
        check_name(self.name)
        if self.side is None:
            return _check_room_for_a_side(world)
        world.side_name(self.side)
        if self.side == PARTY and self.attitude not in (None, Attitude.ALLIED):
            raise Refusal("own-side", "The party cannot be neutral or hostile to itself.")
        return None

    async def run(self, game: Game[World]) -> None:
        side = self.side or game.fresh_id()
        await SideNamed(side, as_typed(self.name, game.world.sides.get(side)))
        if self.attitude:
            await _set_attitude(game, side, self.attitude)


class ChangeSide(FigureCommand, kind="change-side"):
    """Move a figure with its companions to a `side`, or else to one with this `attitude`.

    In a fight its plans are dropped, and it acts when its new side is next due. One who had
    surrendered is free again.
    """

    sender = "game master"
    attitude: Attitude = Attitude.HOSTILE
    side: SideId | None = None

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_side(world, self.side, self.attitude, figure.scene)
        if figure.side == (self.side or side_with(world, self.attitude, figure.scene)):
            raise Refusal("no-change", "That would change nothing.")

    async def run(self, game: Game[World]) -> None:
        scene = game.world.figures[self.figure].scene
        await change_side(game, self.figure, await side_for(game, self.side, self.attitude, scene))
        if game.world.figures[self.figure].surrendered:
            await Surrendered(self.figure, surrendered=False)
