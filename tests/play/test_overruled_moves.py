"""The game master can allow a move that the rules refuse, under either rules."""

from dataclasses import replace

import pytest

from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.engine import Waivable
from tischrunde.rulesets.alpha.rules.world import Phase

FAR = f"A {'. ' * 20}1 . . b"
BEHIND_A_FRIEND = "A B 1 . . c"
PAST_AN_ENEMY = """
    A . . . . 1
     # # b # # #
"""


@pytest.fixture(params=["kerr", "alpha"])
def fight(request):
    def begin(drawing, **figures):
        if request.param == "kerr":
            return KerrArena(drawing, **figures)
        return AlphaArena(drawing, **figures).until(Phase.MOVE, "A")

    return begin


def allow(arena, offer, code):
    assert isinstance(offer.refusal, Waivable)
    assert offer.refusal.code == arena.refused(offer.command) == code
    return arena.do(replace(offer.command, overrule=True))


@pytest.mark.parametrize(
    ("drawing", "code"),
    [(FAR, "too-far"), (BEHIND_A_FRIEND, "occupied"), (PAST_AN_ENEMY, "stopped")],
    ids=["too far", "through a friend", "past an enemy"],
)
def test_a_refused_move_can_be_allowed(fight, drawing, code):
    arena = fight(drawing)
    assert allow(arena, arena.tap("A", "1")[0], code)["A"].at == arena.marks["1"]


def test_the_game_master_is_told_every_rule_that_leave_would_lift(fight):
    arena = fight(f"A B {'. ' * 20}1 . . c")
    refusal = str(arena.tap("A", "1")[0].refusal)
    assert "B stands in the way. The way costs 22" in refusal


def test_nobody_is_let_through_a_wall_or_onto_a_friend(fight):
    arena = fight("1 # A B . . c")
    walled_off = arena.tap("A", "1")[0]
    assert not isinstance(walled_off.refusal, Waivable)
    for path, code in ((arena.line("A", 2, 3), "no-room"), (arena.line("A", 1), "occupied")):
        assert arena.refused(replace(walled_off.command, path=path, overrule=True)) == code


def test_an_allowed_move_through_a_friend_still_bumps_into_a_hidden_figure(fight):
    arena = fight("A 2 B h 1 . . c", h={"hidden": True})
    allow(arena, arena.tap("A", "1")[0], "occupied")
    assert arena["A"].at == arena.marks["2"]
    assert not arena["h"].hidden


@pytest.mark.parametrize(
    ("drawing", "values", "code"),
    [
        ("A ~ 1 . . b", {"armour": "plate"}, "cannot-swim"),
        ("A 1 . . . b", {"stance": "lying"}, "down"),
        ("1 . . A b", {}, "in-contact"),
    ],
)
def test_kerr_lets_the_armoured_swim_the_lying_crawl_and_the_engaged_run(drawing, values, code):
    arena = KerrArena(drawing, A=values)
    assert allow(arena, arena.tap("A", "1")[0], code)["A"].at == arena.marks["1"]


def test_a_run_that_is_possible_is_proposed_before_a_charge_that_would_need_leave():
    arena = KerrArena("A . . . . . . 1 b")
    run, charge, *_others = arena.tap("A", "1")
    assert (run.command.kind, run.refusal) == ("run", None)
    assert allow(arena, charge, "too-far").asked.manner == "charge"
