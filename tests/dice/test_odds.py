from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import icepool
import pytest

from tischrunde.dice import FOUR_DICE, Check, Dice, Grade, Pool, Save, SaveGrade, parse
from tischrunde.i18n import Refusal

KEEPING = [
    f"{sign}{count}d{sides}{keep}{kept}"
    for sign, keep, sides, count in product(("", "-"), ("kh", "kl"), (1, 2, 5), (2, 4))
    for kept in range(1, count + 1)
]
MIXED = ["0d6", "7", "1d1", "5d2", "3d6", "2d6+1d4-1", "1d4-2d3+1d1", "3d3kh2-2d4kl1+2d2+5"]


@pytest.mark.parametrize("text", MIXED + KEEPING)
def test_odds_match_reading_every_possible_throw(text):
    dice = Dice.parse(text)
    throws = [dice.read(faces) for faces in product(*(range(1, n + 1) for n in dice.sides))]
    assert dice.distribution().weights == Counter(map(dice.total, throws))
    assert dice.shown_distribution().weights == Counter(throw.shown for throw in throws)
    assert set(dice.outcomes) == {throw.shown for throw in throws}


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("3W6 × 10", lambda a, b, c: (a + b + c) * 10),
        ("1d6/2", lambda a: a // 2),
        ("2-1d6/2", lambda a: 2 - a // 2),
        ("(1d4-3)/2", lambda a: (a - 3) // 2),
        ("1d6/2*3", lambda a: a // 2 * 3),
        ("1d6*0", lambda a: 0),
        ("1d4+2d6*10-1d3+5", lambda a, b, c, d: a + (b + c) * 10 - d + 5),
        ("(1d4*3-1d6)/2+1d2", lambda a, b, c: (a * 3 - b) // 2 + c),
        ("3d4dl1*2", lambda *faces: (sum(faces) - min(faces)) * 2),
    ],
)
def test_factors_and_divisors_bind_first_and_round_down(text, total):
    dice = parse(text)
    throws = list(product(*(range(1, n + 1) for n in dice.sides)))
    assert [dice.total(dice.read(faces)) for faces in throws] == [total(*f) for f in throws]
    assert dice.distribution().weights == Counter(total(*faces) for faces in throws)


def test_a_factor_costs_no_more_than_its_dice_unless_it_multiplies_the_totals():
    assert len(parse("100d20*1000000000").distribution().weights) == 1901
    for text in ("1000d100*2", "1d1000*1000000+1d1000*1000+1d1000"):
        with pytest.raises(Refusal, match="too long"):
            parse(text).distribution()


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("100d6", lambda: 100 @ icepool.d(6)),
        ("7d16-3d100+2", lambda: 7 @ icepool.d(16) - 3 @ icepool.d(100) + 2),
        ("20d10kh7", lambda: icepool.d(10).highest(20, 7)),
        ("12d20kl11+1d4", lambda: icepool.d(20).lowest(12, 11) + icepool.d(4)),
    ],
)
def test_icepool_agrees(text, die):
    theirs, ours = die(), Dice.parse(text).distribution()
    assert ours.chances() == {n: Fraction(ways, theirs.denominator()) for n, ways in theirs.items()}
    assert ours.mean == theirs.mean()


def test_weights_beyond_floats_stay_usable():
    totals = Dice.parse("1000d6").distribution()
    assert (totals.ways, totals.mean) == (6**1000, 3500)
    assert sum(totals.floats().values()) == pytest.approx(1)
    assert Dice.parse("1000d2").distribution().weights[1500] == comb(1000, 500)


@pytest.mark.parametrize("text", ["1000d1000", "1000d1000kh999", "100d1000kh50", "500d99+500d98"])
def test_slow_odds_are_refused(text):
    with pytest.raises(Refusal, match="too long"):
        Dice.parse(text).distribution()


def test_mapping_merges_outcomes():
    damage = Dice.parse("1d4-2").distribution().map(lambda total: max(0, total))
    assert damage.weights == {0: 2, 1: 1, 2: 1}
    assert damage.at_most(1) == Fraction(3, 4)


@pytest.mark.parametrize(
    ("text", "total", "grade"),
    [
        ("3W6 vs 4", 3, Grade.TRIPLE),
        ("3W6 vs 2", 4, Grade.DOUBLE),
        ("3W6 vs 4", 5, Grade.SUCCESS),
        ("3W6 vs 4", 6, Grade.FAILURE),
        ("3W6 vs 12", 12, Grade.SUCCESS),
        ("3W6 vs 22", 16, Grade.FAILURE),
        ("3W6 vs 22", 17, Grade.FUMBLE),
        ("3W6 vs 22", 18, Grade.DISASTER),
        ("4W6 vs 22", 18, Grade.SUCCESS),
        ("4W6 vs 3", 4, Grade.FAILURE),
    ],
)
def test_grades(text, total, grade):
    assert parse(text).grade(total) is grade


def test_chances_of_a_check():
    check = parse("3W6 vs 12")
    assert [chance * 216 for chance in check.chances().values()] == [1, 3, 156, 52, 3, 1]
    assert check.success == Fraction(160, 216)
    assert [grade.factor for grade in Grade] == [3, 2, 1, 0, 0, 0]


def test_criticals_on_four_dice():
    check = Check(Dice.of(4, 6), 30, FOUR_DICE)
    assert [chance * 1296 for chance in check.chances().values()] == [1, 4, 1221, 35, 30, 5]


@pytest.mark.parametrize("count", range(5))
def test_saves_match_reading_every_possible_throw(count):
    save = Save(Pool(count))
    throws = map(save.pool.read, product(range(1, 7), repeat=count))
    seen = Counter(save.grade(throw.shown) for throw in throws)
    assert save.chances() == {grade: Fraction(seen[grade], 6**count) for grade in SaveGrade}


def test_save_grades():
    assert [parse("4w6 Rettung").grade(n) for n in range(4)] == ["none", "partial", "full", "full"]
