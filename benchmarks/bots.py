"""How strong KERR's bot is, against itself and against two that do not think."""

import random
from dataclasses import replace
from typing import Any

from benchmarks.fights import EXAMPLES, Row
from tischrunde.engine import Choice, Command, FigureId, Order
from tischrunde.engine.bots import Temper
from tischrunde.hexes import path_to
from tischrunde.lab.fights.fight import play_fight
from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.fights.scenario import Scenario, SideSetup, scenario_of
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate
from tischrunde.rulesets.kerr.rules.combat.actions import Run, StandBy, walker
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Load, Shoot
from tischrunde.rulesets.kerr.rules.combat.turn import NextTurn
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.world import Phase, World
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.tabletop.map.walking import enemies

FIGHTS = 2000


class RandomBot:
    """Any legal action of the common kinds, to any hex nearby. It neither flees nor gives up."""

    def __init__(self, rng: random.Random) -> None:
        self.rng, self.orders = rng, dict[str, Order]()

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        if view.fighting.phase is Phase.RETREATS:
            return NextTurn()
        own = view.figures[figure]
        ways = walker(view, own).reach(3)
        path = path_to(ways, self.rng.choice(list(ways)))
        actions = [Run(figure, path=path), Dodge(figure, path=path), Load(figure), Gather(figure)]
        for enemy in (other.id for other in enemies(view, own)):
            actions += [
                Attack(figure, enemy),
                Shoot(figure, enemy),
                Cast(figure, "energy_ball", enemy),
            ]
        self.rng.shuffle(actions)
        return next((action for action in actions if not action.refusal(view)), StandBy(figure))

    def choose(self, view: World, choice: Choice[Any]) -> str:
        return self.rng.choice(choice.options)


def mixed_fight() -> Scenario:
    """Sword, axe, bow and magic on each side: the ready skirmish's party, in the ruins."""
    ruins = read_scenario(EXAMPLES / "ruins.toml")
    tables = ruins.world.tables
    troops = [SideSetup(name, tuple(party(tables).values())) for name in ruins.world.sides.values()]
    return scenario_of(ruins.ruleset, tables, troops, ruins.world.board, ambience="woods")


def told(share: Share) -> str:
    return f"{share.chance:.1%} ({share.low:.1%} to {share.high:.1%}) of {share.of}"


def measure() -> list[Row]:
    even = next(iter(simulate(read_scenario(EXAMPLES / "swords.toml"), FIGHTS).wins.values()))
    mixed = mixed_fight()
    ours, theirs = mixed.tempers
    tempers = {ours: Temper.BOLD, theirs: Temper.PLAIN}
    plain = simulate(replace(mixed, tempers=tempers), FIGHTS).wins[ours]
    rules, rng = mixed.ruleset, random.Random(1)
    bots = {ours: rules.bot(Temper.BOLD), theirs: RandomBot(rng)}
    won = sum(play_fight(rules, mixed.world, bots, rng).winner == ours for _ in range(FIGHTS))
    return [
        ("Equal sides", told(even), "even", even.low <= 0.5 <= even.high),
        ("Mixed fight, against walking up and striking", told(plain), "65 %", plain.chance >= 0.65),
        (
            "Mixed fight, against random play",
            told(Share(won, FIGHTS)),
            "95 %",
            won >= 0.95 * FIGHTS,
        ),
    ]
