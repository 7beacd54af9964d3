"""Throws that a correction has postponed. Everyone has seen them, so they fall the same again."""

from collections.abc import Iterable
from typing import Any

from tischrunde.dice import Throw
from tischrunde.engine import Request, Roll, World
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.world import KeptThrow
from tischrunde.tabletop.combat.initiative import InitiativeRoll


class ThrowsKept(GameMasterEvent, kind="throws-kept"):
    throws: tuple[KeptThrow, ...]

    def apply(self, world: World) -> World:
        return world.replace(kept_throws=self.throws)


def keep_throw(world: World, roll: Roll[Any], throw: Throw) -> KeptThrow:
    return KeptThrow(_turn(world), _purpose(roll), throw)


def take_throw(kept: list[KeptThrow], world: World, request: Request[Any]) -> Throw | None:
    """Remove and give the first throw that was made for such a roll in this turn."""
    if kept and isinstance(request, Roll):
        wanted = _turn(world), _purpose(request)
        for index, candidate in enumerate(kept):
            if (candidate.turn, candidate.purpose) == wanted:
                return kept.pop(index).throw
    return None


def still_wanted(kept: Iterable[KeptThrow], world: World) -> tuple[KeptThrow, ...]:
    """The throws that have not lapsed with their turn or with the fight."""
    return tuple(throw for throw in kept if world.fight and throw.turn >= world.fight.turn)


def stored_name(roll: type[Roll[Any]]) -> str:
    """The class's name. A class that is renamed sets `kept_as` to the name that it had."""
    return str(vars(roll).get("kept_as", roll.__name__))


def _turn(world: World) -> int:
    return world.fight.turn if world.fight else 0


def _purpose(roll: Roll[Any]) -> str:
    """A side's roll stays the same one when a correction fells or spares one of its figures."""
    who = roll.side if isinstance(roll, InitiativeRoll) else ",".join(roll.by)
    return f"{stored_name(type(roll))} {who} {roll.dice}"
