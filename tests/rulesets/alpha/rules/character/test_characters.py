from decimal import Decimal
from fractions import Fraction

import pytest

from tests.rulesets.alpha.camp import TABLES, Camp, character
from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, GERMAN
from tischrunde.rulesets.alpha.rules.character import between_fights
from tischrunde.rulesets.alpha.rules.character.creation import (
    RollAttributes,
    RollHitPoints,
    warnings,
)
from tischrunde.rulesets.alpha.rules.character.creatures import AddCreatures
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, load_points
from tischrunde.rulesets.alpha.rules.character.editing import EditFigure
from tischrunde.rulesets.alpha.rules.character.experience import AwardExperience, LevelUp
from tischrunde.rulesets.alpha.rules.character.skills import (
    RaiseSkill,
    SkillUsed,
    UseSkill,
    skill_offers,
)
from tischrunde.tabletop.clock import DAY, HOUR
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.inventory.light import Light, PutOut


def newcomer(**values):
    return Camp(A={"approved": False, **values})


def test_attributes_are_rolled_in_order():
    camp = newcomer().do(RollAttributes("A"))
    assert camp.asked.dice == Dice.of(3, 6)
    camp.roll(3, 6, 9, 12, 15, 18)
    assert [getattr(camp["A"], key) for key in ATTRIBUTES] == [3, 6, 9, 12, 15, 18]
    assert camp.transcript(language=GERMAN).startswith("A: Essenz | 3\nA: Intuition | 6")


@pytest.mark.parametrize("dice", [[7, 2], [2, 7]])
def test_a_fighter_keeps_the_better_roll(dice):
    figure = newcomer().do(RollHitPoints("A"), dice=dice)["A"]
    assert (figure.health, figure.max_health, figure.bonus_category) == (7, 7, None)


@pytest.mark.parametrize(
    ("face", "category"), list(enumerate(["melee", "firearms", "ranged", "defence"], 1))
)
def test_others_roll_once_and_draw_a_category(face, category):
    figure = newcomer(character_class="mage").do(RollHitPoints("A"), dice=[2, face])["A"]
    assert (figure.max_health, figure.bonus_category) == (2, category)


def test_creation_ends_with_the_approval():
    camp = newcomer(character_class=None)
    assert camp.refused(RollHitPoints("A")) == "no-class"
    assert camp.refused(RollAttributes("B")) == "approved"


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"character_class": None}, "No class"),
        ({"character_class": "mage"}, "not been drawn"),
        ({"bonus_category": "melee"}, "no effect"),
        ({"skills": {"lore": 6}}, "6 of 5"),
        ({"weapon": "two_handed_sword", "shield": "shield"}, "both hands"),
        ({"level": 2}, "Level 2 takes"),
        ({"approved": False, "max_health": 9}, "at most 8"),
        ({"approved": False, "armour": "plate"}, "280"),
    ],
)
def test_warnings(values, words):
    (warning,) = warnings(TABLES, character(**values))
    assert words in ENGLISH(warning)


@pytest.mark.parametrize(("shown", "points"), [(5, (3, 8)), (8, (3, 8)), (13, (8, 13))])
def test_a_new_level_counts_only_a_higher_sum(shown, points):
    camp = Camp(A={"health": 3}).do(AwardExperience(("A",), 2500))
    assert (camp.asked.dice, camp.asked.awaited) == (Dice.of(2, 8), True)
    assert camp.asked.prompt(camp.world).chance == Fraction(36, 64)
    figure = camp.roll(shown)["A"]
    assert (figure.level, (figure.health, figure.max_health)) == (2, points)


@pytest.mark.parametrize(
    ("ruling", "counts"), [("one_per_level", [2, 3, 4]), ("single_die", [1, 1, 1])]
)
def test_several_levels_are_rolled_one_by_one(ruling, counts):
    camp = Camp(rulings={"level_up_dice": ruling}).do(AwardExperience(("A",), 10_000))
    for count in counts:
        assert camp.asked.dice == Dice.of(count, 8)
        camp.roll(4)
    assert (camp["A"].level, camp.pending) == (4, [])


def test_a_second_award_asks_nobody_twice():
    camp = Camp().do(AwardExperience(("A", "B"), 2500), AwardExperience(("A",), 2500))
    assert len(camp.pending) == 2
    camp.roll(9, 10, 11)
    assert (camp["A"].level, camp["B"].level, camp.pending) == (3, 2, [])


def test_taking_an_award_back_ends_the_roll():
    camp = Camp().do(AwardExperience(("A",), 2500), AwardExperience(("A",), -9000))
    assert (camp["A"].xp, camp["A"].level, camp.pending) == (0, 1, [])


def test_a_level_that_is_due_can_be_rolled_later():
    camp = Camp(A={"xp": 2500}).do(LevelUp("A"), dice=[9])
    assert (camp["A"].max_health, camp.refused(LevelUp("A"))) == (9, "no-level")


@pytest.mark.parametrize(
    ("points", "shown", "grade"),
    [(0, 5, "failure"), (0, 6, "success"), (2, 3, "failure"), (2, 4, "success"), (9, 1, "failure")],
)
def test_skill_tests(points, shown, grade):
    camp = Camp(A={"skills": {"lore": points}}).do(UseSkill("A", "lore"), dice=[shown])
    assert camp.happened(SkillUsed)[0].grade == grade


def test_skill_points_run_out():
    camp = Camp(A={"skills": {"climbing": 4}}).do(RaiseSkill("A", "climbing"))
    assert [o.chance for o in skill_offers(camp.world, "A")[:2]] == [Fraction(5, 6), Fraction(1, 6)]
    assert camp.refused(RaiseSkill("A", "lore")) == "no-skill-points"


def test_rest_heals_a_point_a_day_and_midnight_brings_spells_back():
    camp = Camp(A={"health": 0, "spells_cast": 1}, B={"health": 7})
    assert camp.do(between_fights.PassTime(60))["A"].spells_cast == 1
    camp.do(between_fights.PassTime(DAY))
    assert (camp["A"].spells_cast, camp["A"].health) == (0, 0)
    camp.do(between_fights.PassTime(3 * DAY, resting=True))
    assert (camp["A"].health, camp["B"].health) == (3, 8)


def test_a_purchase_fills_an_empty_slot_only():
    camp = Camp(A={"money": Decimal(100)})
    figure = camp.do(
        *(between_fights.Buy("A", key) for key in ("sword", "dagger", "leather", "rope"))
    )["A"]
    assert (figure.weapon, figure.armour, figure.money) == ("sword", "leather", 47)
    figure = camp.do(
        between_fights.Wear("A", "dagger"), between_fights.Wear("A", "leather", on=False)
    )["A"]
    assert (figure.weapon, figure.armour) == ("dagger", None)
    assert camp.refused(between_fights.Wear("A", "rope")) == "not-wearable"


def test_oddments():
    camp = Camp().do(between_fights.ListOddments("A", (" Key ",)))
    assert (camp["A"].oddments, camp.refused(between_fights.ListOddments("A", (" ",)))) == (
        ("Key",),
        "bad-name",
    )


def test_an_edit_keeps_wounds_and_gives_gear():
    camp = Camp(A={"health": 5})
    figure = camp.do(EditFigure("A", evolve(camp["A"], max_health=20, armour="plate")))["A"]
    assert (figure.health, figure.items) == (17, {"plate": 1})
    assert camp.refused(EditFigure("A", evolve(figure, weapon="spoon"))) == "unknown-key"


def test_creatures_come_numbered():
    world = Camp().do(AddCreatures("goblin", 2)).world
    assert [f.name.en for f in world.figures.values() if f.creature] == ["Goblin 1", "Goblin 2"]


def test_a_begun_torch_is_load_until_it_has_burned_down():
    camp, loads = Camp(A={"items": {"torch": 6}}), []
    for command in (
        Light("A", "torch"),
        PutOut("A"),
        Light("A", "torch"),
        between_fights.PassTime(60),
    ):
        loads.append(load_points(TABLES, camp.do(command)["A"]))
    assert loads == [1, 1, 1, 0]


def rested(camp, *minutes):
    return [camp.do(between_fights.PassTime(span, resting=True))["A"].health for span in minutes]


def test_rest_is_counted_in_hours_which_add_up():
    camp = Camp(A={"health": 1}).do(between_fights.PassTime(16 * HOUR - 1))
    assert rested(camp, 1, 15 * HOUR, 9 * HOUR - 2, 1) == [1, 1, 1, 2]
    assert "A: 8 h 59 min more rest until the next point" in camp.transcript()


def test_several_points_a_day_come_one_by_one():
    camp = Camp(A={"health": 1}, rulings={"rest_per_day": 3})
    assert rested(camp, 7 * HOUR, HOUR, 15 * HOUR, HOUR) == [1, 2, 3, 4]


def test_whoever_is_well_saves_no_rest_up():
    camp = Camp(A={"health": 7})
    assert rested(camp, 20 * HOUR, 20 * HOUR) == [7, 8]
    assert rested(camp.do(SetHealth("A", 5)), 20 * HOUR) == [5]
