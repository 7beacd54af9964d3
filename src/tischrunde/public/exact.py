"""The exact odds of an attack and of a duel."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tischrunde.engine import check_range
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.lab.exact import duel as duels
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.situation import MAX_DISTANCE, Situation
from tischrunde.public import File
from tischrunde.public.files import Character, Rules, opponents
from tischrunde.registry import ruleset_named

__all__ = ["Attack", "Duel", "attack", "duel"]


@dataclass(frozen=True, kw_only=True)
class Attack:
    hit: Fraction
    loss: dict[int, Fraction]
    """The chance that the target loses so many points, misses included."""
    mean: Fraction
    down: Fraction
    explained: str


@dataclass(frozen=True, kw_only=True)
class Duel:
    wins: tuple[float, float]
    stalemate: float
    turns: dict[int, float]
    """The chance that it ends in each turn."""
    mean_turns: float | None
    left_out: tuple[str, ...]
    """The paths of the traits and manoeuvres that it does not count."""


def attack(
    attacker: Character | File,
    target: Character | File,
    *,
    rules: Rules | File | None = None,
    distance: int = 1,
    from_behind: bool = False,
    from_side: bool = False,
    unaware: bool = False,
    dodging: bool = False,
    charge: bool = False,
    throw: bool = False,
    spell: str | None = None,
    charges: int = 1,
    parry: Literal["regular", "out-of-turn"] | None = None,
) -> Attack:
    """One attack with the attacker's first weapon, or with a `spell`."""
    check_range(1, MAX_DISTANCE, distance)
    if parry not in (None, "regular", "out-of-turn"):
        raise Refusal("bad-parry", "A parry is “regular” or “out-of-turn”.")
    chosen, own, other = opponents(attacker, target, rules)
    situation = Situation(
        distance=distance,
        from_behind=from_behind,
        from_side=from_side,
        unaware=unaware,
        dodging=dodging,
        charge=charge,
        throw=throw,
        spell=spell,
        charges=charges,
        parry=parry,
    )
    found = attack_odds(ruleset_named(chosen.id), chosen._tables, own, other, situation)
    return Attack(
        hit=found.hit,
        loss=dict(found.loss),
        mean=found.mean_loss,
        down=found.down,
        explained=ENGLISH(found.explained),
    )


def duel(
    first: Character | File, second: Character | File, *, rules: Rules | File | None = None
) -> Duel:
    """The two stand face to face, and strike with their first weapons until one falls."""
    chosen, own, other = opponents(first, second, rules)
    found = duels.duel(ruleset_named(chosen.id), chosen._tables, own, other)
    return Duel(
        wins=found.wins,
        stalemate=found.stalemate,
        turns=dict(found.turns),
        mean_turns=found.mean_turns,
        left_out=tuple(each.path for each in found.left_out),
    )
