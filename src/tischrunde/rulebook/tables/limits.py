"""Limits on the dice in house rules."""

from tischrunde.dice import Dice
from tischrunde.i18n import Refusal
from tischrunde.rulebook.tables.rows import Model

MAX_TOTALS = 1_000


def check_dice(value: object) -> None:
    """Refuse dice whose exact odds are slow, since previews and bots need them at every move."""
    if isinstance(value, Dice):
        if len(value.outcomes) > MAX_TOTALS:
            raise Refusal(
                "too-many-totals",
                "{dice} has more than {most} different totals. Use fewer or smaller dice.",
                dice=value,
                most=MAX_TOTALS,
            )
        value.distribution()  # Refuses what would take too long.
    elif isinstance(value, Model | tuple):
        for part in dict(value).values() if isinstance(value, Model) else value:
            check_dice(part)


def check_initiative_dice(dice: Dice) -> Dice:
    """Refuse dice that always tie, since initiative is rolled again after a tie."""
    if len(dice.outcomes) < 2:
        raise Refusal(
            "constant_initiative",
            "With {dice} every roll for initiative is a tie. Use dice with several results.",
            dice=dice,
        )
    return dice
