"""Rolling any expression into the shared log."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from tischrunde.dice import Check, Dice, Grade, Save, SaveGrade, Throw
from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    Tone,
    World,
    roll,
)
from tischrunde.wording import Joined, Wordable, _

SeenBy: TypeAlias = Literal["everyone", "player", "game master"]
"""Who learns of a roll. "player" is whoever plays its figure, and the game master."""


def tone_of(grade: Grade | SaveGrade) -> Tone:
    if isinstance(grade, SaveGrade):
        return "bad" if grade is SaveGrade.NONE else "good"
    return "critical" if grade.factor > 1 else "good" if grade.succeeds else "bad"


def succeeding(check: Check) -> frozenset[int]:
    """What the dice may show for the check to succeed."""
    dice = check.dice
    return frozenset(n for n in dice.outcomes if check.grade(n + dice.bonus).succeeds)


def against(total: int, target: int | None) -> Wordable:
    """The target is `None` for a reader who must not know it."""
    return total if target is None else _("{total} against {target}", total=total, target=target)


def arithmetic(throw: Throw, total: int, target: int | None = None) -> Wordable | None:
    """What follows the dice, without repeating a number that they already show."""
    if bonus := total - throw.shown:
        return Joined(("+" if bonus > 0 else "−", abs(bonus), "=", against(total, target)), " ")
    if throw.faces not in ((), (total,)):
        return Joined(("=", against(total, target)), " ")
    return None if target is None else _("against {target}", target=target)


@dataclass(frozen=True, kw_only=True)
class FreeRoll(Roll):
    expression: str
    secret: bool = False

    def prompt(self, view: World) -> Prompt:
        return Prompt(title=self.expression)


class DiceRolled(Event, kind="dice-rolled"):
    figure: FigureId | None
    expression: str
    throw: Throw
    total: int
    target: int | None = None
    grade: Grade | SaveGrade | None = None
    seen_by: SeenBy = "everyone"

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        if self.seen_by == "everyone":
            return super().audience(world)
        return (self.figure,) if self.figure and self.seen_by == "player" else ()

    def tell(self, reader: Reader) -> Line:
        if self.figure is None:
            title = _("The game master rolls {dice}", dice=self.expression)
        else:
            title = _("{name} rolls {dice}", name=reader.name(self.figure), dice=self.expression)
        known = self.figure is None or reader.knows(self.figure)
        summed = arithmetic(self.throw, self.total, self.target if known else None)
        return Line(
            title=title,
            throw=self.throw,
            text=self.total if isinstance(self.grade, SaveGrade) else summed,
            verdict=self.grade,
            tone=tone_of(self.grade) if self.grade else "",
            detail=None if self.seen_by == "everyone" else _("Secret roll"),
        )


class RollDice(Command, kind="roll-dice"):
    """Without a figure it is the game master's roll."""

    expression: str
    figure: FigureId | None = None
    seen_by: SeenBy = "everyone"

    def check(self, world: World) -> None:
        if self.figure is not None:
            world.figure(self.figure)
        world.read_dice(self.expression, self.figure)

    async def run(self, game: Game[World]) -> None:
        asked = game.world.read_dice(self.expression, self.figure)
        dice = (
            asked
            if isinstance(asked, Dice)
            else asked.pool
            if isinstance(asked, Save)
            else asked.dice
        )
        by = () if self.figure is None or self.seen_by == "game master" else (self.figure,)
        text, secret = self.expression.strip(), self.seen_by != "everyone"
        _request, throw = await roll(
            lambda: FreeRoll(by=by, dice=dice, expression=text, secret=secret)
        )
        total = dice.total(throw)
        target = asked.target if isinstance(asked, Check) else None
        grade = None if isinstance(asked, Dice) else asked.grade(total)
        await DiceRolled(self.figure, text, throw, total, target, grade, self.seen_by)
