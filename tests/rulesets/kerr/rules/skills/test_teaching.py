from decimal import Decimal

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import Waivable
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.skills.invention import AllowProposal, ProposeSkill
from tischrunde.rulesets.kerr.rules.skills.learning import AllowLearning
from tischrunde.rulesets.kerr.rules.skills.teaching import Outsider, Subject, Teach
from tischrunde.rulesets.kerr.rules.skills.using import UseSkill

RIDING, GATHERING = Subject("skills", "riding"), Subject("skills", "gather_energy")
BALL = Subject("spells", "energy_ball")
HILDA = Outsider("Hilda", 14)


def school(pupil=None, *, start=False, rulings=None, **teacher):
    pupil = {"skills": (), "money": Decimal(50)} | (pupil or {})
    return Arena(
        "A B . . c",
        A=pupil,
        B={"iq": 14, "skills": ("riding", "gather_energy")} | teacher,
        start=start,
        rulings=rulings,
    )


def waivable(arena, command):
    assert isinstance(command.refusal(arena.world), Waivable)
    return arena.refused(command)


def test_a_teacher_at_the_table_is_paid_exactly_and_the_days_pass():
    arena = school({"learning": {"riding": 2}}, money=Decimal("0.1"))
    clock = arena.world.clock
    arena.do(Teach("A", "B", RIDING, 3, Decimal("7.2")))
    assert (arena["A"].money, arena["B"].money) == (Decimal("42.8"), Decimal("7.3"))
    assert (arena["A"].skills, arena["A"].learning) == (("riding",), {})
    assert arena.world.clock == clock + 3 * 24 * 60


def test_an_outsider_is_named_in_the_log():
    arena = school().do(Teach("A", HILDA, RIDING, 1, Decimal(50)))
    assert arena["A"].money == 0
    assert "Hilda teaches A: Riding | one day · 50 Ss" in arena.transcript()


@pytest.mark.parametrize(("subject", "least"), [(RIDING, 14), (GATHERING, 20), (BALL, 20)])
def test_teaching_takes_iq_14_and_teaching_magic_iq_20(subject, least):
    arena = school(iq=least - 1, spells=(BALL.key,))
    for teacher in ("B", Outsider("Hilda", least - 1)):
        assert waivable(arena, Teach("A", teacher, subject)) == "teacher-iq"
    arena = school(iq=least, spells=(BALL.key,)).do(Teach("A", "B", subject))
    assert subject.key in getattr(arena["A"], subject.table)


def test_a_field_mage_masters_the_spells_that_come_with_gathering():
    assert school(iq=20).do(Teach("A", "B", BALL))["A"].spells == (BALL.key,)


def test_the_teacher_s_iq_is_data():
    arena = school(iq=10, rulings={"teacher_iq": 10})
    assert arena.do(Teach("A", "B", RIDING))["A"].skills == ("riding",)


@pytest.mark.parametrize("subject", [RIDING, BALL])
@pytest.mark.parametrize("teacher", ["B", Outsider("Hilda", 22, masters=False)])
def test_a_teacher_must_master_the_subject(teacher, subject):
    assert waivable(school(iq=22, skills=()), Teach("A", teacher, subject)) == "no-mastery"


def test_too_little_money_or_iq_costs_nothing_and_can_be_waived():
    assert waivable(school({"iq": 7}), Teach("A", "B", RIDING)) == "iq-too-low"
    arena = school()
    assert waivable(arena, Teach("A", "B", RIDING, 1, Decimal("50.5"))) == "too-little-money"
    arena.do(Teach("A", "B", RIDING, 1, Decimal("50.5"), overrule=True))
    assert (arena["A"].money, arena["B"].money, arena["A"].skills) == (0, 50, ("riding",))


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Teach("A", "A", RIDING), "own-teacher"),
        (Teach("B", HILDA, RIDING, overrule=True), "known-already"),
        (Teach("A", Outsider(" ", 14), RIDING), "bad-name"),
        (Teach("A", HILDA, RIDING, -1), "out-of-range"),
        (Teach("A", HILDA, RIDING, 1, Decimal(-1)), "out-of-range"),
        (Teach("A", HILDA, RIDING, 1, Decimal("0.000001")), "price-too-fine"),
        (Teach("A", HILDA, Subject("spells", "riding")), "unknown-key"),
    ],
)
def test_bad_input_is_refused(command, code):
    assert school().refused(command) == code


def test_there_are_no_lessons_in_a_fight():
    assert school(start=True).refused(Teach("A", HILDA, RIDING)) == "in-fight"


@pytest.mark.parametrize("overrule", [False, True])
def test_the_dead_neither_teach_nor_learn(overrule):
    lesson = Teach("A", "B", RIDING, overrule=overrule)
    assert school(health=-1).refused(lesson) == "dead"
    assert school({"health": -1}).refused(lesson) == "dead"


@pytest.mark.parametrize(
    "command",
    [
        AllowLearning("A", "riding"),
        ProposeSkill("A", "Haunting"),
        AllowProposal("A", "Resting"),
        UseSkill("A", "riding"),
        MakeCheck("A", "iq"),
    ],
    ids=lambda command: command.kind,
)
def test_the_dead_take_up_no_skill_and_make_no_check(command):
    assert school({"health": -1, "proposed_skills": ("Resting",)}).refused(command) == "dead"


def test_who_is_knocked_out_needs_leave_for_a_lesson_and_gains_nothing_from_practice():
    arena = school({"health": 0, "learning": {"riding": 0}}, start=True)
    assert arena.do(UseSkill("A", "riding"), dice=[6])["A"].learning == {"riding": 0}
    assert waivable(school(health=0), Teach("A", "B", RIDING)) == "out"
