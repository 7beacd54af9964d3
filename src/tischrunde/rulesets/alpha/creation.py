"""Making a character. Breaking a rule of creation only warns: the game master may allow it.

A character reaches the table as one `AddCharacter`. Until the game master has approved it,
`RollAttributes` and `RollHitPoints` roll its values with the table's dice, for the log to show.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    Event,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    Waivable,
    evolve,
    roll,
)
from tischrunde.rulesets.alpha import derived
from tischrunde.rulesets.alpha.derived import ATTRIBUTES, CATEGORIES
from tischrunde.rulesets.alpha.figure import Attribute, Figure
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.kinds import HIGHEST_SCORE, LOWEST_SCORE, Category
from tischrunde.rulesets.alpha.world import World
from tischrunde.tabletop.trade import bundle_of
from tischrunde.wording import Joined, Money, Name, Refusal, Text, Wordable, _


def new_character(tables: Tables, name: Name, character_class: str | None = None) -> Figure:
    """Average, with one hit point until they are rolled, and with the starting money."""
    money = tables.rulings.starting_money
    return Figure(name=name, character_class=character_class, health=1, max_health=1, money=money)


def score_of(tables: Tables, throw: Throw) -> int:
    return min(max(tables.rulings.attribute_dice.total(throw), LOWEST_SCORE), HIGHEST_SCORE)


def first_hit_points(throws: Iterable[int]) -> int:
    """Of several rolls at level 1, the best counts."""
    return max(throws, default=1)


def gear_cost(tables: Tables, figure: Figure) -> Decimal:
    """A started bundle costs its full price. What is not for sale counts as nothing."""
    wares = ((tables.wares[key], count) for key, count in figure.items.items())
    return Decimal(sum((w.price or 0) * -(-count // bundle_of(w)) for w, count in wares))


def money_left(tables: Tables, figure: Figure) -> Decimal:
    """Of the starting money. Negative when the gear costs more."""
    return tables.rulings.starting_money - gear_cost(tables, figure)


def warnings(tables: Tables, figure: Figure) -> list[Text]:
    return [] if figure.creature else list(_warnings(tables, figure))


def _warnings(tables: Tables, figure: Figure) -> Iterator[Text]:
    row = derived.class_of(tables, figure)
    if row is None:
        yield _("No class has been chosen yet.")
    elif row.random_bonus and figure.bonus_category is None:
        yield _("The random combat bonus has not been drawn yet.")
    elif figure.bonus_category and not row.random_bonus:
        yield _("This class gets no random combat bonus, so the category has no effect.")
    if (left := derived.skill_points_left(tables, figure)) < 0:
        allowed = derived.skill_points(tables, figure)
        yield _("Too many skill points spent: {spent} of {all}.", spent=allowed - left, all=allowed)
    if figure.shield and derived.takes_both_hands(tables, figure.weapon):
        yield _("The shield does not count while the weapon takes both hands.")
    if figure.level > derived.level_at(tables, figure.xp):
        needed = derived.xp_for(tables, figure.level)
        yield _("Level {level} takes {xp} experience points.", level=figure.level, xp=needed)
    if figure.approved:
        return
    most = figure.level * derived.hit_die(tables, figure).outcomes[-1]
    if figure.max_health > most:
        yield _("The hit dice give at most {most} hit points.", most=most)
    if figure.level == 1 and (over := figure.money - money_left(tables, figure)) > 0:
        yield _("Gear and purse exceed the starting money by {over}.", over=Money(over))


@dataclass(frozen=True, kw_only=True)
class OwnRoll(Roll[World]):
    """A roll for one of a character's own values, which can neither succeed nor fail."""

    what: Wordable
    detail: Wordable | None = None

    def prompt(self, view: World) -> Prompt:
        title = Joined((view.figure(self.by[0]).name, self.what), ": ")
        return Prompt(title=title, detail=self.detail)


class AttributeRolled(Event[World], kind="attribute-rolled"):
    figure: FigureId
    attribute: Attribute
    throw: Throw
    score: int

    def apply(self, world: World) -> World:
        change: dict[str, Any] = {self.attribute: self.score}
        return world.with_figure(evolve(world.figures[self.figure], **change))

    def tell(self, reader: Reader[World]) -> Line | None:
        if not reader.knows(self.figure):
            return None
        title = Joined((reader.name(self.figure), ATTRIBUTES[self.attribute]), ": ")
        return Line(title=title, throw=self.throw, text=self.score)


class HitPointsRolled(Event[World], kind="hit-points-rolled"):
    figure: FigureId
    throw: Throw
    hit_points: int
    """The best so far."""

    def apply(self, world: World) -> World:
        figure, points = world.figures[self.figure], self.hit_points
        return world.with_figure(evolve(figure, health=points, max_health=points))

    def tell(self, reader: Reader[World]) -> Line | None:
        if not reader.knows(self.figure):
            return None
        title = Joined((reader.name(self.figure), _("Hit points")), ": ")
        better = _("The better roll counts: {points}", points=self.hit_points)
        text = better if self.throw.shown < self.hit_points else self.hit_points
        return Line(title=title, throw=self.throw, text=text)


class CategoryDrawn(Event[World], kind="category-drawn"):
    figure: FigureId
    throw: Throw
    category: Category

    def apply(self, world: World) -> World:
        return world.with_figure(evolve(world.figures[self.figure], bonus_category=self.category))

    def tell(self, reader: Reader[World]) -> Line | None:
        if not reader.knows(self.figure):
            return None
        title = Joined((reader.name(self.figure), _("Random combat bonus")), ": ")
        return Line(title=title, throw=self.throw, text=CATEGORIES[self.category])


class CreationStep(FigureCommand[World]):
    """Open to the player until the character is approved."""

    def check(self, world: World) -> None:
        if (figure := world.figure(self.figure)).approved and not self.overrule:
            raise Waivable("approved", "{name} has already been approved.", name=figure)

    async def throw(self, dice: Dice, what: Wordable, detail: Wordable | None = None) -> Throw:
        request = OwnRoll(by=(self.figure,), dice=dice, what=what, detail=detail)
        _request, throw = await roll(lambda: request)
        return throw


class RollAttributes(CreationStep, kind="roll-attributes"):
    """All six, in order."""

    async def run(self, game: Game[World]) -> None:
        dice = game.world.tables.rulings.attribute_dice
        for attribute, label in ATTRIBUTES.items():
            throw = await self.throw(dice, label)
            score = score_of(game.world.tables, throw)
            await AttributeRolled(self.figure, attribute, throw, score)


class RollHitPoints(CreationStep, kind="roll-hit-points"):
    """Those of level 1, and then the random combat bonus if the class has one to draw."""

    def check(self, world: World) -> None:
        super().check(world)
        if world.figures[self.figure].character_class is None:
            raise Refusal("no-class", "Choose a class first.")

    async def run(self, game: Game[World]) -> None:
        tables, figure = game.world.tables, game.world.figures[self.figure]
        row, best = derived.class_of(tables, figure), 1
        assert row
        for _attempt in range(row.hit_point_rolls):
            throw = await self.throw(derived.hit_die(tables, figure), _("Hit points"))
            best = first_hit_points((best, throw.shown))
            await HitPointsRolled(self.figure, throw, best)
        if row.random_bonus and figure.bonus_category is None:
            faces = Joined(Joined(face, " ") for face in enumerate(CATEGORIES.values(), start=1))
            throw = await self.throw(Dice.of(1, len(CATEGORIES)), _("Random combat bonus"), faces)
            await CategoryDrawn(self.figure, throw, list(CATEGORIES)[throw.shown - 1])
