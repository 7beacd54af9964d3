"""Naming whom one goes before, and the standing order for it."""

from itertools import count

from tests.rulesets.alpha.arena import Arena
from tischrunde.engine import Aim, Order, Viewer, evolve, settle
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.alpha.bot.tactics import AlphaBot
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.reflexes import Contested, Interrupt
from tischrunde.rulesets.alpha.rules.combat.round import EndFight
from tischrunde.rulesets.alpha.rules.world import Phase, Plan
from tischrunde.tabletop.figures.roster import GiveOrder, RemoveFigure

FOES_FIRST = {"party": [1], "foes": [6]}


def beset(drawing="b A c", order=None, **figures):
    """The enemies will win the initiative, and c has the slower reflexes."""
    arena = Arena(drawing, initiative=FOES_FIRST, **{"c": {"reflexes": 3}} | figures)
    if order:
        arena.runner.world = arena.world.with_figure(
            evolve(arena["A"], orders={**arena["A"].orders, "interrupt": order})
        )
    return arena


def interrupts(arena, at=None):
    offers = arena.offers(arena.world, "A", Aim(at))
    return [offer for offer in offers if isinstance(offer.command, Interrupt) and not offer.minor]


def test_the_player_names_the_opponent():
    arena = beset().until("melee")
    offers = interrupts(arena)
    assert [ENGLISH(o.label) for o in offers] == ["Go before b: Melee", "Go before c: Melee"]
    assert offers[0].chance < offers[1].chance
    arena.do(offers[1].command, dice=[5, 4])
    assert ([e.target for e in arena.happened(Contested)], arena.waiting) == (["c"], "A")


def test_without_a_name_it_is_the_nearest_enemy():
    arena = beset("c . . A . b").do(Interrupt("A", Phase.MOVE), dice=[5, 4])
    assert [event.target for event in arena.happened(Contested)] == ["b"]


def test_only_an_enemy_who_is_about_to_act_can_be_named():
    arena = beset("b A c . D e").until("melee").do(Strike("b", "A"), dice=[2])
    for other in "bDe":
        assert arena.refused(Interrupt("A", Phase.MELEE, other)) == "nobody-ahead"


def test_nobody_takes_the_place_of_a_named_enemy_who_has_left():
    arena = beset().do(Interrupt("A", Phase.MELEE, "c"), RemoveFigure("c")).until("melee")
    assert (arena.waiting, arena.pending, len(interrupts(arena))) == ("b", [], 1)


def test_the_name_can_be_changed_and_the_other_side_does_not_learn_it():
    arena = beset().do(Interrupt("A", Phase.MELEE, "c"), Interrupt("A", Phase.MELEE, "b"))
    own, theirs = (arena.world.seen_by(Viewer(figures=frozenset(key))).fight for key in "Ab")
    assert (own.interrupts, own.opponents) == ({"A": "melee"}, {"A": "b"})
    assert (theirs.interrupts, theirs.opponents) == ({}, {})


def asked(order=Order.ASK):
    blows = (Declare(key, plan=Plan("strike", "A")) for key in "bc")
    return beset(order=order).do(Declare("A"), *blows)


def test_a_standing_order_asks_before_the_enemy_strikes():
    arena = asked()
    assert [(p.request.by, type(p.request).__name__) for p in arena.pending] == [
        (("A",), "InterruptChoice")
    ]
    assert [ENGLISH(option.label) for option in arena.asked.prompt(arena.world).options] == [
        "Not now",
        "Before b · 43.8%",
        "Before c · 68.8%",
    ]
    assert (arena.waiting, arena.choose("c", dice=[5, 4]).waiting) == ("", "A")


def attackers(arena):
    return [pending.request.attacker for pending in arena.pending]


def test_without_the_order_nobody_is_asked():
    assert attackers(asked(None)) == ["b", "c"]


def test_after_a_no_the_question_returns_only_with_the_next_chance():
    arena = asked().choose("wait")
    assert attackers(arena) == ["b", "c"]
    arena.roll(2, 2).rest().rest()
    assert (arena.fight.turn, arena.asked.options) == (2, ("wait", "b", "c"))


def test_a_cancelled_question_counts_as_no():
    arena = asked()
    arena.runner.cancel(arena.pending[0].action)
    settle(arena.runner, arena.due, lambda _request: None, map("later {}".format, count()))
    assert attackers(arena) == ["b", "c"]


def test_the_question_ends_with_the_order_or_the_fight():
    assert attackers(asked().do(GiveOrder("A", "interrupt", Order.NEVER))) == ["b", "c"]
    assert asked().do(EndFight()).pending == []


def test_nobody_waits_for_a_hidden_figure():
    arena = beset("b . A . c", Order.ASK, A={"hidden": True})
    assert (arena.pending, arena.waiting) == ([], "bc")


def test_always_tries_the_nearest_unasked():
    arena = asked(Order.ALWAYS).roll(5, 4)
    assert ([e.target for e in arena.happened(Contested)], arena.waiting) == (["b"], "A")


def test_a_bot_names_the_slower_of_two_who_could_fell_it():
    bot, arena = AlphaBot(Temper.BOLD), beset(A={"health": 3}, order=Order.ASK)
    assert bot.act(arena.world, "A") == Interrupt("A", Phase.MELEE, "c")
    assert bot.choose(arena.rest().world, arena.asked) == "c"
