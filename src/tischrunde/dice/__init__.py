"""Dice notation, rolling and exact odds.

>>> parse("3W6 vs 12").success
Fraction(20, 27)
>>> dice = Dice.parse("(1 W12 − 1)")
>>> dice.total(dice.read([7]))
6
"""

from tischrunde.dice.checks import FOUR_DICE, THREE_DICE, Check, Criticals, Grade
from tischrunde.dice.distribution import Distribution
from tischrunde.dice.notation import parse
from tischrunde.dice.reader import MAX_LENGTH, split_label
from tischrunde.dice.saves import Pool, Save, SaveGrade
from tischrunde.dice.sums import Dice, Throw
