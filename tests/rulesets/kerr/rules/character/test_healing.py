import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import evolve
from tischrunde.rulesets.kerr.rules.character.healing import FirstAid, PassTime, first_aid_offers
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight, StartFight
from tischrunde.tabletop.clock import DAY, HOUR


def camp(health=15, rulings=None, **healer):
    return Arena("A B c", A=healer, B={"health": health}, start=False, rulings=rulings)


@pytest.mark.parametrize(
    ("health", "days", "per_day", "after"),
    [(15, 3, 1, 18), (15, 9, 1, 20), (15, 2, 2, 19), (0, 1, 1, 1), (-1, 9, 1, -1)],
)
def test_rest_heals_the_living(health, days, per_day, after):
    arena = camp(health, {"rest_per_day": per_day}).do(PassTime(days * DAY, resting=True))
    assert arena["B"].health == after


def test_rest_is_counted_in_hours_which_add_up():
    arena = camp().do(PassTime(16 * HOUR - 1))
    rests = (PassTime(span, resting=True) for span in (1, 15 * HOUR, 9 * HOUR - 2, 1))
    assert [arena.do(rest)["B"].health for rest in rests] == [15, 15, 15, 16]


def test_travel_and_a_short_break_heal_nothing():
    assert camp().do(PassTime(3 * DAY), PassTime(60, resting=True))["B"].health == 15


@pytest.mark.parametrize(
    ("setting", "shown", "after"),
    [
        ({}, 10, 16),
        ({}, 11, 15),
        ({}, 3, 16),
        ({"items": {"healer_kit": 1}}, 10, 17),
        ({"items": {"healer_kit": 1}, "health": 19}, 10, 20),
        ({"skills": ()}, 6, 16),
        ({"skills": ()}, 7, 15),
        ({"rulings": {"first_aid": 3}}, 10, 18),
        ({"health": 0}, 10, 1),
    ],
)
def test_first_aid_is_one_check_against_iq(setting, shown, after):
    assert camp(**setting).do(FirstAid("A", "B"), dice=[shown])["B"].health == after


def test_one_attempt_for_each_patient_until_new_wounds():
    arena = Arena("A B c", B={"health": 15}, start=False, initiative={"foes": [6]})
    arena.do(FirstAid("A", "B"), dice=[15])
    assert arena.refused(FirstAid("A", "B")) == arena.refused(FirstAid("B", "B")) == "tended"
    arena.do(StartFight()).do(Attack("c", "B"), dice=[10, 6])
    assert arena.refused(FirstAid("A", "B")) == "fighting"
    assert arena.do(EndFight()).do(FirstAid("A", "B"), dice=[10])["B"].health == 13


@pytest.mark.parametrize(("health", "code"), [(20, "unhurt"), (-1, "dead")])
def test_the_unhurt_and_the_dead_are_not_tended(health, code):
    arena = camp(health)
    assert arena.refused(FirstAid("A", "B", overrule=True)) == code
    assert first_aid_offers(arena.world, "A") == []


def test_the_offer_has_the_odds_and_leaves_out_enemies():
    world = camp().world
    (offer,) = first_aid_offers(world.with_figure(evolve(world.figures["c"], health=1)), "A")
    assert (offer.command, offer.chance) == (FirstAid("A", "B"), 0.5)


def test_the_partys_rest_heals_no_enemy_and_lets_energy_fade():
    arena = Arena("A . b", A={"health": 5, "charges": 1}, b={"health": 0}, start=False)
    arena.do(PassTime(24 * 60, resting=True))
    assert (arena["A"].health, arena["A"].charges, arena["b"].health) == (6, 0, 0)
