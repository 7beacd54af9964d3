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
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.conditions import MAX_MINUTES, MAX_TURNS, ConditionRow
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.clock import Span

MAX_MODIFIER = 99


def condition_text(condition: Condition) -> Localizable:
    return Joined((condition.name, Signed(condition.modifier) if condition.modifier else None), " ")


def time_left(tables: BaseTables, condition: Condition) -> Localizable | None:
    """How long it still lasts, in the rule set's own word for a turn."""
    if condition.minutes is not None:
        return _("for {span}", span=Span(condition.minutes))
    if condition.turns is None:
        return None
    rows = tables.row_types().get("conditions")
    if rows and issubclass(rows, ConditionRow):
        return rows.terms.lasting(condition.turns)
    return _("Further turns: {count}", count=condition.turns)


def as_its_row_says(tables: BaseTables, condition: Condition) -> Condition:
    """A new condition with the name of its row, if any, and that duration unless it has its own."""
    row = mechanisms_of(tables).condition_named(condition.name)
    if row is None:
        return condition
    if condition.turns is None and condition.minutes is None:
        condition = evolve(condition, turns=row.turns, minutes=row.minutes)
    return evolve(condition, name=row.name)


def _counts_turns(tables: BaseTables, condition: Condition) -> bool:
    """Whether it is a matter of turns: it has so many, or a check each turn and no other end."""
    if condition.turns is not None:
        return True
    row = mechanisms_of(tables).condition_named(condition.name)
    return row is not None and row.check is not None and condition.minutes is None


def runs_its_course(tables: BaseTables, condition: Condition) -> bool:
    """Whether it still has turns to come in which it does something, also after a fight."""
    rules = mechanisms_of(tables)
    row = rules.condition_named(condition.name) if condition.active else None
    works = row is not None and any(rules.traits[key].when == "turn" for key in row.traits)
    return works and condition.turns != 0 and _counts_turns(tables, condition)


def check_condition(figure: Figure, condition: Condition) -> None:
    check_name(condition.name.de, condition.name.en)
    check_range(-MAX_MODIFIER, MAX_MODIFIER, condition.modifier)
    check_range(0, MAX_TURNS, condition.turns or 0)
    check_range(1, MAX_MINUTES, 1 if condition.minutes is None else condition.minutes)
    check_known(figure.modifiable, condition.applies_to)


class ConditionSet(PrivateFigureEvent, kind="condition-set"):
    """A condition was put on a figure, in place of any of the same name."""

    condition: Condition

    def changed(self, figure: Figure) -> Figure:
        by_name = {c.name: c for c in (*figure.conditions, self.condition)}
        return evolve(figure, conditions=tuple(by_name.values()))

    def private_line(self, reader: Reader) -> Line:
        return Line(
            text=Joined((reader.name(self.figure), condition_text(self.condition)), ": "),
            verdict=None if self.condition.active else _("switched off"),
            detail=time_left(reader.world.tables, self.condition),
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


class MinutesRanDown(FigureEvent, kind="minutes-ran-down"):
    minutes: int

    def changed(self, figure: Figure) -> Figure:
        left = (
            evolve(c, minutes=c.minutes - self.minutes) if c.minutes else c
            for c in figure.conditions
        )
        return evolve(figure, conditions=tuple(left))


async def run_down_conditions(game: Game[World], minutes: int) -> None:
    """Count down the conditions that last for a span of game time."""
    for figure in game.world.figures.values():
        left = {c.name: c.minutes - minutes for c in figure.conditions if c.minutes}
        for name in (name for name, rest in left.items() if rest <= 0):
            await ConditionEnded(figure.id, name)
        if any(rest > 0 for rest in left.values()):
            await MinutesRanDown(figure.id, minutes)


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
        timed = [c for c in figure.conditions if _counts_turns(world.tables, c)]
        for condition in timed:
            if condition.turns == 0 or (for_good and not runs_its_course(world.tables, condition)):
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
        figure, condition = game.world.figures[self.figure], self.condition
        if all(other.name != condition.name for other in figure.conditions):
            condition = as_its_row_says(game.world.tables, condition)
        await ConditionSet(self.figure, condition)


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
