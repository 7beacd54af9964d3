from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.rulesets.kerr.arena import tables_with
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.rules.character.gear import adjusted_dx
from tischrunde.rulesets.kerr.rules.character.random_character import (
    roll_character,
    suggested_character,
)
from tischrunde.rulesets.kerr.rules.combat.attacks import weapon_penalties
from tischrunde.rulesets.kerr.rules.magic.spellbook import SHARD_MAGIC, known_spells
from tischrunde.tabletop.inventory.trade import gear_cost

TABLES = tables_with()


def test_a_rolled_up_character_is_legal_within_the_money_and_able_to_fight():
    figures = [roll_character(TABLES, Random(seed)) for seed in range(300)]
    for figure in figures:
        figure.check(TABLES)
        assert not warnings(TABLES, replace(figure, approved=False))
        assert 0 <= figure.money == 300 - gear_cost(TABLES, figure)
        assert SHARD_MAGIC not in figure.skills or known_spells(TABLES, figure)
        weapon = TABLES.weapons[figure.weapon]
        assert not weapon_penalties(TABLES, figure, weapon, weapon.skill)
        assert adjusted_dx(TABLES, figure) >= 10
        assert weapon.ammunition is None or figure.items[weapon.ammunition] == 20
    assert len({(figure.species, figure.profession) for figure in figures}) == 24


@pytest.mark.parametrize("money", [0, 40, 300])
def test_suggestions_keep_within_any_starting_money(money):
    tables = tables_with(starting_money=money)
    for species, trade in product(tables.species.values(), tables.professions.values()):
        assert gear_cost(tables, suggested_character(tables, species, trade)) <= money


def test_riches_are_pointed_out_only_until_approval():
    rich = replace(roll_character(TABLES, Random(1)), money=1000)
    assert not warnings(TABLES, rich)
    (warning,) = warnings(TABLES, replace(rich, approved=False))
    assert "more than the starting money" in ENGLISH(warning)
