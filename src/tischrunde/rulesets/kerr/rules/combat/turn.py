"""The sequence of a turn, from the start of a fight to its end. § Sequenz eines Spielzuges"""

from collections.abc import Set
from typing import Any

from tischrunde.engine import Command, Event, Game, Line, Reader, SideId, check_known
from tischrunde.i18n import Refusal, _
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Acted,
    StandBy,
    action_types,
    still_to_move,
)
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import pick_up
from tischrunde.rulesets.kerr.rules.combat.deeds import can_still_act
from tischrunde.rulesets.kerr.rules.combat.initiative import (
    BonusesEnded,
    OrderSettled,
    RollInitiative,
)
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.retreats import may_push
from tischrunde.rulesets.kerr.rules.combat.shooting import Loaded, loadable
from tischrunde.rulesets.kerr.rules.magic.energy import LetFade, let_fade
from tischrunde.rulesets.kerr.rules.world import Fight, Intent, Pair, Phase, World
from tischrunde.tabletop.checks.deeds import lapsed_deed
from tischrunde.tabletop.combat import battlefield
from tischrunde.tabletop.combat import fight as fighting
from tischrunde.tabletop.combat.leaving import release_characters
from tischrunde.tabletop.figures.conditions import age_conditions
from tischrunde.tabletop.figures.unplayed import entering_fight
from tischrunde.tabletop.mechanisms.turns import between_turns


def due(world: World, occupied: Set[str]) -> Command[Any] | None:
    """The command that the rules begin next, if any. A phase ends once everyone is done."""
    fight = world.fight
    if chore := fighting.upkeep(world):
        return chore
    if world.deeds and (withdrawal := lapsed_deed(world, can_still_act)):
        return withdrawal
    for mage in world.figures.values():
        if mage.charges and not mage.up:
            return LetFade(mage.id)
    if fight is None:
        return None
    if len(world.sides_standing) < 2:
        return None if occupied - {RollInitiative.kind} else EndFight()
    return _DUE_IN[fight.phase](world, fight, occupied)


def _due_for_initiative(world: World, fight: Fight, occupied: Set[str]) -> Command[Any] | None:
    return None if occupied else RollInitiative()


def _due_among_moves(world: World, fight: Fight, occupied: Set[str]) -> Command[Any] | None:
    at_once = world.tables.rulings.side_order == "figure_by_figure"
    if at_once and (declared := _declared_attack(world, fight, occupied)):
        return declared
    for figure, enemy in sorted(fight.striking_back) if fight.striking_back else ():
        if figure not in occupied and Attack(figure, enemy).refusal(world) is None:
            return Attack(figure, enemy)
    return None if occupied or still_to_move(world) else NextPhase()


def _due_among_attacks(world: World, fight: Fight, occupied: Set[str]) -> Command[Any] | None:
    return _declared_attack(world, fight, occupied) or (None if occupied else NextPhase())


def _due_among_retreats(world: World, fight: Fight, occupied: Set[str]) -> Command[Any] | None:
    return None if any(may_push(world)) else NextTurn()


def _declared_attack(world: World, fight: Fight, occupied: Set[str]) -> Command[Any] | None:
    for figure, intent in fight.intents.items():
        if intent.owed and figure not in occupied and world.figures[figure].up:
            return action_types()[intent.deed].declares(figure)
    return None


_DUE_IN = {
    Phase.INITIATIVE: _due_for_initiative,
    Phase.MOVE: _due_among_moves,
    Phase.ATTACK: _due_among_attacks,
    Phase.RETREATS: _due_among_retreats,
}


class TurnBegun(Event[World], kind="turn-begun"):
    turn: int

    def apply(self, world: World) -> World:
        last = world.fight or Fight()
        return entering_fight(world).replace(
            fight=Fight(turn=self.turn, last_intents=last.intents, openings=last.openings)
        )

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("Turn {number}", number=self.turn), heading=True)


class PhaseBegun(Event[World], kind="phase-begun"):
    phase: Phase
    position: int
    closed_openings: tuple[Pair, ...] = ()

    def apply(self, world: World) -> World:
        openings = world.fighting.openings.difference(self.closed_openings)
        return world.with_fight(phase=self.phase, position=self.position, openings=openings)


class StartFight(Command[World], kind="start-fight"):
    """Starts a fight of all on the map. The `surprise` side gets the first turn alone."""

    sender = "game master"
    surprise: SideId | None = None

    def check(self, world: World) -> None:
        fighting.require_enemies(world)
        check_known(fighting.sides_that_fight(world), self.surprise)

    async def run(self, game: Game[World]) -> None:
        await TurnBegun(1)
        if self.surprise:
            await OrderSettled((self.surprise,), {})


class NextPhase(Command[World], kind="next-phase"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        world, fight = game.world, game.world.fighting
        if fight.phase is Phase.MOVE:
            return await PhaseBegun(Phase.ATTACK, fight.position)
        used = sorted(pair for pair in fight.openings if world.figures[pair[0]].side == fight.side)
        if fight.position + 1 < len(fight.order):
            return await PhaseBegun(Phase.MOVE, fight.position + 1, tuple(used))
        return await PhaseBegun(Phase.RETREATS, fight.position, tuple(used))


class ComeToBlows(battlefield.ComeToBlows[World], kind="come-to-blows"):
    def start_fight(self) -> StartFight:
        return StartFight()


class EndMoves(Command[World], kind="end-moves"):
    """Ends the side's movement: whoever has not moved does nothing. § none: table tool"""

    sender = "game master"

    def check(self, world: World) -> None:
        if not still_to_move(world):
            raise Refusal("not-now", "Nobody is waiting to move.")

    async def run(self, game: Game[World]) -> None:
        for figure in still_to_move(game.world):
            await Acted(figure.id, Intent(StandBy.kind))
            await let_fade(game, figure.id)


class NextTurn(Command[World], kind="next-turn"):
    """Begins the next turn, giving up the retreats that nobody has forced."""

    sender = "anyone"

    @property
    def occupies(self) -> str:
        """Initiative waits for the dice of whatever happens between two turns."""
        return self.kind

    def check(self, world: World) -> None:
        if world.fighting.phase is not Phase.RETREATS:
            raise Refusal("not-now", "This turn is not over yet.")

    async def run(self, game: Game[World]) -> None:
        await age_conditions(game)
        await TurnBegun(game.world.fighting.turn + 1)
        await between_turns(game)


class EndFight(fighting.EndFight[World], kind="end-fight"):
    """Ends the fight. Those standing pick up their lost weapons and load. § none: our ruling"""

    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        if game.world.initiative_bonuses:
            await BonusesEnded()
        await age_conditions(game, for_good=True)
        await release_characters(game)
        for key, figure in game.world.figures.items():
            if not game.world.is_elsewhere(figure):
                await let_fade(game, key)
        standing = [figure.id for figure in game.world.standing.values()]
        for thing in game.world.scene.ground if game.world.scene else ():
            if thing.owner in standing:
                await pick_up(game, thing.owner, thing)
        for key in standing:
            for weapon in loadable(game.world, game.world.figures[key]):
                await Loaded(key, weapon, 0)
