import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import Waivable
from tischrunde.engine.codec import Codec
from tischrunde.rulebook import Layer
from tischrunde.rulesets.kerr.rules.skills.invention import (
    AllowProposal,
    DropProposal,
    ProposeSkill,
)
from tischrunde.rulesets.kerr.rules.skills.learning import AllowLearning, StopLearning
from tischrunde.rulesets.kerr.rules.skills.using import AskForCheck, UseSkill, plan_skill
from tischrunde.rulesets.kerr.ruleset import RULES

RIDE = AskForCheck(("A",), skill="riding")


def novice(*, start=False, rulings=None, **values):
    return Arena("A . b", A={"skills": (), **values}, start=start, rulings=rulings)


def next_roll(arena, skill="riding"):
    plan = plan_skill(arena.world, "A", skill)
    return plan.dice.count, plan.aptitude.value


def test_a_foot_soldier_learns_to_ride_in_six_successes_that_need_not_be_in_a_row():
    arena = novice()
    assert next_roll(arena) == (3, 8)
    arena.do(AllowLearning("A", "riding"))
    for roll, totals in (((4, 12), (12, 13, 12, 12)), ((3, 9), (9, 10, 9, 9))):
        for total in totals:
            assert next_roll(arena) == roll
            arena.do(RIDE, dice=[total])
    assert (arena["A"].skills, arena["A"].learning, next_roll(arena)) == (("riding",), {}, (3, 12))
    log = arena.transcript()
    assert all(part in log for part in ("Phase 1 · ●●○", "Phase 2 · ●○○", "A has learned Riding!"))


def test_a_critical_success_counts_once():
    assert novice(learning={"riding": 3}).do(RIDE, dice=[3])["A"].learning == {"riding": 4}


def test_an_attempt_of_one_s_own_counts_only_in_a_fight():
    calm = novice(learning={"riding": 0}).do(UseSkill("A", "riding"), dice=[8])
    assert calm["A"].learning == {"riding": 0}
    assert "does not count" in calm.transcript()
    fight = novice(learning={"riding": 0}, start=True).do(UseSkill("A", "riding"), dice=[8])
    assert fight["A"].learning == {"riding": 1}


def test_nothing_is_learned_without_leave():
    assert novice().do(RIDE, dice=[5])["A"].learning == {}


def test_an_iq_skill_is_practised_against_iq():
    rolls = [next_roll(novice(learning={"literacy": n}), "literacy") for n in (0, 3)]
    assert rolls == [(4, 10), (3, 7)]


def test_two_open_attempts_cannot_grant_the_skill_twice():
    arena = novice(learning={"riding": 5}).do(RIDE, RIDE, dice=[8, 8])
    assert (arena["A"].skills, arena["A"].learning) == (("riding",), {})


def test_the_phases_are_data():
    rulings = {"phase_1_successes": 1, "phase_2_successes": 1, "phase_2_modifier": -1}
    arena = novice(learning={"riding": 0}, rulings=rulings).do(RIDE, dice=[9])
    assert next_roll(arena) == (3, 11)
    assert arena.do(RIDE, dice=[9])["A"].skills == ("riding",)


def test_too_low_an_iq_can_be_waived_and_learning_can_be_stopped():
    arena = novice(iq=7)
    assert isinstance(AllowLearning("A", "riding").refusal(arena.world), Waivable)
    arena.do(AllowLearning("A", "riding", overrule=True))
    assert arena.refused(AllowLearning("A", "riding", overrule=True)) == "learning-already"
    assert arena.do(StopLearning("A", "riding"))["A"].learning == {}


def test_an_invented_skill_becomes_a_house_row_and_is_stored():
    arena = novice().do(ProposeSkill("A", " Fährten  lesen"))
    assert (arena["A"].proposed_skills, arena["A"].learning) == (("Fährten lesen",), {})
    arena.do(AllowProposal("A", "Fährten lesen", "iq", 9))
    (key,) = arena["A"].learning
    assert arena.world.tables.layer(f"skills.{key}.attribute") is Layer.HOUSE
    assert (arena["A"].proposed_skills, next_roll(arena, key)) == ((), (4, 10))
    arena.do(AskForCheck(("A",), skill=key), dice=[9])
    codec = Codec(RULES)
    assert [codec.read_event(codec.write(event)) for event in arena.events] == arena.events


def test_a_proposal_that_names_an_existing_skill_adds_no_row():
    arena = novice()
    tables = arena.world.tables
    arena.do(ProposeSkill("A", "reiten"), AllowProposal("A", "reiten"))
    assert (arena["A"].learning, arena.world.tables) == ({"riding": 0}, tables)


def test_a_proposal_can_be_declined():
    arena = novice().do(ProposeSkill("A", "Juggling"))
    assert arena.refused(AllowProposal("A", "Juggling", min_iq=11)) == "iq-too-low"
    assert arena.do(DropProposal("A", "Juggling"))["A"].proposed_skills == ()


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (" ?", "bad-name"),
        ("x" * 101, "bad-name"),
        ("Schwert", "known-already"),
        ("JUGGLING", "proposed-already"),
    ],
)
def test_bad_proposals_are_refused(name, code):
    arena = novice(skills=("sword",), proposed_skills=("Juggling",))
    assert arena.refused(ProposeSkill("A", name)) == code
