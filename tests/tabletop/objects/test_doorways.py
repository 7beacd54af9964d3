"""Bots and proposals, with a door between the sides."""

import random

import pytest

from tests.tabletop.objects.vault import AlphaVault, KerrVault
from tischrunde.engine import Aim
from tischrunde.engine.bots import Temper
from tischrunde.lab.fights.fight import play_fight
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.objects.opening import FoundLocked

RULES = [("kerr", KerrVault), ("alpha", AlphaVault)]
SWORDS = {"A": {"weapon": "rapier"}, "b": {"weapon": "rapier"}}


def armed(rules):
    return SWORDS if rules == "kerr" else {}


@pytest.mark.parametrize("temper", list(Temper))
@pytest.mark.parametrize(("rules", "vault"), RULES)
@pytest.mark.parametrize("door", [{}, {"see_through": True}])
def test_bots_open_the_doors_between_them(rules, vault, temper, door):
    room = vault("A . . . . . . . . . . . . .+. . .+. . . b", door=door, **armed(rules))
    ruleset = ruleset_named(rules)
    bots = dict.fromkeys(room.world.sides, ruleset.bot(temper))
    assert play_fight(ruleset, room.world, bots, random.Random(1)).finished


def proposal(room, rules):
    room = room.until("move", "A") if rules == "alpha" else room
    return room.offers(room.world, "A", Aim())[0].command


@pytest.mark.parametrize(("rules", "vault"), RULES)
def test_the_table_proposes_an_unlocked_door_but_no_other(rules, vault):
    assert proposal(vault("A .+. b", start=True), rules).kind == "open"
    for door in ({"locked": True}, {"secret": True}):
        assert proposal(vault("A .+. b", door=door, start=True), rules).kind != "open"


@pytest.mark.parametrize(("rules", "vault"), RULES)
def test_a_short_way_round_is_better_than_the_door(rules, vault):
    assert proposal(vault("A .+. b\n . . . .", start=True), rules).kind != "open"


@pytest.mark.parametrize(("rules", "vault"), RULES)
def test_an_archer_shoots_through_bars(rules, vault):
    bow = {"weapon": "bow", "items": {"arrows": 5} if rules == "kerr" else {}}
    room = vault("A . .+. . b", door={"see_through": True}, start=True, A=bow)
    assert proposal(room, rules).kind == "shoot"


@pytest.mark.parametrize(("rules", "vault"), RULES)
def test_its_dwellers_know_a_locked_door_and_the_party_tries_it_once(rules, vault):
    room, ruleset = (
        vault("A .+. b", door={"locked": True}, A={"secret": True}),
        ruleset_named(rules),
    )
    bots, tried = dict.fromkeys(room.world.sides, ruleset.bot(Temper.PLAIN)), []

    def watch(steps, _world):
        tried.extend(e.figure for s in steps for e in s.events if isinstance(e, FoundLocked))

    assert not play_fight(ruleset, room.world, bots, random.Random(1), watch).finished
    assert tried == ["A"]
