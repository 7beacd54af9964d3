"""Who goes first: one die per side, every turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tischrunde.dice import Throw
from tischrunde.engine import (
    All,
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    SideId,
    check_range,
    evolve,
    roll,
)
from tischrunde.rulesets.kerr.world import Phase, World
from tischrunde.wording import Joined, Refusal, Signed, _


def sides_in_the_fight(world: World) -> list[SideId]:
    present = {figure.side for figure in world.standing.values()}
    return [side for side in world.sides if side in present]


@dataclass(frozen=True)
class SideThrow:
    side: SideId
    throw: Throw
    bonus: int

    @property
    def total(self) -> int:
        return self.throw.shown + self.bonus


@dataclass(frozen=True, kw_only=True)
class InitiativeRoll(Roll[World]):
    side: SideId
    bonus: int

    def prompt(self, view: World) -> Prompt:
        return Prompt(
            title=_("Initiative for {side}", side=view.sides[self.side]),
            detail=_("Bonus {bonus}", bonus=Signed(self.bonus)) if self.bonus else None,
        )


class InitiativeRolled(Event[World], kind="initiative-rolled"):
    throws: tuple[SideThrow, ...]
    again: bool

    def tell(self, reader: Reader[World]) -> Line:
        parts = (
            Joined((reader.side(t.side), t.throw.shown, Signed(t.bonus) if t.bonus else None), " ")
            for t in self.throws
        )
        faces = tuple(t.throw.shown for t in self.throws)
        bonuses = any(t.bonus for t in self.throws)
        totals = (
            _("with bonus {totals}", totals=Joined((t.total for t in self.throws), " : "))
            if bonuses
            else None
        )
        return Line(
            title=None if self.again else _("Initiative"),
            throw=Throw(sum(faces), faces, real=any(t.throw.real for t in self.throws)),
            text=Joined((totals, _("after a tie") if self.again else None), " · ") or None,
            detail=Joined(parts, " · "),
        )


class OrderSettled(Event[World], kind="order-settled"):
    order: tuple[SideId, ...]
    totals: Mapping[SideId, int]

    def apply(self, world: World) -> World:
        fight = evolve(world.fighting, order=self.order, initiative=self.totals, phase=Phase.MOVE)
        return world.but(fight=fight)

    def tell(self, reader: Reader[World]) -> Line:
        side = reader.side(self.order[0])
        if len(self.order) == 1:
            return Line(title=_("Surprise!"), text=_("{side} has this turn alone", side=side))
        return Line(verdict=_("{side} first", side=side))


class RollInitiative(Command[World], kind="roll-initiative"):
    sender = "rules"

    @property
    def occupies(self) -> str:
        return self.kind

    async def run(self, game: Game[World]) -> None:
        totals: dict[SideId, int] = {}
        order = await self._rank(game, sides_in_the_fight(game.world), totals)
        await OrderSettled(tuple(order), totals)

    async def _rank(
        self, game: Game[World], sides: Sequence[SideId], totals: dict[SideId, int]
    ) -> list[SideId]:
        """Highest first. Sides that tie roll again among themselves."""
        if len(sides) == 1:
            return list(sides)
        throws = await All(*(self._throw(game, side) for side in sides))
        self.check(game.world)
        await InitiativeRolled(tuple(throws), again=bool(totals))
        if totals.keys() <= set(sides):
            totals.update({throw.side: throw.total for throw in throws})
        order: list[SideId] = []
        for total in sorted({throw.total for throw in throws}, reverse=True):
            order += await self._rank(game, [t.side for t in throws if t.total == total], totals)
        return order

    def check(self, world: World) -> None:
        if world.fighting.phase is not Phase.INITIATIVE:
            raise Refusal("not-now", "Initiative has already been rolled.")

    async def _throw(self, game: Game[World], side: SideId) -> SideThrow:
        def plan() -> InitiativeRoll:
            world = game.world
            self.check(world)
            die = world.tables.rulings.initiative_die
            by = tuple(f.id for f in world.standing.values() if f.side == side)
            bonus = die.bonus + world.initiative_bonuses.get(side, 0)
            return InitiativeRoll(by=by, dice=die, side=side, bonus=bonus)

        request, throw = await roll(plan)
        return SideThrow(side, throw, request.bonus)


class BonusGiven(Event[World], kind="initiative-bonus-given"):
    side: SideId
    bonus: int

    def apply(self, world: World) -> World:
        return world.but(initiative_bonuses={**world.initiative_bonuses, self.side: self.bonus})

    def tell(self, reader: Reader[World]) -> Line:
        side, bonus = reader.side(self.side), Signed(self.bonus)
        return Line(title=_("Initiative bonus for {side}: {bonus}", side=side, bonus=bonus))


class GiveInitiativeBonus(Command[World], kind="give-initiative-bonus"):
    """It holds from the next roll until it is changed or the fight ends."""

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
        return world.but(fight=evolve(fight, order=(*fight.order[1:], self.side), yielded=True))

    def tell(self, reader: Reader[World]) -> Line:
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
