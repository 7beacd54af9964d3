from decimal import Decimal

import pytest

from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH
from tischrunde.rulebook import with_house_rules
from tischrunde.rulesets.kerr.rules.character.creation import points_left, warnings
from tischrunde.rulesets.kerr.ruleset import RULES
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.tabletop.inventory.trade import gear_cost

TABLES = load_tables()


def character(species, st, dx, iq, **more):
    document = {"name": "Ada", "species": species, "st": st, "dx": dx, "iq": iq, **more}
    return RULES.read_character(document, TABLES, "ada.toml")


def warned(figure, tables=TABLES):
    return [ENGLISH(warning) for warning in warnings(tables, figure)]


@pytest.mark.parametrize("values", [("Mensch", 8, 8, 16), ("Ork", 17, 8, 7), ("Elf", 8, 12, 12)])
def test_eight_points_spent_give_no_warning(values):
    assert points_left(TABLES, character(*values)) == 0
    assert warned(character(*values)) == []


@pytest.mark.parametrize(
    ("figure", "warning"),
    [
        (character("Mensch", 12, 12, 10), "Too many points spent: 10 of 8."),
        (character("Mensch", 12, 11, 8), "Points still to spend: 1 of 8."),
        (character("Ork", 8, 14, 10), "ST 8 is below the minimum of 9 for the species Orc."),
        (
            character("Mensch", 12, 12, 8, weapons=["Schwert", "Axt"]),
            "Axe needs ST 14 and cannot be used with ST 12.",
        ),
        (character("Ork", 14, 11, 7, skills=["Reiten"]), "The skill Riding needs IQ 8, not 7."),
        (
            character("Elf", 7, 13, 12),
            "With ST 7 no weapon can be used. The lightest, Knife, needs ST 8.",
        ),
    ],
)
def test_each_breach_gives_one_warning(figure, warning):
    assert warned(figure) == [warning]


def test_wounds_change_neither_points_nor_usable_weapons():
    assert warned(character("Mensch", 12, 12, 8, weapons=["Schwert"], wounds=9)) == []


def test_with_the_penalty_switch_a_weak_elf_learns_the_penalty():
    house = {"rulings": {"below_min_st": "dx_penalty"}}
    tables = with_house_rules(TABLES, house, "house.toml", "kerr")
    assert warned(character("Elf", 6, 14, 12, weapons=["Messer"]), tables) == [
        "Knife needs ST 8. With ST 6, attacks are at DX −2."
    ]


def test_a_figure_without_a_species_has_no_points():
    creature = evolve(character("Mensch", 3, 20, 2), species=None)
    assert (points_left(TABLES, creature), warned(creature)) == (0, [])


def test_gear_costs_whole_bundles_in_exact_money():
    items = {"Pfeile": 21, "Wein": 3, "Glo’ok Flini": 1}
    archer = character("Mensch", 12, 12, 8, weapons=["Bogen"], armour="Leder", items=items)
    assert gear_cost(TABLES, archer) == 90 + 60 + 2 * 20 + Decimal("22.5")


def test_the_warning_names_the_penalty_that_a_house_rule_sets():
    house = {"rulings": {"below_min_st": "dx_penalty", "weakness_penalty": -2}}
    tables = with_house_rules(TABLES, house, "house.toml", "kerr")
    assert warned(character("Elf", 6, 14, 12, weapons=["Messer"]), tables) == [
        "Knife needs ST 8. With ST 6, attacks are at DX −4."
    ]
