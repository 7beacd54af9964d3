"""Requests: the rolls and choices that a procedure waits for. They are re-planned while open."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, dataclass_transform

from tischrunde.dice import Dice, Pool, Throw
from tischrunde.engine.copying import immutable
from tischrunde.engine.display import Prompt
from tischrunde.engine.figure import FigureId
from tischrunde.engine.world import W

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        immutable(cls, kw_only=True)


class Request(_Frozen, Generic[W]):
    """Something to be answered. Subclasses are frozen dataclasses with keyword arguments."""

    by: tuple[FigureId, ...]
    """Whoever plays one of these figures answers. The game master always may."""

    @property
    def subject(self) -> str | None:
        """A key shared by two actions' requests for the same thing, so one answer settles both."""
        return None

    def prompt(self, view: W) -> Prompt:
        """What to show. It takes names and anything secret from the answering seat's view."""
        raise NotImplementedError


class Roll(Request[W]):
    dice: Dice | Pool
    awaited: bool = False
    """Whether it waits for a tap, so the player sees the odds. Others wait only for real dice."""


class Choice(Request[W]):
    options: tuple[str, ...]


Answer: TypeAlias = Throw | str
R = TypeVar("R", bound=Roll[Any])


@dataclass
class Wait:
    """A request and how to plan it again. A plan of `None` means that the question is moot."""

    plan: Callable[[], Request[Any] | None]
    request: Request[Any]

    def __await__(self) -> Generator[Wait, Any, Any]:
        return (yield self)


async def roll(plan: Callable[[], R]) -> tuple[R, Throw]:
    """Wait for a roll. Returns the request as it stood when the dice fell, and the throw.

    Raises the plan's `Refusal` if it becomes impossible while the table waits.
    """
    answer = await Wait(plan, plan())
    return answer[0], answer[1]


async def roll_if(plan: Callable[[], R | None]) -> tuple[R, Throw] | None:
    """Like `roll`, for one that may not be needed, now or while waiting."""
    request = plan()
    answer = request and await Wait(plan, request)
    return (answer[0], answer[1]) if answer else None


async def choose(plan: Callable[[], Choice[Any] | None]) -> str | None:
    """The chosen option, or `None` if there is nothing to ask, now or while waiting."""
    choice = plan()
    answer = choice and await Wait(plan, choice)
    return answer[1] if answer else None


class All(Generic[T]):
    """Procedures that wait side by side, such as each side's initiative. Gives their results."""

    def __init__(self, *procedures: Coroutine[Any, Any, T]) -> None:
        self.procedures = procedures

    def __await__(self) -> Generator[All[T], Any, list[T]]:
        return (yield self) if self.procedures else []


class Each(All[T]):
    """Like `All`, for rolls that have nothing to do with each other: one can be cancelled alone."""
