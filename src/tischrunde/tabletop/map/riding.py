"""Riding: getting on and off a mount, and what parts the two.

`World.mounts` says who rides whom. A mount is wherever its rider is, but it is not `on_map`, so it
has no token and no turn, and is nobody's target.
"""

from typing import Any

from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Waivable,
    World,
    evolve,
)
from tischrunde.engine.figure import F
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.map.placement import Placed, free_hex_near, require_approved
from tischrunde.tabletop.map.walking import Revealed


def mounting_text(rider: Localizable, mount: Localizable) -> Localizable:
    return _("{name} mounts {mount}", name=rider, mount=mount)


def dismounting_text(rider: Localizable) -> Localizable:
    return _("{name} dismounts", name=rider)


def mounting_offer(world: World, command: FigureCommand[Any], mount: Figure | None) -> Offer:
    """The part of the offer that is the same under any rules."""
    offer = Offer(label=_("Mount"), command=command, minor=world.fight is not None)
    return (
        evolve(offer, title=mounting_text(world.figures[command.figure], mount)) if mount else offer
    )


def dismounting_offer(world: World, command: FigureCommand[Any]) -> Offer:
    title = dismounting_text(world.figures[command.figure])
    return Offer(label=_("Dismount"), command=command, title=title, minor=world.fight is not None)


def riding_text(world: World, figure: Figure) -> Localizable | None:
    """A few words for the card of a rider or of a mount."""
    if mount := world.mount_of(figure.id):
        return _("riding {mount}", mount=mount)
    rider = world.rider_of(figure.id)
    return _("carrying {name}", name=rider) if rider else None


class Mounted(Event, kind="mounted"):
    figure: FigureId
    target: FigureId
    told: bool = True
    """False for what is prepared in a scene that is not shown."""

    def apply(self, world: World) -> World:
        rider, mount = world.figures[self.figure], world.figures[self.target]
        world = world.without_plans(mount.id).replace(mounts={**world.mounts, rider.id: mount.id})
        return world.with_figure(evolve(rider, at=mount.at, trail=()))

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        """The two are seen or unseen together, so the rider alone decides."""
        return world.audience_of(self.figure)

    def log_line(self, reader: Reader) -> Line | None:
        title = mounting_text(reader.name(self.figure), reader.name(self.target))
        return Line(title=title) if self.told else None


class Dismounted(Event, kind="dismounted"):
    figure: FigureId
    thrown: bool = False
    """Whether the mount went down under its rider."""
    told: bool = True

    def apply(self, world: World) -> World:
        rider = world.figures[self.figure]
        world = world.replace(mounts={r: m for r, m in world.mounts.items() if r != rider.id})
        return world.with_figure(rider.thrown()) if self.thrown else world

    def log_line(self, reader: Reader) -> Line | None:
        name = reader.name(self.figure)
        if self.thrown:
            return Line(title=_("{name} falls from the saddle", name=name), tone="bad")
        return Line(title=dismounting_text(name)) if self.told else None


def require_no_rider(world: World, figure: Figure) -> None:
    if rider := world.rider_of(figure.id):
        raise Refusal("ridden", "{mount} is carrying {name}.", mount=figure, name=rider)


def require_on_foot(world: World, figure: Figure) -> None:
    if figure.id in world.mounts:
        raise Refusal("riding", "{name} has to dismount first.", name=figure)


def free_mounts(world: World[F], rider: Figure) -> list[F]:
    """The creatures in its scene that the figure may mount unasked, its companions first."""
    if rider.id in world.mounts or rider.carries(world.tables):
        return []
    found = (
        other
        for other in possible_mounts(world, rider)
        if other.master in (None, rider.id) and other.carries(world.tables)
    )
    return sorted(found, key=lambda mount: mount.master != rider.id)


def possible_mounts(world: World[F], rider: Figure) -> list[F]:
    """The creatures in its scene that the game master could let the figure mount."""
    busy = {rider.id, *world.mounts, *world.mounts.values()}
    return [
        other
        for other in world.figures.values()
        if other.creature and other.side == rider.side and other.up and other.id not in busy
        if other.approved and _together(rider, other)
    ]


def _together(rider: Figure, mount: Figure) -> bool:
    return rider.scene == mount.scene and (rider.at is None) == (mount.at is None)


def check_mounting(world: World, rider: Figure, mount: Figure, *, overrule: bool) -> None:
    """Refuse a pair that cannot ride, however far apart the two stand in their scene."""
    for figure in (rider, mount):
        require_approved(figure)
        figure.require_up()
        require_no_rider(world, figure)
        require_on_foot(world, figure)
    if mount.id == rider.id or not mount.creature or mount.side != rider.side:
        raise Refusal("no-mount", "Only another creature of one’s own side can be ridden.")
    if not _together(rider, mount):
        raise _out_of_reach(rider, mount)
    objections = []
    if not mount.carries(world.tables):
        objections.append(Waivable("no-mount", "{mount} is not fit to carry a rider.", mount=mount))
    if mount.master not in (None, rider.id):
        objections.append(Waivable("not-own-mount", "{mount} follows someone else.", mount=mount))
    if objections and not overrule:
        raise Waivable.together(objections)


def check_mounting_beside(world: World, rider: Figure, mount: Figure, *, overrule: bool) -> None:
    """`check_mounting` for a figure that gets on by itself, and so has to stand next to it."""
    if rider.at and mount.at and not world.board.within_reach(rider.at, mount.at):
        raise _out_of_reach(rider, mount)
    check_mounting(world, rider, mount, overrule=overrule)


def _out_of_reach(rider: Figure, mount: Figure) -> Refusal:
    return Refusal("mount-away", "{name} has to stand next to {mount}.", name=rider, mount=mount)


def check_dismounting(world: World, rider: Figure) -> None:
    if rider.id not in world.mounts:
        raise Refusal("not-riding", "{name} is not riding.", name=rider)
    if rider.at and free_hex_near(world.replace(shown=rider.scene), rider.at) is None:
        raise Refusal("no-room", "There is no room to dismount here.")


def _is_shown(world: World, figure: FigureId) -> bool:
    return world.figures[figure].scene in world.scenes_in_play


async def get_on(game: Game[World], rider: FigureId, mount: FigureId) -> None:
    """The rider moves onto the mount's hex. If only one of them was hidden, it shows itself."""
    hidden = [key for key in (rider, mount) if game.world.figures[key].hidden]
    if len(hidden) == 1:
        await Revealed(hidden[0])
    await Mounted(rider, mount, _is_shown(game.world, rider))


async def get_off(game: Game[World], rider: FigureId) -> FigureId:
    """The rider keeps the hex, and the mount steps aside. Returns the mount."""
    mount = game.world.figures[game.world.mounts[rider]]
    await Dismounted(rider, told=_is_shown(game.world, rider))
    if mount.at and (aside := free_hex_near(game.world.replace(shown=mount.scene), mount.at)):
        await Placed(mount.id, mount.scene, aside, mount.facing)
    return mount.id


def parted(world: World) -> FigureId | None:
    """A rider who can stay in the saddle no longer, if there is one."""
    for rider, mount in world.mounts.items():
        one, other = world.figures[rider], world.figures[mount]
        alike = (one.side, one.hidden) == (other.side, other.hidden)
        if not (one.up and other.up and alike and _in_one_place(one, other)):
            return rider
    return None


def _in_one_place(rider: Figure, mount: Figure) -> bool:
    return (rider.scene, rider.at) == (mount.scene, mount.at)


class Unseat(Command, kind="unseat"):
    """End a ride because one of the two is out, has changed sides, or was moved alone."""

    sender = "rules"
    figure: FigureId

    async def run(self, game: Game[World]) -> None:
        world = game.world
        rider, mount = world.figures[self.figure], world.figures[world.mounts[self.figure]]
        if rider.up and mount.up and _in_one_place(rider, mount):
            await get_off(game, rider.id)
        else:
            thrown = rider.up and not mount.up
            await Dismounted(rider.id, thrown, told=rider.up and _is_shown(world, rider.id))


class SetMount(FigureCommand, kind="set-mount"):
    """Put a figure on a creature of its side, or without one take it off. It costs no action."""

    sender = "game master"
    mount: FigureId | None = None

    def check(self, world: World) -> None:
        rider = world.figure(self.figure)
        if self.mount is None:
            check_dismounting(world, rider)
        else:
            check_mounting(world, rider, world.figure(self.mount), overrule=self.overrule)

    async def run(self, game: Game[World]) -> None:
        await (get_on(game, self.figure, self.mount) if self.mount else get_off(game, self.figure))
