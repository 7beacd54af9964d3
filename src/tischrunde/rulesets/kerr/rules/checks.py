"""Checks: three dice that must not exceed ST, DX or IQ. § Exkurs: Kritische Würfel-Würfe"""

from tischrunde.dice import Check, Grade, Throw
from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    Prompt,
    Reader,
    Roll,
    check_range,
    evolve,
    roll,
)
from tischrunde.engine.copying import immutable
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier, dx_modifiers, total
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive
from tischrunde.rulesets.kerr.rules.figure import Attribute, Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.free_rolls import against, succeeding_totals, tone_of
from tischrunde.tabletop.mechanisms.lasting import modifiers_on

ATTRIBUTES: tuple[Attribute, ...] = ("st", "dx", "iq")


@immutable
class TargetNumber:
    """The number to roll under, and how it comes about."""

    attribute: Attribute
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def value(self) -> int:
        return self.base + total(self.modifiers)

    def explained(self, tables: Tables) -> Localizable:
        base = Joined((self.attribute.upper(), self.base), "\u00a0")
        return Joined((base, *(modifier.explained(tables) for modifier in self.modifiers)))


def target_number(
    tables: Tables, figure: Figure, attribute: Attribute, *more: Modifier
) -> TargetNumber:
    """The number for a check. DX is always adjusted DX, and ST is what wounds have left."""
    base = {"st": figure.health, "dx": figure.dx, "iq": figure.iq}[attribute]
    own = dx_modifiers(tables, figure) if attribute == "dx" else []
    for condition in modifiers_on(tables, figure, attribute):
        own.append(Modifier(condition.modifier, "situation", label=condition.name))
    for modifier in more:
        if modifier.value:
            own.append(modifier.for_figure(figure))
    return TargetNumber(attribute, base, tuple(own))


@immutable
class Result:
    """A rolled check: its target number, dice and grade."""

    aptitude: TargetNumber
    throw: Throw
    grade: Grade

    def line(self, reader: Reader[World], figure: FigureId, title: Localizable | None) -> Line:
        known = reader.knows(figure)
        return Line(
            title=title,
            throw=self.throw,
            text=against(self.throw.shown, self.aptitude.value if known else None),
            verdict=self.grade,
            tone=tone_of(self.grade),
            detail=self.aptitude.explained(reader.world.tables) if known else None,
        )


class CheckPlan(Roll[World]):
    aptitude: TargetNumber
    check: Check
    title: Localizable = ""
    question: Localizable = ""
    """The game master's question, or what is at stake."""

    def result(self, throw: Throw) -> Result:
        return Result(self.aptitude, throw, self.check.grade(throw.shown))

    def explained(self, view: World) -> Localizable:
        return Joined((self.check, " (", self.aptitude.explained(view.tables), ")"), "")

    def prompt(self, view: World) -> Prompt:
        return Prompt(
            title=self.title,
            detail=Joined((self.question, self.explained(view)), " · "),
            chance=self.check.success,
            good=succeeding_totals(self.check),
        )


def plan_check(
    world: World,
    figure: FigureId,
    attribute: Attribute,
    *modifiers: Modifier,
    title: Localizable,
    extra_dice: int = 0,
    awaited: bool = False,
) -> CheckPlan:
    needed = target_number(world.tables, world.figure(figure), attribute, *modifiers)
    dice = world.tables.rulings.dice(world.tables.rulings.check_dice + extra_dice)
    check = world.cached_check(dice, needed.value)
    return CheckPlan(
        by=(figure,), dice=dice, awaited=awaited, aptitude=needed, check=check, title=title
    )


def _title(name: Localizable, attribute: Attribute) -> Localizable:
    return _("{name} makes a check against {attribute}", name=name, attribute=attribute.upper())


class Checked(Event[World], kind="checked"):
    figure: FigureId
    result: Result
    question: str = ""

    def log_line(self, reader: Reader[World]) -> Line:
        title = _title(reader.name(self.figure), self.result.aptitude.attribute)
        line = self.result.line(reader, self.figure, title)
        if not self.question:
            return line
        return evolve(line, detail=Joined((self.question, line.detail), " · "))


class MakeCheck(Command[World], kind="check"):
    """A plain check, possible at any time, in a fight or outside one."""

    figure: FigureId
    attribute: Attribute
    modifier: int = 0

    def plan(self, world: World) -> CheckPlan:
        title = _title(world.figure(self.figure), self.attribute)
        situation = Modifier(self.modifier, "situation")
        return plan_check(world, self.figure, self.attribute, situation, title=title)

    def check(self, world: World) -> None:
        check_range(-99, 99, self.modifier)
        self.plan(world)
        require_alive(world, self.figure)

    async def run(self, game: Game[World]) -> None:
        plan, throw = await roll(lambda: self.plan(game.world))
        await Checked(self.figure, plan.result(throw))

    def offer(self, view: World) -> Offer:
        plan = self.plan(view)
        return Offer(
            label="adj. DX" if self.attribute == "dx" else self.attribute.upper(),
            command=self,
            title=plan.title,
            detail=plan.explained(view),
            value=plan.aptitude.value,
            chance=plan.check.success,
            refusal=self.refusal(view),
        )


def attribute_checks(view: World, figure: FigureId) -> list[Offer]:
    checks = () if view.figure(figure).veiled else ATTRIBUTES
    return [MakeCheck(figure, attribute).offer(view) for attribute in checks]
