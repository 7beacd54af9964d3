import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Grade
from tischrunde.rulesets.kerr.rules.checks import Checked, MakeCheck


def checked(total, attribute="dx", **values):
    arena = Arena("A", A=values, start=False).do(MakeCheck("A", attribute), dice=[total])
    return arena.happened(Checked)[0].result


@pytest.mark.parametrize("attribute", ["st", "dx", "iq"])
@pytest.mark.parametrize(
    ("total", "grade"),
    [
        (3, Grade.TRIPLE),
        (4, Grade.DOUBLE),
        (11, Grade.SUCCESS),
        (12, Grade.FAILURE),
        (17, Grade.FUMBLE),
        (18, Grade.DISASTER),
    ],
)
def test_each_attribute_has_six_grades(attribute, total, grade):
    assert checked(total, attribute, **{attribute: 11}).grade is grade


def test_5_always_succeeds_and_16_always_fails():
    assert checked(5, dx=1).grade is Grade.SUCCESS
    assert checked(6, dx=1).grade is Grade.FAILURE
    assert checked(15, dx=22).grade is Grade.SUCCESS
    assert checked(16, dx=22).grade is Grade.FAILURE


def test_dx_is_adjusted_by_armour_shield_and_load_but_not_by_a_missing_skill():
    result = checked(9, armour="leather", shield="large_shield", load=-1, skills=())
    assert result.aptitude.value == 12 - 2 - 1 - 1


def test_wounds_lower_st_checks_and_no_others():
    values = [checked(9, a, health=3).aptitude.value for a in ("st", "dx", "iq")]
    assert values == [3, 12, 10]


def test_a_critical_outside_an_attack_is_only_reported_and_takes_no_action():
    arena = Arena("A b", b={"weapon": "sword"})
    before = arena.world
    arena.do(MakeCheck("b", "dx"), dice=[18])
    assert arena.happened(Checked)[0].result.grade is Grade.DISASTER
    assert arena.world == before
