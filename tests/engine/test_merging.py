import pytest

from tischrunde.dice import Dice
from tischrunde.engine.merging import merged
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.figure import NaturalAttack

BITE, CLAW, D6, D8 = Name("Biss", "Bite"), Name("Klaue", "Claw"), Dice.of(1, 6), Dice.of(1, 8)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        (1, 1, 3, 3),
        (1, 2, 1, 2),
        (1, 2, 3, 2),
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "c": 1}, {"a": 2, "c": 1}),
        (("a", "b"), ("b", "c"), ("a", "b", "d", "d"), ("b", "c", "d", "d")),
        (("a",), ("a", "b"), ("b", "a"), ("a", "b")),
        ((20, 14), (30, 14), (20, 20), (30, 14)),
        (BITE, Name("Klaue", "Bite"), Name("Biss", "Claw"), Name("Klaue", "Bite")),
        (D6, Dice.parse("1d6+1"), D8, Dice.parse("1d6+1")),
        (
            NaturalAttack(BITE, D6),
            NaturalAttack(CLAW, D6),
            NaturalAttack(BITE, D8),
            NaturalAttack(CLAW, D8),
        ),
        (NaturalAttack(BITE, D6), None, NaturalAttack(BITE, D8), None),
    ],
)
def test_both_changes_hold_and_ours_wins_a_conflict(base, ours, theirs, result):
    assert merged(base, ours, theirs) == result
