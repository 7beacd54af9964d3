"""Waiting for a check's dice: from the figure's player, or unseen from the game master."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tischrunde.dice import Throw
from tischrunde.engine import FigureId, Game, Prompt, Roll, World, evolve, roll_if
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.checks.kinds import CheckChoice, CheckRules, NamedCheck, Outcome
from tischrunde.tabletop.free_rolls import FreeRoll

MAX_QUESTION_LENGTH = 300

Occasion = Callable[[World], Localizable | None]
"""What a roll is for, in the names of the view of whoever throws it."""


class CalledRoll(Roll):
    """A rule set's roll, which its figure's player throws after seeing the odds."""

    plan: Roll[Any]
    named: NamedCheck
    occasion: Occasion

    def prompt(self, view: World) -> Prompt:
        prompt, name = self.plan.prompt(view), view.figure(self.by[0])
        title = _("A check for {name}: {check}", name=name, check=self.named.text)
        detail = Joined((self.occasion(view), prompt.detail), " · ")
        return evolve(prompt, title=title, detail=detail)


class BlindRoll(FreeRoll):
    """The same, thrown by the game master. No player sees that the table waits for it."""

    called: CalledRoll

    def prompt(self, view: World) -> Prompt:
        prompt = self.called.prompt(view)
        return evolve(prompt, title=Joined((prompt.title, _("blind")), " · "))


@dataclass(frozen=True)
class Rolled:
    plan: Roll[Any]
    throw: Throw
    named: NamedCheck
    outcome: Outcome


async def roll_check(
    game: Game[Any],
    rules: CheckRules[Any],
    figure: FigureId,
    on: CheckChoice,
    occasion: Occasion,
    *,
    blind: bool = False,
    needs: tuple[FigureId, ...] = (),
    awaited: bool = True,
) -> Rolled | None:
    """The rolled check, or `None` if its kind, its figure or one that it `needs` has gone."""

    def request() -> CalledRoll | BlindRoll | None:
        world = game.world
        present = all(key in world.figures for key in (figure, *needs))
        if not present or on.kind not in rules.by_key(world):
            return None
        plan, named = rules.plan(world, figure, on), rules.named(world, on, opposed=True)
        called = CalledRoll(
            by=(figure,), dice=plan.dice, awaited=awaited, plan=plan, named=named, occasion=occasion
        )
        if blind:
            return BlindRoll(by=(), dice=plan.dice, expression="", secret=True, called=called)
        return called

    if (answered := await roll_if(request)) is None:
        return None
    asked, throw = answered
    called = asked.called if isinstance(asked, BlindRoll) else asked
    return Rolled(called.plan, throw, called.named, rules.outcome(called.plan, throw))
