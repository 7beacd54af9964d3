"""Sets two KERR figures on a strip of map and asks the table's own action for its plan."""

from fractions import Fraction

from tischrunde.board import Board
from tischrunde.engine import FOES, PARTY, Scene, evolve
from tischrunde.hexes import Hex
from tischrunde.lab.attack import AttackOdds, Situation
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.rulesets.kerr.melee import Attack
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.rulesets.kerr.world import Fight, Phase, World
from tischrunde.tabletop.placing import EAST, WEST
from tischrunde.tabletop.setting import FIRST_SIDES
from tischrunde.wording import Name

ATTACKER, TARGET = "attacker", "target"


def stage(tables: Tables, attacker: Figure, target: Figure, situation: Situation) -> World:
    """The attacker is to move. For a charge it stands one hex further back."""
    apart = situation.distance + situation.charge
    scene = Scene(id="strip", name=Name("", ""), board=Board.blank(apart + 1, 1))
    facing = EAST if situation.from_behind else WEST
    figures = (
        evolve(attacker, id=ATTACKER, side=PARTY, scene=scene.id, at=Hex(0, 0), facing=EAST),
        evolve(target, id=TARGET, side=FOES, scene=scene.id, at=Hex(apart, 0), facing=facing),
    )
    dodging = frozenset([TARGET] if situation.dodging else [])
    return World(
        tables=tables,
        sides=FIRST_SIDES,
        figures={figure.id: figure for figure in figures},
        scenes={scene.id: scene},
        shown=scene.id,
        fight=Fight(phase=Phase.MOVE, order=(PARTY, FOES), dodging=dodging),
    )


def attack_odds(
    tables: Tables, attacker: Figure, target: Figure, situation: Situation
) -> AttackOdds:
    world = stage(tables, attacker, target, situation)
    action = Attack(ATTACKER, TARGET, path=(Hex(1, 0),) if situation.charge else ())
    action.check(world)
    plan = action.plan(world)
    loss = plan.losses(world)
    down = sum((chance for points, chance in loss.items() if points >= target.health), Fraction(0))
    return AttackOdds(plan.explained(world), plan.check.success, loss, down)
