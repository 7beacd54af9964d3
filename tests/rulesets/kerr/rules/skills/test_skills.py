from fractions import Fraction

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Grade, Throw
from tischrunde.engine import ONLOOKER, Waivable
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.rules.checks import Checked
from tischrunde.rulesets.kerr.rules.skills.using import (
    AskForCheck,
    SkillChecked,
    UseSkill,
    skill_checks,
)


def calm(drawing="A", **figures):
    return Arena(drawing, start=False, **figures)


@pytest.mark.parametrize(
    ("skill", "known", "target"),
    [("riding", True, 10), ("riding", False, 6), ("literacy", True, 13), ("literacy", False, 9)],
)
def test_a_skill_uses_its_attribute_and_a_missing_one_costs_4(skill, known, target):
    arena = calm(A={"skills": (skill,) if known else (), "armour": "leather", "iq": 13})
    offer = skill_checks(arena.world, "A")[skill]
    arena.do(offer.command, dice=[target])
    result = arena.happened(SkillChecked)[0].result
    assert (offer.value, result.aptitude.value, result.grade) == (target, target, Grade.SUCCESS)


def test_the_offer_shows_the_odds_and_the_reason_for_the_penalty():
    offer = skill_checks(calm(A={"skills": ()}).world, "A")["lasso"]
    assert offer.chance == Fraction(56, 216)
    assert "without the skill Lasso\u00a0−4" in ENGLISH(offer.detail)


def test_the_penalty_is_data():
    arena = calm(A={"skills": ()}, rulings={"missing_skill": -2})
    assert skill_checks(arena.world, "A")["lasso"].value == 10


def test_nobody_swims_from_partial_metal_on_unless_the_game_master_says_so():
    for key, armour in calm().world.tables.armour.items():
        arena = calm(A={"armour": key})
        for command in (UseSkill("A", "swimming"), AskForCheck(("A",), skill="swimming")):
            assert isinstance(command.refusal(arena.world), Waivable) == (armour.protection >= 3)
        assert UseSkill("A", "riding").refusal(arena.world) is None
        assert arena.do(UseSkill("A", "swimming", overrule=True), dice=[9]).happened(SkillChecked)


def test_all_who_are_asked_roll_in_any_order_and_each_result_is_logged_at_once():
    arena = calm("A B", B={"iq": 8}).do(AskForCheck(("A", "B"), "iq", question="See it?"))
    first, second = arena.pending
    assert first.request.awaited
    prompt = second.request.prompt(arena.world)
    assert prompt.chance == Fraction(56, 216)
    assert ENGLISH(prompt.detail).startswith("See it?")
    (event,) = arena.runner.answer(second.id, Throw(9)).events
    assert (event.figure, event.result.grade) == ("B", Grade.FAILURE)
    assert arena.asked.by == ("A",)
    assert "See it?" in arena.roll(9).transcript()


def test_a_modifier_moves_the_target_and_a_fourth_die_has_no_criticals():
    arena = calm().do(AskForCheck(("A",), "dx", modifier=6, extra_die=True))
    assert (arena.asked.dice.count, arena.asked.aptitude.value) == (4, 18)
    assert arena.roll(18).happened(Checked)[0].result.grade is Grade.SUCCESS


def test_a_secret_figure_s_values_stay_out_of_the_log():
    arena = calm("a", a={"secret": True, "skills": (), "learning": {"riding": 1}})
    log = arena.do(AskForCheck(("a",), skill="riding"), dice=[9]).transcript(ONLOOKER)
    assert "Riding" in log
    assert not any(word in log for word in ("12", "Phase", "practises"))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (AskForCheck(()), "nobody-asked"),
        (AskForCheck(("A", "Z")), "no-such-figure"),
        (AskForCheck(("A",), question="?" * 301), "too-long"),
        (AskForCheck(("A",), modifier=100), "out-of-range"),
        (UseSkill("A", "flying"), "unknown-key"),
    ],
)
def test_bad_input_is_refused(command, code):
    assert calm().refused(command) == code
