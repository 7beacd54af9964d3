"""Creatures as they were before they first woke or fought, for a fresh copy of their scene."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from tischrunde.engine import PARTY, Figure, FigureId, World
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.world import W

F = TypeVar("F", bound=Figure)


def dwells(figure: Figure) -> bool:
    """Whether it belongs to its scene, and so to a copy of that."""
    return figure.creature and figure.side != PARTY


def with_unplayed(world: W, figures: Iterable[Figure]) -> W:
    """The world that remembers these creatures as they are, unless it does already.

    One that has a master may have been summoned in play, and must not come back.
    """
    new = {f.id: f for f in figures if dwells(f) and not f.master and f.id not in world.unplayed}
    return world.replace(unplayed={**world.unplayed, **new}) if new else world


def without_unplayed(world: World, *figures: FigureId) -> World:
    return world.replace(unplayed={k: f for k, f in world.unplayed.items() if k not in figures})


def entering_fight(world: W) -> W:
    """The world at the start of a turn. At the first, it remembers who is awake and who is out."""
    if world.fight:
        return world
    out = tuple(f.id for f in world.figures.values() if f.at is None or not f.up)
    if out != world.out_before_fight:
        world = world.replace(out_before_fight=out)
    return with_unplayed(world, (f for f in world.on_map if not f.unaware))


class UnplayedNoted(GameMasterEvent, Generic[F], kind="unplayed-noted"):
    creatures: tuple[F, ...]

    def apply(self, world: World) -> World:
        return with_unplayed(world, self.creatures)
