"""The sequence of a round, from the start of a fight to its end. § Initiative und Reihenfolge"""

from collections.abc import Mapping, Set
from typing import Any

from tischrunde.dice import Dice
from tischrunde.engine import Command, Event, Game, Line, Reader, SideId
from tischrunde.i18n import Refusal, _
from tischrunde.rulesets.alpha.rules.combat.declaring import announce
from tischrunde.rulesets.alpha.rules.combat.deeds import can_still_act
from tischrunde.rulesets.alpha.rules.combat.interrupt_orders import ConsiderInterrupt, to_be_asked
from tischrunde.rulesets.alpha.rules.combat.melee import StrikeAsPlanned
from tischrunde.rulesets.alpha.rules.combat.parrying import Parry
from tischrunde.rulesets.alpha.rules.combat.phases import TookTurn, interrupting, to_act
from tischrunde.rulesets.alpha.rules.combat.reflexes import RollInterrupt
from tischrunde.rulesets.alpha.rules.combat.weapons import Loaded
from tischrunde.rulesets.alpha.rules.magic.casting import Release
from tischrunde.rulesets.alpha.rules.world import ACTING_PHASES, Fight, Phase, Plan, World
from tischrunde.tabletop.checks.deeds import lapsed_deed
from tischrunde.tabletop.combat import battlefield, initiative
from tischrunde.tabletop.combat import fight as fighting
from tischrunde.tabletop.combat.leaving import release_characters
from tischrunde.tabletop.figures.conditions import age_conditions
from tischrunde.tabletop.figures.unplayed import entering_fight
from tischrunde.tabletop.mechanisms.turns import between_turns


def due(world: World, occupied: Set[str]) -> Command[Any] | None:
    """What the rules do next unasked: initiative, contests, plans, spells or the next phase."""
    fight = world.fight
    if chore := fighting.upkeep(world):
        return chore
    if world.deeds and (withdrawal := lapsed_deed(world, can_still_act)):
        return withdrawal
    if fight is None:
        return None
    if len(world.sides_standing) < 2:
        return None if occupied - {RollInitiative.kind} else EndFight()
    if fight.phase is Phase.INITIATIVE:
        return None if occupied else RollInitiative()
    if quick := interrupting(world):
        return None if quick[0].id in occupied else RollInterrupt(quick[0].id)
    for key in (*sorted(fight.deciding), *to_be_asked(world)):
        if key not in occupied:
            return ConsiderInterrupt(key)
    if fight.deciding:
        return None
    waiting = to_act(world)
    for own in world.fighters:
        in_turn = own.side == fight.side and own.id not in fight.spent and not fight.ahead
        planned = in_turn and own.id not in occupied and fight.plans.get(own.id) == Plan("parry")
        if planned and not Parry(own.id).refusal(world):
            return Parry(own.id)
    for own in (figure for figure in waiting if figure.id not in occupied):
        if fight.phase is Phase.SPELLS:
            return Release(own.id)
        if fight.phase is Phase.MELEE and own.id in fight.plans:
            return StrikeAsPlanned(own.id)
    return None if occupied or waiting else NextPhase()


class RoundBegun(Event[World], kind="round-begun"):
    number: int

    def apply(self, world: World) -> World:
        last = world.fight or Fight()
        fight = Fight(
            turn=self.number, last_plans=last.plans, spent=last.borrowed, indebted=last.borrowed
        )
        return entering_fight(world).replace(fight=fight)

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("Round {number}", number=self.number), heading=True)


class PhaseBegun(Event[World], kind="phase-begun"):
    """A side's turn in a phase begins, or goes on after an interruption."""

    phase: Phase
    position: int = 0

    def apply(self, world: World) -> World:
        if self.phase is not world.fighting.phase:
            world = world.with_fight(done=frozenset(), asked_to_interrupt=frozenset())
        return world.with_fight(phase=self.phase, position=self.position, ahead=frozenset())


class OrderSettled(Event[World], kind="order-settled"):
    order: tuple[SideId, ...]
    totals: Mapping[SideId, int]

    def apply(self, world: World) -> World:
        return world.with_fight(order=self.order, initiative=self.totals)

    def log_line(self, reader: Reader[World]) -> Line | None:
        first = initiative.who_is_first(self.order, reader)
        return Line(verdict=first) if first else None


class RollInitiative(initiative.RollInitiative[World], kind="roll-initiative"):
    def check(self, world: World) -> None:
        if world.fighting.phase is not Phase.INITIATIVE:
            raise Refusal("not-now", "Initiative has already been rolled.")

    def die(self, world: World, side: SideId) -> Dice:
        return world.tables.rulings.initiative_die

    async def run(self, game: Game[World]) -> None:
        await OrderSettled(*await self.rank(game))
        await PhaseBegun(Phase.MOVE)


class NextPhase(Command[World], kind="next-phase"):
    sender = "rules"

    @property
    def occupies(self) -> str:
        """Initiative waits for the dice of whatever happens between two rounds."""
        return self.kind

    async def run(self, game: Game[World]) -> None:
        fight = game.world.fighting
        if fight.phase is Phase.DECLARE:
            await PhaseBegun(Phase.INITIATIVE)
            await announce(game)
        elif fight.ahead:
            await PhaseBegun(fight.phase, fight.position)
        elif fight.position + 1 < len(fight.order):
            await PhaseBegun(fight.phase, fight.position + 1)
        elif fight.phase is not ACTING_PHASES[-1]:
            await PhaseBegun(ACTING_PHASES[ACTING_PHASES.index(fight.phase) + 1])
        else:
            await age_conditions(game)
            await RoundBegun(fight.turn + 1)
            await between_turns(game)


class StartFight(Command[World], kind="start-fight"):
    """Starts a fight in which everyone on the map takes part."""

    sender = "game master"

    def check(self, world: World) -> None:
        fighting.require_enemies(world)

    async def run(self, game: Game[World]) -> None:
        await RoundBegun(1)


class ComeToBlows(battlefield.ComeToBlows[World], kind="come-to-blows"):
    def start_fight(self) -> StartFight:
        return StartFight()


class EndMoves(Command[World], kind="end-moves"):
    """Ends the turns of all whom the table is waiting for. § none: table tool"""

    sender = "game master"

    def check(self, world: World) -> None:
        if not to_act(world):
            raise Refusal("not-now", "Nobody is waiting to move.")

    async def run(self, game: Game[World]) -> None:
        for figure in to_act(game.world):
            await TookTurn(figure.id)


class EndFight(fighting.EndFight[World], kind="end-fight"):
    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        await age_conditions(game, for_good=True)
        await release_characters(game)
        for figure in game.world.standing.values():
            for weapon in filter(figure.items.__contains__, figure.loading):
                await Loaded(figure.id, weapon, 0)
