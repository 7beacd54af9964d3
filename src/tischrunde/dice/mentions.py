"""Finding dice in running text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tischrunde.dice.notation import parse
from tischrunde.dice.sums import Dice
from tischrunde.i18n import Refusal

_GROUP = r"(?:(?:[0-9]{1,3}[ ]?)?[dw](?:[0-9]{1,4}|%)(?:[kd][hl][0-9]{0,3})?|[0-9]{1,3}(?-i:W))"
_NUMBER = r"[0-9]{1,9}(?![.,][0-9])"
# A dash between spaces is punctuation: "2d6 – 3 of them asleep".
_MENTION = re.compile(
    rf"""(?<![^\W_])(?<![0-9][.,]) (?:{_NUMBER}[x×*])? {_GROUP}
    (?: (?:[ ]?[+−][ ]?|[-–]) (?:{_GROUP}|{_NUMBER}) | (?:[ ]?[x×*·][ ]?|/) {_NUMBER} ){{0,8}}
    (?![^\W_])""",
    re.IGNORECASE | re.VERBOSE,
)
_AGAINST = re.compile(r"[ -]?(?:vs|gegen|against|save|rettung|probe|check)", re.IGNORECASE)


class DiceMention(NamedTuple):
    start: int
    end: int
    dice: Dice
    is_check: bool
    """Whether the words after it make it a check or a save, as in "3d6 vs IQ"."""


def dice_in(text: str) -> Iterator[DiceMention]:
    """The dice that a text names.

    >>> [str(found.dice) for found in dice_in("W3 Wölfe, 2W6 × 10 Ss and a 3D map")]
    ['1d3', '2d6*10']
    """
    for match in _MENTION.finditer(text):
        try:
            dice = parse(match[0])
        except Refusal:
            continue
        if isinstance(dice, Dice) and dice.count:
            yield DiceMention(*match.span(), dice, bool(_AGAINST.match(text, match.end())))
