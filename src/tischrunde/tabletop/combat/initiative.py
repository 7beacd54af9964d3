"""Putting the sides in order with one die each. Ties roll again."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Self

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    All,
    Command,
    Event,
    Fight,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    SideId,
    World,
    evolve,
    roll,
)
from tischrunde.engine.copying import immutable
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Signed, _

UNSEEN: SideId = ""
"""Stands in a player's view for a side that they do not know of, while it is to act."""


@dataclass(frozen=True, kw_only=True)
class OrderedFight(Fight):
    """A fight in which the sides take turns in the order of their initiative."""

    initiative: Mapping[SideId, int] = field(default_factory=dict)
    order: tuple[SideId, ...] = ()
    position: int = 0

    @property
    def side(self) -> SideId | None:
        """The side that is to act, in a phase that belongs to one."""
        raise NotImplementedError

    def restricted_to_sides(self, sides: Container[SideId]) -> Self:
        if all(side in sides for side in self.order):
            return self
        acting = self.side
        order = [s if s in sides else UNSEEN for s in self.order if s in sides or s == acting]
        passed = sum(side in sides for side in self.order[: self.position])
        return evolve(
            self,
            initiative={side: n for side, n in self.initiative.items() if side in sides},
            order=tuple(order),
            position=max(0, min(passed, len(order) - 1)),
        )


def who_is_first(order: Sequence[SideId], reader: Reader[W]) -> Localizable | None:
    """The text that names the first side, if the reader knows of several."""
    known = [side for side in order if reader.knows_side(side)]
    return _("{side} first", side=reader.side(known[0])) if len(known) > 1 else None


@immutable
class SideThrow:
    side: SideId
    throw: Throw
    bonus: int

    @property
    def total(self) -> int:
        return self.throw.shown + self.bonus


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

    def log_line(self, reader: Reader[World]) -> Line | None:
        throws = [throw for throw in self.throws if reader.knows_side(throw.side)]
        if len(throws) < (2 if self.again else 1):
            return None
        parts = (
            Joined((reader.side(t.side), t.throw.shown, Signed(t.bonus) if t.bonus else None), " ")
            for t in throws
        )
        faces = tuple(t.throw.shown for t in throws)
        bonuses = any(t.bonus for t in throws)
        totals = (
            _("with bonus {totals}", totals=Joined((t.total for t in throws), " : "))
            if bonuses
            else None
        )
        return Line(
            title=None if self.again else _("Initiative"),
            throw=Throw(sum(faces), faces, real=any(t.throw.real for t in throws)),
            text=Joined((totals, _("after a tie") if self.again else None), " · ") or None,
            detail=Joined(parts, " · "),
        )


class RollInitiative(Command[W]):
    """Roll initiative. A rule set's subclass has a `kind`, and its `run` stores `rank`'s result."""

    sender = "rules"

    @property
    def occupies(self) -> str:
        return self.kind

    def die(self, world: W, side: SideId) -> Dice:
        """The side's initiative die, with its bonus."""
        raise NotImplementedError

    async def rank(self, game: Game[W]) -> tuple[tuple[SideId, ...], dict[SideId, int]]:
        """The sides, highest first, and the totals that decided."""
        totals: dict[SideId, int] = {}
        return tuple(await self._rank(game, game.world.sides_standing, totals)), totals

    async def _rank(
        self, game: Game[W], sides: Sequence[SideId], totals: dict[SideId, int]
    ) -> list[SideId]:
        if len(sides) == 1:
            return list(sides)
        throws = await All(*(self._throw(game, side) for side in sides))
        self.check(game.world)
        await InitiativeRolled(tuple(throws), again=bool(totals))
        thrown = {throw.side: throw.total for throw in throws}
        if totals.keys() <= thrown.keys():
            totals.update(thrown)
        order: list[SideId] = []
        ranked = sorted(thrown, key=thrown.__getitem__, reverse=True)
        for _total, equal in groupby(ranked, thrown.get):
            tied = list(equal)
            order += await self._rank(game, tied, totals) if len(tied) > 1 else tied
        return order

    async def _throw(self, game: Game[W], side: SideId) -> SideThrow:
        def plan() -> InitiativeRoll:
            self.check(game.world)
            die = self.die(game.world, side)
            by = tuple([f.id for f in game.world.fighters if f.side == side])
            return InitiativeRoll(by=by, dice=die, side=side, bonus=die.bonus)

        request, throw = await roll(plan)
        return SideThrow(side, throw, request.bonus)
