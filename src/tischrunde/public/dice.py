"""Rolls and their odds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from random import Random

from tischrunde.cli.dice.expression import dice_of, read_expression
from tischrunde.dice import Check, Dice, Pool, Save
from tischrunde.public import File

__all__ = ["Odds", "Roll", "odds", "roll"]


@dataclass(frozen=True, kw_only=True)
class Roll:
    faces: tuple[int, ...]
    total: int
    """For a save, the number of sixes."""
    grade: str | None
    """`None` for a plain sum."""
    label: str | None = field(default=None, repr=False)
    """The words after the dice, if there are any."""


@dataclass(frozen=True, kw_only=True)
class Odds:
    totals: dict[int, Fraction]
    mean: Fraction
    grades: dict[str, Fraction]
    """Empty for a plain sum."""
    success: Fraction | None
    """`None` unless it is a check."""


def roll(
    expression: str,
    *,
    seed: int | None = None,
    faces: Sequence[int] | None = None,
    house_rules: File | None = None,
) -> Roll:
    """Roll a sum, a check or a save, or read the `faces` of dice thrown by hand."""
    wanted, label = _read(expression, house_rules)
    dice = dice_of(wanted)
    throw = dice.roll(Random(seed)) if faces is None else dice.read(faces)
    total = dice.total(throw)
    grade = None if isinstance(wanted, Dice) else wanted.grade(total).value
    return Roll(faces=throw.faces, total=total, grade=grade, label=label or None)


def odds(expression: str, *, house_rules: File | None = None) -> Odds:
    """The exact odds of a sum, a check or a save."""
    wanted, _label = _read(expression, house_rules)
    dice = dice_of(wanted)
    totals = dice.shown_distribution() if isinstance(dice, Pool) else dice.distribution()
    graded = () if isinstance(wanted, Dice) else wanted.chances().items()
    return Odds(
        totals=totals.chances(),
        mean=totals.mean,
        grades={grade.value: chance for grade, chance in graded},
        success=wanted.success if isinstance(wanted, Check) else None,
    )


def _read(expression: str, house_rules: File | None) -> tuple[Dice | Check | Save, str]:
    return read_expression([expression], None if house_rules is None else Path(house_rules))
