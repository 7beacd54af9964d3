"""The rules of a fight where the party cannot see everything."""

from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import Viewer
from tischrunde.hexes import Hex
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.tabletop.map.fog import PaintFog, SetFog

PLAYER = Viewer(figures=frozenset("A"))


def row(*columns):
    return tuple(Hex.at(column, 0) for column in columns)


def test_nobody_plans_a_way_into_the_fog_not_even_on_wings():
    arena = Arena("A . . . b", A={"flies": True})
    arena.do(SetFog("arena", True))
    assert Run("A", path=row(1, 2)).refusal(arena.world.seen_by(PLAYER)).code == "fog"


def test_an_enemy_under_fog_refuses_no_move_past_it():
    arena = Arena("A . . . . .\n . . b . . .")
    arena.do(SetFog("arena", True))
    arena.do(PaintFog("arena", row(2, 3, 4, 5), covered=False))
    arena.do(Run("A", path=row(1, 2, 3, 4, 5)))
    assert arena["A"].at == Hex.at(5, 0)
    assert "b" not in arena.world.seen_by(PLAYER).figures
