from dataclasses import replace

import pytest

from tests.arena import WOLVES
from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import PARTY
from tischrunde.rulesets.kerr.rules.character.companions import (
    Commanded,
    GiveCommand,
    SetMaster,
    TeachTricks,
)
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth

FIVE = ("Come", "Stay", "Seek", "Bite", "Watch")


def with_dog(**master):
    arena = Arena("A d B", start=False, A=master, d={"creature": True, "tricks": ("Come",)})
    return arena.do(SetMaster("d", "A"))


def test_a_companion_keeps_to_its_masters_side_and_is_free_once_the_master_has_gone():
    arena = with_dog()
    assert arena["d"].side == PARTY
    assert arena.do(EditFigure("A", replace(arena["A"], side=WOLVES)))["d"].side == WOLVES
    assert arena.do(RemoveFigure("A"))["d"].master is None


def test_an_animal_learns_five_commands_unless_the_game_master_says_more():
    arena = with_dog().do(TeachTricks("A", "d", (*FIVE, " ", "Come")))
    assert arena["d"].tricks == FIVE
    assert arena.refused(TeachTricks("A", "d", (*FIVE, "Sing"))) == "too-many-tricks"
    assert len(arena.do(TeachTricks("A", "d", (*FIVE, "Sing"), overrule=True))["d"].tricks) == 6


def test_only_a_skilled_master_teaches_and_only_what_was_taught_is_commanded():
    arena = with_dog(skills=())
    assert arena.refused(TeachTricks("A", "d", FIVE)) == "no-trainer"
    assert arena.refused(TeachTricks("B", "d", FIVE)) == "not-companion"
    assert arena.refused(GiveCommand("A", "d", "Sing")) == "unknown-key"


@pytest.mark.parametrize(("skills", "target"), [(("animal_training",), 10), ((), 6)])
def test_a_command_is_a_check_against_iq_at_minus_four_without_the_skill(skills, target):
    arena = with_dog(skills=skills).do(GiveCommand("A", "d", "Come"), dice=[8])
    assert arena.happened(Commanded)[0].result.aptitude.value == target
    assert "A tells d: “Come”" in arena.transcript()


@pytest.mark.parametrize(
    ("who", "health", "code"), [("A", -1, "dead"), ("d", -1, "dead"), ("A", 0, "out")]
)
def test_the_fallen_neither_give_nor_learn_commands(who, health, code):
    arena = with_dog().do(SetHealth(who, health))
    assert arena.refused(TeachTricks("A", "d", FIVE)) == code
    assert arena.refused(GiveCommand("A", "d", "Come")) == code
