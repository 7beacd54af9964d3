"""The circumstances of one attack, the map that it is made on, and its odds."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from tischrunde.board import Board
from tischrunde.engine import FOES, PARTY, Figure, Scene, evolve
from tischrunde.engine.world import W
from tischrunde.hexes import Hex
from tischrunde.i18n import Localizable, Name
from tischrunde.tabletop.map.placement import EAST, WEST
from tischrunde.tabletop.mechanisms.traits import Delivery
from tischrunde.tabletop.setup import FIRST_SIDES

ATTACKER, TARGET = "attacker", "target"
MAX_DISTANCE = 198


@dataclass(frozen=True, kw_only=True)
class Situation:
    distance: int = 1
    from_behind: bool = False
    from_side: bool = False
    unaware: bool = False
    dodging: bool = False
    charge: bool = False
    throw: bool = False
    spell: str | None = None
    charges: int = 1
    parry: str | None = None
    """Either "regular" or "out-of-turn"."""


FACE_TO_FACE = Situation()


@dataclass(frozen=True)
class AttackOdds:
    explained: Localizable
    hit: Fraction
    loss: Mapping[int, Fraction]
    """The chance of each loss, misses included. It is not capped by the target's `health`."""
    health: int
    delivery: Delivery | None = None
    """How it comes, if the rules have traits."""

    @property
    def down(self) -> Fraction:
        """The chance that the target is out of the fight."""
        return sum(
            (chance for points, chance in self.loss.items() if points >= self.health), Fraction(0)
        )

    @property
    def mean_loss(self) -> Fraction:
        return sum((points * chance for points, chance in self.loss.items()), Fraction(0))


def facing_off(
    world: W, attacker: Figure, target: Figure, apart: int, situation: Situation = FACE_TO_FACE
) -> W:
    """A world with just these two on a strip of map. The `situation` says how the target stands."""
    scene = Scene(id="strip", name=Name("", ""), board=Board.blank(apart + 1, 1))
    facing = EAST if situation.from_behind else EAST + 1 if situation.from_side else WEST
    target = evolve(target, unaware=True) if situation.unaware else target
    figures = (
        evolve(attacker, id=ATTACKER, side=PARTY, scene=scene.id, at=Hex(0, 0), facing=EAST),
        evolve(target, id=TARGET, side=FOES, scene=scene.id, at=Hex(apart, 0), facing=facing),
    )
    by_id = {figure.id: figure for figure in figures}
    return world.replace(sides=FIRST_SIDES, figures=by_id, scenes={scene.id: scene}, shown=scene.id)
