"""Named conditions on figures, with or without a modifier and an end."""

from tischrunde.engine import Condition, Event, Figure, FigureId, Game, Line, Reader, World, evolve
from tischrunde.wording import Joined, Name, Signed, Wordable, _


def bearing_on(figure: Figure, rolls: str) -> list[Condition]:
    return [c for c in figure.conditions if c.active and c.modifier and c.applies_to in ("", rolls)]


def described(condition: Condition) -> Wordable:
    return Joined((condition.name, Signed(condition.modifier) if condition.modifier else None), " ")


class ConditionSet(Event, kind="condition-set"):
    """Replaces one of the same name."""

    figure: FigureId
    condition: Condition

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        others = (c for c in figure.conditions if c.name != self.condition.name)
        return world.with_figure(evolve(figure, conditions=(*others, self.condition)))

    def tell(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        turns = self.condition.turns
        return Line(
            text=Joined((reader.name(self.figure), described(self.condition)), ": "),
            verdict=None if self.condition.active else _("switched off"),
            detail=None if turns is None else _("Further turns: {count}", count=turns),
        )


class ConditionEnded(Event, kind="condition-ended"):
    figure: FigureId
    name: Name

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        others = tuple(c for c in figure.conditions if c.name != self.name)
        return world.with_figure(evolve(figure, conditions=others))

    def tell(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        return Line(
            text=_("Over for {name}: {what}", name=reader.name(self.figure), what=self.name)
        )


class ConditionsAged(Event, kind="conditions-aged"):
    figure: FigureId

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        aged = tuple(evolve(c, turns=c.turns - 1) if c.turns else c for c in figure.conditions)
        return world.with_figure(evolve(figure, conditions=aged))


async def age_conditions(game: Game[World], *, for_good: bool = False) -> None:
    """At the end of a turn. With `for_good`, as after a fight, all that are timed end."""
    for figure in tuple(game.world.figures.values()):
        timed = [condition for condition in figure.conditions if condition.turns is not None]
        for condition in timed:
            if for_good or not condition.turns:
                await ConditionEnded(figure.id, condition.name)
        if not for_good and any(condition.turns for condition in timed):
            await ConditionsAged(figure.id)
