"""Rolling any expression into the shared log."""

from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

from tischrunde.dice import Check, Dice, Grade, Save, SaveGrade, Throw, split_label
from tischrunde.dice.arithmetic import format_sum, groups_in, total_of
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
from tischrunde.i18n import Joined, Localizable, _

SeenBy: TypeAlias = Literal["everyone", "player", "game master"]
"""Who learns of a roll. "player" is whoever plays its figure, and the game master."""


def tone_of(grade: Grade | SaveGrade) -> Tone:
    if isinstance(grade, SaveGrade):
        return "bad" if grade is SaveGrade.NONE else "good"
    return "critical" if grade.factor > 1 else "good" if grade.succeeds else "bad"


def succeeding_totals(check: Check) -> frozenset[int]:
    """The totals that the dice may show for the check to succeed."""
    dice = check.dice
    return frozenset(n for n in dice.outcomes if check.grade(n + dice.bonus).succeeds)


def against(total: int, target: int | None) -> Localizable:
    """The text "12 against 14". The target is `None` for a reader who must not know it."""
    return total if target is None else _("{total} against {target}", total=total, target=target)


def arithmetic(throw: Throw, total: int, target: int | None = None) -> Localizable | None:
    """The text that follows the dice in the log, without a number that they already show."""
    if bonus := total - throw.shown:
        return Joined(("+" if bonus > 0 else "−", abs(bonus), "=", against(total, target)), " ")
    if throw.faces not in ((), (total,)):
        return Joined(("=", against(total, target)), " ")
    return None if target is None else _("against {target}", target=target)


class FreeRoll(Roll):
    expression: str
    secret: bool = False
    label: str = ""
    place: int = 1
    throws: int = 1
    """Of a sum with a factor or divisor, each group of dice is a throw of its own."""

    def prompt(self, view: World) -> Prompt:
        which = _("Throw {place} of {throws}", place=self.place, throws=self.throws)
        roller = view.figures.get(self.by[0]) if self.by else None
        title = Joined((roller, self.expression, self.label), ": ")
        return Prompt(title=title, detail=which if self.throws > 1 else None)


class DiceRolled(Event, kind="dice-rolled"):
    figure: FigureId | None
    expression: str
    throw: Throw
    total: int
    target: int | None = None
    grade: Grade | SaveGrade | None = None
    seen_by: SeenBy = "everyone"
    label: str = ""
    calculation: str = ""
    """For dice with a factor or divisor, such as "12 × 10 + 5"."""

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        if self.seen_by == "everyone":
            return super().audience(world)
        return (self.figure,) if self.figure and self.seen_by == "player" else ()

    def log_line(self, reader: Reader) -> Line:
        if self.figure is None:
            title = _("The game master rolls {dice}", dice=self.expression)
        else:
            title = _("{name} rolls {dice}", name=reader.name(self.figure), dice=self.expression)
        known = self.figure is None or reader.knows(self.figure)
        target = self.target if known else None
        summed = (
            Joined((self.calculation, against(self.total, target)), " = ")
            if self.calculation
            else arithmetic(self.throw, self.total, target)
        )
        return Line(
            title=Joined((title, self.label), ": ") if self.label else title,
            throw=self.throw,
            text=self.total if isinstance(self.grade, SaveGrade) else summed,
            verdict=self.grade,
            tone=tone_of(self.grade) if self.grade else "",
            detail=None if self.seen_by == "everyone" else _("Secret roll"),
        )


class RollDice(Command, kind="roll-dice"):
    """Roll an expression, which may end in a label. Without a figure it is the game master's."""

    expression: str
    figure: FigureId | None = None
    seen_by: SeenBy = "everyone"

    @property
    def covert(self) -> bool:
        return self.seen_by == "game master"

    def check(self, world: World) -> None:
        if self.figure is not None:
            world.figure(self.figure)
        world.read_dice(split_label(self.expression)[0], self.figure)

    async def run(self, game: Game[World]) -> None:
        text, label = split_label(self.expression)
        asked = game.world.read_dice(text, self.figure)
        dice = (
            asked
            if isinstance(asked, Dice)
            else asked.pool
            if isinstance(asked, Save)
            else asked.dice
        )
        by = () if self.figure is None or self.seen_by == "game master" else (self.figure,)
        secret = self.seen_by != "everyone"
        request = FreeRoll(by=by, dice=dice, expression=text, secret=secret, label=label)
        throw, total, calculation = await throw_dice(request)
        target = asked.target if isinstance(asked, Check) else None
        grade = None if isinstance(asked, Dice) else asked.grade(total)
        await DiceRolled(
            self.figure, text, throw, total, target, grade, self.seen_by, label, calculation
        )


async def throw_dice(request: FreeRoll) -> tuple[Throw, int, str]:
    """The throw, its total and its calculation. Real dice are asked only for what they show."""
    dice = request.dice
    if not (isinstance(dice, Dice) and dice.is_scaled):
        _request, throw = await roll(lambda: request)
        return throw, dice.total(throw), ""
    parts, throws = [Dice((group,)) for group in groups_in(dice)], list[Throw]()
    for place, part in enumerate(parts, start=1):
        plan = partial(replace, request, dice=part, place=place, throws=len(parts))
        throws.append((await roll(plan))[1])
    shown = [throw.shown for throw in throws]
    faces = tuple(face for throw in throws for face in throw.faces or (throw.shown,))
    real = any(throw.real for throw in throws)
    whole = throws[0] if len(throws) == 1 else Throw(sum(shown), faces, real)
    return whole, total_of(dice, shown), format_sum(dice, map(str, shown))
