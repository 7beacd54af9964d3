"""The exact odds of one attack, for any rule set."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from typing import Any

from tischrunde.engine import Figure, RuleSet
from tischrunde.rulebook import BaseTables
from tischrunde.wording import Wordable


@dataclass(frozen=True, kw_only=True)
class Situation:
    distance: int = 1
    from_behind: bool = False
    dodging: bool = False
    charge: bool = False
    throw: bool = False
    spell: str | None = None
    charges: int = 1


@dataclass(frozen=True)
class AttackOdds:
    explained: Wordable
    hit: Fraction
    loss: Mapping[int, Fraction]
    """Misses included, and not capped by what the target has left."""
    down: Fraction

    @property
    def mean_loss(self) -> Fraction:
        return sum((points * chance for points, chance in self.loss.items()), Fraction(0))


def attack_odds(
    ruleset: RuleSet[Any],
    tables: BaseTables,
    attacker: Figure,
    target: Figure,
    situation: Situation,
) -> AttackOdds:
    staged = import_module(f"tischrunde.lab.{ruleset.id}.attack")
    odds: AttackOdds = staged.attack_odds(tables, attacker, target, situation)
    return odds
