from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.rules.character.random_character import roll_character
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import weapon_odds
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.rulesets.kerr.web.builder.draft import Draft

TABLES = load_tables()
BLANK = Draft.blank(TABLES)
FIGHTER = BLANK.add_points("st", 3).add_points("dx", 5)


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (lambda: BLANK.add_points("st", -1), "at-minimum"),
        (lambda: FIGHTER.add_points("iq", 1), "no-points"),
        (lambda: BLANK.with_species("orc").toggle_skill("riding"), "low-iq"),
        (lambda: BLANK.with_species("elf").add_points("st", 1).toggle_weapon("knife"), "too-weak"),
        (lambda: FIGHTER.toggle_worn("armour", "heavy_plate"), "too-dear"),
        (lambda: FIGHTER.with_name("  ").finished(), "no-name"),
    ],
)
def test_an_impossible_step_is_refused(step, code):
    with pytest.raises(Refusal) as refused:
        step()
    assert refused.value.code == code


def test_points_outlast_a_change_of_species():
    elf = FIGHTER.with_species("elf").figure
    assert (elf.st, elf.dx, elf.iq, elf.ma) == (9, 14, 9, 12)


def test_what_is_not_spent_goes_into_the_purse():
    draft = FIGHTER.with_name(" Ylva ").toggle_weapon("bow").toggle_worn("armour", "plate")
    figure = draft.toggle_worn("armour", "leather").finished()
    assert figure.money == 300 - 90 - 20 - 60
    assert figure.items == {"bow": 1, TABLES.weapons["bow"].ammunition: 20, "leather": 1}
    assert figure.name.de == "Ylva"
    assert not warnings(TABLES, figure)


def test_a_weapon_that_became_too_heavy_can_be_put_back():
    weakened = FIGHTER.toggle_weapon("medium_sword").add_points("st", -1)
    assert weapon_odds(TABLES, weakened.figure, "medium_sword").chance is None
    assert weakened.toggle_weapon("medium_sword").money_left == 300


def test_the_chance_to_hit_counts_armour_and_skill():
    draft = FIGHTER.toggle_weapon("medium_sword").toggle_worn("armour", "leather")
    assert weapon_odds(TABLES, draft.figure, "medium_sword").chance == Fraction(35, 216)
    skilled = draft.toggle_skill("sword").figure
    assert weapon_odds(TABLES, skilled, "medium_sword").chance == Fraction(135, 216)


def test_the_game_master_may_overspend_and_leaves_an_empty_purse():
    rich = replace(FIGHTER, name="Ylva", may_overspend=True).toggle_worn("armour", "fine_plate")
    figure = rich.add_points("iq", 4).finished()
    assert (figure.money, figure.armour, figure.iq) == (0, "fine_plate", 12)


def test_goods_are_paid_exactly():
    assert FIGHTER.with_bundles("wine", 3).money_left == Fraction(555, 2)
    assert FIGHTER.toggle_weapon("bow").with_bundles("arrows", 1).figure.items["arrows"] == 40


def test_only_a_field_mage_has_a_school():
    mage = BLANK.toggle_profession("mage").with_suggestions().with_school("grey")
    assert mage.figure.school == "grey"
    assert mage.toggle_skill("gather_energy").figure.school is None


@pytest.mark.parametrize("seed", range(20))
def test_a_draft_takes_over_a_rolled_up_character_whole(seed):
    model = roll_character(TABLES, Random(seed))
    figure = BLANK.with_values_of(model).with_name(model.name.de).finished()
    assert figure == replace(model, approved=False)
