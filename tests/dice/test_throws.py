from collections import Counter
from random import Random

import pydantic
import pytest

from tischrunde.dice import Dice, Pool, Throw
from tischrunde.i18n import GERMAN, Refusal


def test_no_dice_roll_nothing():
    assert Dice.parse("0w6").roll(Random(1)) == Throw(0)


def test_a_throw_leaves_out_the_bonus():
    dice = Dice.parse("1 W12 − 1")
    assert dice.read([7]) == Throw(7, (7,), real=True)
    assert dice.total(Throw(7)) == 6


def test_a_pool_shows_its_sixes():
    assert Pool(3).read([6, 5, 6]) == Throw(2, (6, 5, 6), real=True)


def test_seeded_rolls_follow_the_odds():
    dice, rng = Dice.parse("4d6kh3-1d4"), Random(1)
    seen = Counter(dice.roll(rng).shown for _ in range(20_000))
    shares = {shown: seen[shown] / 20_000 for shown in dice.outcomes}
    assert shares == pytest.approx(dice.shown_distribution().floats(), abs=0.01)


def test_a_seed_keeps_its_faces():
    assert Dice.of(3, 6).roll(Random(1)).faces == (1, 6, 5)


@pytest.mark.parametrize(
    ("faces", "message"),
    [([1], "takes 2, not 1"), ([6, 5], "Die 2 cannot show 5"), ([0, 1], "Die 1 cannot show 0")],
)
def test_impossible_faces_are_refused(faces, message):
    with pytest.raises(Refusal, match=message):
        Dice.parse("1d6+1d4").read(faces)


def test_changed_sums():
    dice = Dice.of(1, 12, -1)
    assert [str(d) for d in (dice.plus(3), dice.times(2), dice.bare)] == [
        "1d12+2",
        "2d12-1",
        "1d12",
    ]
    assert str(Dice.parse("2d20kh1").times(2)) == "2d20kh1+2d20kh1"
    assert GERMAN(dice) == "1W12−1"


def test_pydantic_sees_a_string():
    adapter = pydantic.TypeAdapter(Dice)
    dice = adapter.validate_json('"1W12−1"')
    assert dice == adapter.validate_python(dice) == Dice.of(1, 12, -1)
    assert adapter.dump_python(dice) == "1d12-1"
    assert adapter.json_schema() == adapter.json_schema(mode="serialization") == {"type": "string"}
    with pytest.raises(Refusal, match="check or a save"):
        adapter.validate_python("3d6 vs 12")
    with pytest.raises(pydantic.ValidationError):
        adapter.validate_python([])
