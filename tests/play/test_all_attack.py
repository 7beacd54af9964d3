"""“All attack” finds the way for a whole side at once, under either rules."""

import pytest

from benchmarks.advance import CREATURES, SIDE, before_the_advance
from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.board import Board
from tischrunde.engine import FOES, PARTY
from tischrunde.rulesets.alpha.rules.offers.menu import AllAttack as AlphaAttack
from tischrunde.rulesets.alpha.rules.world import Phase
from tischrunde.rulesets.kerr.rules.offers.menu import AllAttack as KerrAttack
from tischrunde.tabletop.map.walking import contacts


def advance(rules, drawing, **figures):
    """The small letters go first, and all attack."""
    options = {"initiative": {PARTY: [1], FOES: [6]}, **figures}
    if rules == "kerr":
        arena = KerrArena(drawing, **options)
        return arena.do(KerrAttack(tuple(filter(str.islower, arena.marks))))
    arena = AlphaArena(drawing, **options).until(Phase.MOVE)
    return arena.do(AlphaAttack(tuple(arena.waiting)))


@pytest.fixture(params=["kerr", "alpha"])
def rules(request):
    return request.param


@pytest.mark.parametrize("maze", [False, True])
def test_forty_creatures_search_the_map_once_between_them(rules, maze, monkeypatch):
    campaign = before_the_advance(None, rules, maze)
    master, before = campaign.seats.game_master.id, campaign.world
    looked_at, terrain = [], Board.terrain
    monkeypatch.setattr(Board, "terrain", lambda board, h: looked_at.append(h) or terrain(board, h))
    campaign.submit(
        master, campaign.ruleset.table_offers(before, campaign.viewer(master))[0].command
    )
    assert len(looked_at) < 2 * SIDE * SIDE
    moved = [f for f in campaign.world.on_map if f.at != before.figures[f.id].at]
    assert len(moved) >= CREATURES * 0.75


def test_the_way_may_be_long_and_begin_by_leading_away(rules):
    length = 45
    arena = advance(rules, f"A {'. ' * length}.\n {'# ' * (length + 1)}.\nb c {'. ' * length}")
    assert min(arena[letter].hex.column for letter in "bc") > 3


def test_all_who_can_reach_an_enemy_get_a_hex_beside_it(rules):
    arena = advance(
        rules,
        """
        . . . . . .
         . . . . b .
        . . A . c d
         . . . . e .
        . . . . . .
        """,
    )
    assert len(contacts(arena.world, arena["A"])) == 4


def test_without_a_way_they_come_as_close_as_they_can(rules):
    arena = advance(rules, "A # 1 2 . b c")
    assert (arena["b"].at, arena["c"].at) == arena.path("12")


def test_a_flyer_crosses_the_water_that_a_knight_goes_around():
    drawing = f"""
        A {". " * 14}~ b c
         {". " * 15}~ . .
        {". " * 15}~ . .
         {". " * 15}. . .
    """
    arena = advance("kerr", drawing, b={"flies": True}, c={"armour": "plate"})
    assert (arena["b"].hex.column, arena["b"].hex.row) == (6, 0)
    assert arena["c"].hex.column < 15
