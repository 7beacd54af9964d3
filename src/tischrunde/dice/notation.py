"""Turning text into a sum, a check or a save."""

from collections.abc import Mapping
from functools import lru_cache

from tischrunde.dice.checks import THREE_DICE, Check
from tischrunde.dice.reader import read_expression
from tischrunde.dice.saves import Pool, Save
from tischrunde.dice.sums import Dice


def parse(text: str, values: Mapping[str, int] | None = None) -> Dice | Check | Save:
    """Read a sum ("2W6+1"), a check ("3W6 vs 12") or a save ("4w6 Rettung").

    `values` holds a character's "st", "dx" and "iq", for checks such as "3W vs IQ+3". "DX" and
    "adj. DX" both read "dx". Only a check on plain 3d6 has criticals. A label is refused:
    take it off with `split_label` first.
    """
    return _parse(text, tuple(values.items()) if values else ())


@lru_cache(maxsize=1024)
def _parse(text: str, values: tuple[tuple[str, int], ...]) -> Dice | Check | Save:
    found, target, is_save = read_expression(text, dict(values))
    dice = Dice.from_sum(found)
    if target is not None:
        return Check(dice, target, THREE_DICE if dice == Dice.of(3, 6) else None)
    return Save(Pool(dice.count)) if is_save else dice
