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
    return _under_house_rules(parse(expression), house_rules), label


def _under_house_rules(found: Dice | Check | Save, house_rules: Path | None) -> Dice | Check | Save:
    if house_rules is None:
        return found
    from tischrunde.rulesets.kerr.tables import load_tables  # Slow, and rarely needed.

    tables = load_tables(house_rules)
    if isinstance(found, Check):
        plain = found.dice == tables.rulings.dice(found.dice.count)
        return replace(found, criticals=tables.criticals(found.dice.count) if plain else None)
    return found


def dice_of(roll: Dice | Check | Save) -> Dice | Pool:
    return roll if isinstance(roll, Dice) else roll.dice if isinstance(roll, Check) else roll.pool
