from dataclasses import replace

import pytest

from tests.arena import WOLVES
from tests.rulesets.kerr.arena import Arena, tables_with
from tischrunde.dice import Dice
from tischrunde.rulebook import Layer
from tischrunde.rulesets.kerr.rules.character.creatures import (
    AddCreatures,
    CopyFigure,
    SaveCreature,
    creature_named,
)
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.rulesets.kerr.rules.combat.attacks import weapon_penalties

TABLES = tables_with()


@pytest.fixture
def arena():
    return Arena("A . . . . . . b", start=False)


def newest(arena):
    return list(arena.world.figures.values())[-1]


@pytest.mark.parametrize("key", TABLES.creatures)
def test_every_creature_is_marked_as_ours_and_can_fight(key):
    figure = creature_named(TABLES, key)
    figure.check(TABLES)
    assert TABLES.layer(f"creatures.{key}.st") is Layer.RULING
    weapon = TABLES.weapons.get(figure.weapon)
    assert figure.natural_attack or not weapon_penalties(TABLES, figure, weapon, weapon.skill)


def test_three_ghouls_and_a_copy_are_told_apart(arena):
    arena.do(AddCreatures("ghoul", 3, WOLVES))
    arena.do(CopyFigure(newest(arena).id))
    pack = [figure for figure in arena.world.on_map if figure.side == WOLVES]
    assert [figure.name.de for figure in pack] == ["Ghul 1", "Ghul 2", "Ghul 3", "Ghul 4"]
    assert len({figure.at for figure in pack}) == 4


def test_a_changed_creature_becomes_a_house_row(arena):
    archer = newest(arena.do(AddCreatures("archer")))
    wanted = replace(archer, max_health=25, armour="plate", flies=True, dive=Dice.of(2, 6, 1))
    arena.do(EditFigure(archer.id, wanted), SaveCreature(archer.id, "Harpyie"))
    made, model = creature_named(arena.world.tables, "Harpyie"), arena[archer.id]
    for value in ("health", "items", "weapon", "armour", "skills", "flies", "dive"):
        assert getattr(made, value) == getattr(model, value)
    assert arena.world.tables.layer("creatures.harpyie.st") is Layer.HOUSE
    assert arena.refused(SaveCreature(archer.id, "ghul")) == "name_taken"
    assert arena.refused(SaveCreature(archer.id, "")) == "empty"


def test_the_game_master_sets_values_above_18_and_wounds_stay():
    arena = Arena("A b", start=False, A={"health": 17})
    arena.do(EditFigure("A", replace(arena["A"], max_health=30, dx=22, at=None)))
    assert (arena["A"].health, arena["A"].dx, arena["A"].at) == (27, 22, arena.marks["A"])
    assert arena.refused(EditFigure("A", replace(arena["A"], weapon="laser"))) == "unknown-key"
    assert arena.refused(EditFigure("A", replace(arena["A"], side="nobody"))) == "no-such-side"
