"""Who goes first: one die per side, every turn. § Sequenz eines Spielzuges"""

from collections.abc import Mapping

from tischrunde.dice import Dice
from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Reader,
    SideId,
    check_range,
)
from tischrunde.i18n import Refusal, Signed, _
from tischrunde.rulesets.kerr.rules.world import Phase, World
from tischrunde.tabletop.combat import initiative


class OrderSettled(Event[World], kind="order-settled"):
    order: tuple[SideId, ...]
    totals: Mapping[SideId, int]

    def apply(self, world: World) -> World:
        return world.with_fight(order=self.order, initiative=self.totals, phase=Phase.MOVE)

    def log_line(self, reader: Reader[World]) -> Line | None:
        if len(self.order) > 1:
            first = initiative.who_is_first(self.order, reader)
            return Line(verdict=first) if first else None
        (side,) = self.order
        alone = _("{side} has this turn alone", side=reader.side(side))
        return Line(title=_("Surprise!"), text=alone if reader.knows_side(side) else None)


class RollInitiative(initiative.RollInitiative[World], kind="roll-initiative"):
    def check(self, world: World) -> None:
        if world.fighting.phase is not Phase.INITIATIVE:
            raise Refusal("not-now", "Initiative has already been rolled.")

    def die(self, world: World, side: SideId) -> Dice:
        return world.tables.rulings.initiative_die.plus(world.initiative_bonuses.get(side, 0))

    async def run(self, game: Game[World]) -> None:
        await OrderSettled(*await self.rank(game))


class BonusGiven(Event[World], kind="initiative-bonus-given"):
    side: SideId
    bonus: int

    def apply(self, world: World) -> World:
        return world.replace(initiative_bonuses={**world.initiative_bonuses, self.side: self.bonus})

    def log_line(self, reader: Reader[World]) -> Line | None:
        if not reader.knows_side(self.side):
            return None
        side, bonus = reader.side(self.side), Signed(self.bonus)
        return Line(title=_("Initiative bonus for {side}: {bonus}", side=side, bonus=bonus))


class BonusesEnded(Event[World], kind="initiative-bonuses-ended"):
    def apply(self, world: World) -> World:
        return world.replace(initiative_bonuses={})


class GiveInitiativeBonus(Command[World], kind="give-initiative-bonus"):
    """Gives a side a bonus, from the next roll until it is changed or the fight ends."""

    sender = "game master"
    side: SideId
    bonus: int

    def check(self, world: World) -> None:
        world.side_name(self.side)
        check_range(-20, 20, self.bonus)

    async def run(self, game: Game[World]) -> None:
        await BonusGiven(self.side, self.bonus)


class Yielded(Event[World], kind="yielded"):
    side: SideId

    def apply(self, world: World) -> World:
        fight = world.fighting
        return world.with_fight(order=(*fight.order[1:], self.side), yielded=True)

    def log_line(self, reader: Reader[World]) -> Line | None:
        if not reader.knows_side(self.side):
            return None
        return Line(title=_("{side}: the others may go first", side=reader.side(self.side)))


class Yield(Command[World], kind="yield"):
    """The winner of the initiative goes last instead. Any of its figures may say so."""

    figure: FigureId

    def check(self, world: World) -> None:
        fight, figure = world.fighting, world.figure(self.figure)
        first = fight.phase is Phase.MOVE and fight.position == 0 and fight.side == figure.side
        if not first or fight.yielded or fight.intents or len(fight.order) < 2:
            raise Refusal(
                "cannot-yield",
                "Only the winner of the initiative can yield, before its first move.",
            )

    async def run(self, game: Game[World]) -> None:
        await Yielded(game.world.figures[self.figure].side)
