"""Named conditions on figures, with or without a modifier and an end."""

from tischrunde.engine import (
    Command,
    Condition,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    World,
    check_known,
    check_name,
    check_range,
    evolve,
)
from tischrunde.i18n import Joined, Localizable, Name, Refusal, Signed, _

MAX_MODIFIER = 99
MAX_TURNS = 999


def conditions_modifying(figure: Figure, rolls: str) -> list[Condition]:
    """The figure's active conditions that modify this kind of roll."""
    return [c for c in figure.conditions if c.active and c.modifier and c.applies_to in ("", rolls)]


def condition_text(condition: Condition) -> Localizable:
    return Joined((condition.name, Signed(condition.modifier) if condition.modifier else None), " ")


def check_condition(figure: Figure, condition: Condition) -> None:
    check_name(condition.name.de, condition.name.en)
    check_range(-MAX_MODIFIER, MAX_MODIFIER, condition.modifier)
    check_range(0, MAX_TURNS, condition.turns or 0)
    check_known(figure.modifiable, condition.applies_to)


class ConditionSet(PrivateFigureEvent, kind="condition-set"):
    """A condition was put on a figure, in place of any of the same name."""

    condition: Condition

    def changed(self, figure: Figure) -> Figure:
        by_name = {c.name: c for c in (*figure.conditions, self.condition)}
        return evolve(figure, conditions=tuple(by_name.values()))

    def private_line(self, reader: Reader) -> Line:
        turns = self.condition.turns
        return Line(
            text=Joined((reader.name(self.figure), condition_text(self.condition)), ": "),
            verdict=None if self.condition.active else _("switched off"),
            detail=None if turns is None else _("Duration left: {count}", count=turns),
        )


class ConditionEnded(PrivateFigureEvent, kind="condition-ended"):
    name: Name

    def changed(self, figure: Figure) -> Figure:
        others = tuple(c for c in figure.conditions if c.name != self.name)
        return evolve(figure, conditions=others)

    def private_line(self, reader: Reader) -> Line:
        return Line(
            text=_("Over for {name}: {what}", name=reader.name(self.figure), what=self.name)
        )


class ConditionsAged(FigureEvent, kind="conditions-aged"):
    def changed(self, figure: Figure) -> Figure:
        aged = tuple(evolve(c, turns=c.turns - 1) if c.turns else c for c in figure.conditions)
        return evolve(figure, conditions=aged)


async def age_conditions(
    game: Game[World], *, for_good: bool = False, everywhere: bool = False
) -> None:
    """Count timed conditions down by a turn. With `for_good`, as after a fight, end them all.

    No turns pass for the other parts of a split party, unless they pass `everywhere`.
    """
    world = game.world
    for figure in world.figures.values():
        if not figure.conditions or (world.is_elsewhere(figure) and not everywhere):
            continue
        timed = [condition for condition in figure.conditions if condition.turns is not None]
        for condition in timed:
            if for_good or not condition.turns:
                await ConditionEnded(figure.id, condition.name)
        if not for_good and any(condition.turns for condition in timed):
            await ConditionsAged(figure.id)


class SetCondition(Command, kind="set-condition"):
    """Put a condition on a figure, or change or switch the one of that name."""

    sender = "game master"
    figure: FigureId
    condition: Condition

    def check(self, world: World) -> None:
        check_condition(world.figure(self.figure), self.condition)

    async def run(self, game: Game[World]) -> None:
        await ConditionSet(self.figure, self.condition)


class EndCondition(Command, kind="end-condition"):
    sender = "game master"
    figure: FigureId
    name: Name

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        if all(condition.name != self.name for condition in figure.conditions):
            raise Refusal("no-such-condition", "{name} is not under that condition.", name=figure)

    async def run(self, game: Game[World]) -> None:
        await ConditionEnded(self.figure, self.name)
