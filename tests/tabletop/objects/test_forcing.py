"""Picking locks, and breaking things open by blows and spells."""

import pytest

from tests.tabletop.objects.vault import AlphaVault, KerrVault, in_both
from tischrunde.board import Material
from tischrunde.engine import Runner
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.objects.spells import CastAtObject
from tischrunde.tabletop.objects.directing import WorkObject

TRIED = {"locked": True, "tried": True, "found_locked": True}


def test_blows_wear_a_door_down_until_it_stays_open():
    room = AlphaVault("A+.", door=TRIED | {"strength": 5})
    assert room.play("Break open", dice=[4]).object().strength == 2
    door = room.play("Break open", dice=[6]).object()
    assert door.broken and door.open and not door.locked
    assert room.read_by_player().splitlines()[1::2] == [
        "  Door is damaged, but holds.",
        "  Door gives way.",
    ]
    assert room.refused(room.commands.Shut("A", "door1")) == "broken-open"
    assert room.refused(WorkObject("door1", "lock")) == "broken-open"


@pytest.mark.parametrize(("hardness", "left"), [(5, 7), (0, 2)])
def test_the_material_stops_as_much_as_the_ruling_says(hardness, left):
    metal, rulings = {"material": Material.METAL}, {"metal_hardness": hardness}
    room = KerrVault("A+.", door=metal, rulings=rulings, A={"weapon": "sword"})
    dice = room.tap_object()["Break open"].command.blow(room.world)
    assert room.play("Break open", dice=[8 - dice.bonus]).object().strength == left


@in_both
def test_bare_hands_do_nothing_to_stone(vault):
    room = vault("A+.", door={"material": Material.STONE}, A={"weapon": None})
    assert room.tap_object()["Break open"].refusal.code == "too-hard"


def test_in_kerr_nobody_strikes_a_door_lying_down():
    room = KerrVault("A+.", A={"weapon": "sword", "stance": "lying"})
    assert room.refused(room.commands.BreakOpen("A", "door1")) == "lying"


def test_a_blow_lapses_if_the_door_opens_while_the_dice_are_in_hand():
    room = AlphaVault("A+.").play("Break open")
    room.do(WorkObject("door1", "open"))
    assert not room.pending and room.object().strength == 10


def mage(school, charges=1):
    return {"skills": ("gather_energy",), "school": school, "charges": charges}


@pytest.mark.parametrize(
    ("school", "material", "left"),
    [
        ("grey", Material.METAL, 3),
        ("grey", Material.STONE, 3),
        ("grey", Material.WOOD, 9),
        ("green", Material.WOOD, 3),
        ("white", Material.STONE, 6),
    ],
)
def test_an_energy_ball_works_on_a_door_by_school_and_material(school, material, left):
    room = KerrVault("A . . .+.", door={"material": material}, A=mage(school))
    room.play("Energy ball", dice=[9, 4])
    assert room.object().strength == left
    assert (room["A"].at, room["A"].charges) == (room.marks["A"], 0)


def test_an_overloaded_ball_counts_double_and_a_miss_only_spends_the_energy():
    room = KerrVault("A .+.", door={"material": Material.METAL}, A=mage("grey", 2))
    assert room.play("Energy ball", dice=[9, 2]).object().broken
    room = KerrVault("A .+.", A=mage("grey")).play("Energy ball", dice=[14])
    assert (room.object().strength, room["A"].charges) == (10, 0)


def test_a_mage_without_energy_is_offered_to_gather_some():
    room = KerrVault("A+.", door=TRIED, A=mage("grey", 0))
    assert not room.tap_object()["Gather energy"].minor
    assert room.refused(CastAtObject("A", "door1", "energy_ball")) == "no-energy"


def test_a_spell_needs_sight_of_the_door():
    room = KerrVault("A|. .+.", A=mage("grey"))
    assert room.refused(CastAtObject("A", "door1", "energy_ball")) == "beyond-reach"


def test_alpha_picks_a_lock_with_lockpicks_and_one_try_each():
    tools = {"items": {"lockpicks": 1}}
    assert (
        AlphaVault("A+.", door=TRIED).tap_object()["Pick the lock"].refusal.code == "no-lockpicks"
    )
    room = AlphaVault("A+.", door=TRIED, A=tools).play("Pick the lock", dice=[2])
    assert room.object().locked
    assert room.tap_object()["Pick the lock"].refusal.code == "lock-resisted"
    room.do(room.commands.PickLock("A", "door1", overrule=True), dice=[6])
    assert not room.object().locked and not room.object().open


def test_an_untried_lock_is_refused_like_an_open_one():
    for door in ({"locked": True}, {"locked": False}):
        room = AlphaVault("A+.", door=door)
        assert room.refused(room.commands.PickLock("A", "door1")) == "not-tried"


def test_kerr_picks_locks_once_there_is_a_thiefs_skill():
    room = KerrVault("A+.", door=TRIED)
    assert "Pick the lock" not in room.tap_object()
    tables = room.world.tables
    thief = tables.skills["lasso"].model_copy(update={"name": Name("Dieb", "Burglar")})
    skills = {**tables.skills, "lasso": thief}
    room.runner = Runner(room.world.replace(tables=tables.model_copy(update={"skills": skills})))
    assert not room.play("Pick the lock", dice=[9]).object().locked
