import random

import pytest

from tests.rulesets.alpha.arena import FIGHTER, MAGE, Arena
from tischrunde.engine import FOES, PARTY
from tischrunde.engine.bots import Temper
from tischrunde.lab.fights.fight import play_fight
from tischrunde.rulesets.alpha.bot.tactics import AlphaBot
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.parrying import Parry
from tischrunde.rulesets.alpha.rules.combat.reflexes import Interrupt
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, Load, Shoot
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase
from tischrunde.rulesets.alpha.ruleset import RULES

BOLD, CAREFUL, PLAIN = map(AlphaBot, Temper)
FIELD = """
. . . . . . . . . . . . . . . .
 . A . . . . . . . . . . . . a .
. . B . . . . # # . . . . . b .
 C . . . . . . . . . . . . . . c
. . D . . . . . . . . . . . d .
 . . . . . . : : . . . . . . . .
"""


def mirror(**extra):
    usual = {"level": 2, "health": 11, "max_health": 11, "parry": "ask", "riposte": "ask"} | extra
    band = {
        "A": FIGHTER | {"armour": "chain", "shield": "shield"},
        "B": FIGHTER | {"armour": "leather", "weapon": "musket", "items": {"sword": 1}},
        "C": MAGE | {"weapon": "dagger"},
        "D": {"character_class": "specialist", "weapon": "bow", "items": {"sword": 1}},
    }
    figures = {mark: usual | band[key] for key in band for mark in (key, key.lower())}
    return Arena(FIELD, start=False, **figures).world


@pytest.mark.parametrize("bot", [BOLD, CAREFUL])
def test_it_finishes_fights_with_legal_commands_and_beats_the_plain_bot(bot):
    world, wins = mirror(), 0
    for seed in range(20):
        own, other = (PARTY, FOES) if seed % 2 else (FOES, PARTY)
        outcome = play_fight(RULES, world, {own: bot, other: PLAIN}, random.Random(seed))
        assert outcome.finished
        wins += outcome.winner == own
    assert wins >= 12


def test_it_fights_enemies_whose_values_are_secret():
    world, bots = mirror(secret=True), {PARTY: BOLD, FOES: CAREFUL}
    assert all(play_fight(RULES, world, bots, random.Random(n)).finished for n in range(4))


def test_it_strikes_whom_it_can_fell():
    arena = Arena("a A b", b={"health": 2}).until(Phase.MELEE, "A")
    assert BOLD.act(arena.world, "A") == Strike("A", "b")


def test_it_shoots_and_reloads_where_the_plain_bot_walks():
    arena = Arena("A . . . . . . . . . . . a", A={"weapon": "musket"})
    assert BOLD.act(arena.world, "A") == Shoot("A", "a")
    assert PLAIN.act(arena.world, "A") == Move("A", path=arena.line("A", 8))
    arena.do(Shoot("A", "a"), dice=[1]).next_round()
    assert BOLD.act(arena.world, "A") == Load("A")


def test_a_cornered_archer_draws_a_blade_and_a_free_one_withdraws():
    archer = {"weapon": "bow", "items": {"sword": 1}}
    cornered = Arena("A a", A=archer).until(Phase.MELEE, "A")
    assert BOLD.act(cornered.world, "A") == ChangeWeapon("A", "sword")
    free = Arena(". . A a", A=archer)
    assert CAREFUL.act(free.world, "A") == Declare("A", Declaration("withdrawal"))


def test_it_casts_from_afar_but_not_in_melee():
    afar = Arena("A . . . . . a", A=MAGE, a={"health": 6})
    assert BOLD.act(afar.world, "A") == Declare("A", Declaration("spell", "spark", "a"))
    assert BOLD.act(Arena("A a", A=MAGE, a={"health": 9}).world, "A") == Declare("A")


@pytest.mark.parametrize("frail", "Aa")
def test_it_tries_to_go_first_only_where_one_blow_may_decide(frail):
    assert BOLD.act(Arena("A a", **{frail: {"health": 9}}).world, "A") == Declare("A")
    arena = Arena("A a", **{frail: {"health": 8}})
    assert PLAIN.act(arena.world, "A") != Interrupt("A", Phase.MELEE, "a")
    assert BOLD.act(arena.world, "A") == Interrupt("A", Phase.MELEE, "a")
    assert BOLD.act(arena.do(Interrupt("A", Phase.MELEE, "a")).world, "A") == Declare("A")


def test_it_heals_a_fallen_friend():
    arena = Arena("A B . . . . . . . . . . a", A=MAGE, B={"health": 0})
    assert CAREFUL.act(arena.world, "A") == Declare("A", Declaration("spell", "mend", "B"))


def test_a_careful_fighter_parries_sooner_than_a_bold_one():
    def parries(bot, health):
        arena = Arena("a A b", A=FIGHTER | {"health": health}).until(Phase.MELEE, "A")
        return bot.act(arena.world, "A") == Parry("A")

    bold, careful = (sum(parries(bot, n) for n in range(1, 21)) for bot in (BOLD, CAREFUL))
    assert 0 < careful > bold


def test_it_goes_round_a_wall():
    drawing = """
    A # a
     . # .
    . . .
    """
    arena = Arena(drawing)
    move = BOLD.act(arena.world, "A")
    assert move.target == "a"
    assert len(move.path) > 2
