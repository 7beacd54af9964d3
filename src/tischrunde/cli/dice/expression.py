"""The dice expression of `roll` and `odds`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tischrunde.cli.parser import Argument
from tischrunde.dice import Check, Dice, Pool, Save, parse, split_label
from tischrunde.i18n import _

EXPRESSION = Argument(
    "expression", "EXPR", _("A sum (2d6+1), a check (3d6 vs 12) or a save (4d6 save)."), many=True
)


def read_expression(
    words: Sequence[str], house_rules: Path | None
) -> tuple[Dice | Check | Save, str]:
    """The roll and its label. Several words are one line, so `roll 3d6 vs 12` needs no quotes."""
    expression, label = split_label(" ".join(word.strip() for word in words))
    return _apply_house_rules(parse(expression), house_rules), label


def _apply_house_rules(roll: Dice | Check | Save, house_rules: Path | None) -> Dice | Check | Save:
    if house_rules is None:
        return roll
    from tischrunde.rulesets.kerr.tables import load_tables  # Slow, and rarely needed.

    tables = load_tables(house_rules)
    if isinstance(roll, Check):
        plain = roll.dice == tables.rulings.dice(roll.dice.count)
        return replace(roll, criticals=tables.criticals(roll.dice.count) if plain else None)
    return roll


def dice_of(roll: Dice | Check | Save) -> Dice | Pool:
    return roll if isinstance(roll, Dice) else roll.dice if isinstance(roll, Check) else roll.pool
