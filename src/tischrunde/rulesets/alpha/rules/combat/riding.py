"""Mounting and dismounting, each of which takes the round's action. § none: our ruling"""

from collections.abc import Iterator

from tischrunde.engine import FigureId, Game, Offer, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import _
from tischrunde.rulesets.alpha.rules.combat.actions import Action, AnyTimeStep, Rank, Tap
from tischrunde.rulesets.alpha.rules.combat.phases import TookTurn, hexes_a_round, walker
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.tabletop.map import riding
from tischrunde.tabletop.map.pathfinding import Pathfinder


class Mount(AnyTimeStep, kind="mount"):
    """Going up to a creature of one's own side and getting on."""

    rank = Rank(mount=10, approach=65)
    target: FigureId

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.target is None:
            yield from _mountings(tap.world, tap.figure, tap.destination)

    def check_after_move(self, world: World, figure: Figure) -> None:
        mount = world.figure(self.target)
        riding.check_mounting_beside(world, figure, mount, overrule=self.overrule)

    async def perform(self, game: Game[World]) -> None:
        await riding.get_on(game, self.figure, self.target)

    def describe(self, world: World) -> Offer:
        rider, mount = world.figures[self.figure], world.figures.get(self.target)
        offer = riding.mounting_offer(world, self, mount)
        if mount is None:
            return offer
        hexes = hexes_a_round(world.replace(mounts={rider.id: mount.id}), rider)
        speed = _("Movement {hexes} in the saddle", hexes=hexes)
        return evolve(offer, detail=speed, target=mount.at)


class Dismount(AnyTimeStep, kind="dismount"):
    """Getting off, which also uses up the mount's round."""

    phases = (Phase.MOVE, Phase.MELEE)
    rank = Rank(approach=66, walk=45, melee=66)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.figure.id in tap.world.mounts:
            yield cls(tap.figure.id, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        riding.check_dismounting(world, figure)

    async def perform(self, game: Game[World]) -> None:
        mount = await riding.get_off(game, self.figure)
        if game.world.fight:
            await TookTurn(mount, spends_action=True)

    def describe(self, world: World) -> Offer:
        return riding.dismounting_offer(world, self)


def _mountings(world: World, rider: Figure, at: Hex | None) -> Iterator[Mount]:
    """Mounting the creature on that hex, or without a hex the likeliest one."""
    mounts = riding.free_mounts(world, rider)
    for mount in [mount for mount in mounts if at in (None, mount.at)][:1]:
        path = Pathfinder(walker(world, rider)).next_to(mount) if mount.at else ()
        yield Mount(rider.id, mount.id, path=path)


def riding_offers(world: World, figure: Figure, at: Hex | None) -> list[Offer]:
    """Outside a fight: mounting or dismounting, if that is what a tap on the hex can mean."""
    if figure.id in world.mounts:
        return [Dismount(figure.id).offer(world)] if at is None else []
    return [mounting.offer(world) for mounting in _mountings(world, figure, at)]
