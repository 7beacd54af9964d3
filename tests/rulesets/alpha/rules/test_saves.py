from fractions import Fraction

import pytest

from tests.rulesets.alpha.camp import Camp
from tischrunde.dice import Pool, SaveGrade
from tischrunde.engine import ONLOOKER, Condition
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.rulesets.alpha.rules.saves import AskForSaves, MakeSave, SaveRolled, quick_rolls
from tischrunde.rulesets.alpha.tables import load_tables


@pytest.mark.parametrize(
    ("sixes", "grade", "left"), [(0, "none", 7), (1, "partial", 3), (2, "full", 0), (4, "full", 0)]
)
def test_sixes_decide(sixes, grade, left):
    (rolled,) = Camp().do(MakeSave("A", magic=True), dice=[sixes]).happened(SaveRolled)
    assert (rolled.grade, load_tables().rulings.after_save(7, rolled.grade)) == (grade, left)


def test_the_party_rolls_side_by_side_with_its_own_dice():
    blessed = (Condition(Name("Segen", "Blessing"), 2, "save"),)
    camp = Camp(A={"intuition": 18}, B={"intuition": 3, "conditions": blessed})
    camp.do(AskForSaves(("A", "B", "A"), magic=False, extra=-1))
    assert [(p.request.dice, p.request.awaited) for p in camp.pending] == [
        (Pool(5), True),
        (Pool(3), True),
    ]
    assert [e.grade for e in camp.roll(2, 0).happened(SaveRolled)] == ["full", "none"]


def test_without_dice_there_is_no_save_and_no_throw_to_wait_for():
    camp = Camp().do(AskForSaves(("A",), magic=True, extra=-9))
    assert camp.pending == []
    assert camp.happened(SaveRolled)[0].grade is SaveGrade.NONE
    assert camp.transcript() == "A: Save against Magia | no dice | no save"


def test_asking_nobody_is_refused():
    assert Camp().refused(AskForSaves((), magic=True)) == "nobody"


def test_both_saves_are_offered_with_their_odds():
    offers = quick_rolls(Camp(A={"essence": 3}).world, "A")
    assert [offer.chance for offer in offers] == [Fraction(11, 36), Fraction(671, 1296)]


def test_a_secret_figure_shows_only_its_grade():
    camp = Camp(B={"secret": True}).do(MakeSave("B", magic=True), dice=[1])
    assert camp.transcript(ONLOOKER) == "B: Save against Magia | partial save"


def test_a_house_rule_sets_the_save_dice_and_what_counts():
    camp = Camp(A={"essence": 3}, rulings={"save_sides": 8, "save_from": 7})
    camp.do(MakeSave("A", magic=True))
    prompt = camp.asked.prompt(camp.world)
    assert prompt.chance == 1 - Fraction(6, 8) ** 2
    assert [camp.asked.dice.read(faces).shown for faces in ([6, 6], [7, 1], [8, 7])] == [0, 1, 2]
    assert ENGLISH(prompt.detail).startswith("2d8, dice of 7 or more count")
    assert "Würfel ab 7: 1" in camp.roll(1).transcript(language=GERMAN)


def test_save_dice_that_could_never_count_are_refused(tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('rules = "alpha"\n[rulings]\nsave_sides = 4', encoding="utf-8")
    with pytest.raises(Refusal, match="4 sides never shows 6"):
        load_tables(file)
