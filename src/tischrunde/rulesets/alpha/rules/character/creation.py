"""Making a character. Breaking a rule of creation only warns: the game master may allow it.

A character reaches the table as one `AddCharacter`. Until the game master has approved it,
`RollAttributes` and `RollHitPoints` roll its values with the table's dice, for the log to show.

§ Attribute § Klassen und Stufen
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    FigureCommand,
    FigureEvent,
    Game,
    Line,
    PrivateFigureEvent,
    Prompt,
    Reader,
    Roll,
    Waivable,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Money, Name, Refusal, Signed, Text, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, CATEGORIES
from tischrunde.rulesets.alpha.rules.character.experience import MAX_HIT_POINTS
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.field_types import HIGHEST_SCORE, LOWEST_SCORE, Category
from tischrunde.tabletop.inventory.trade import gear_cost


def new_character(tables: Tables, name: Name, character_class: str | None = None) -> Figure:
    """A character with average attributes, one hit point and the starting money."""
    money = tables.rulings.starting_money
    return Figure(name=name, character_class=character_class, health=1, max_health=1, money=money)


def score_of(tables: Tables, throw: Throw) -> int:
    return min(max(tables.rulings.attribute_dice.total(throw), LOWEST_SCORE), HIGHEST_SCORE)


def first_hit_points(throws: Iterable[int]) -> int:
    """The hit points at level 1: the best of the rolls. § Klassen und Stufen"""
    return max(throws, default=1)


def money_left(tables: Tables, figure: Figure) -> Decimal:
    """What the gear leaves of the starting money. Negative when it costs more."""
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


class OwnRoll(Roll[World]):
    """A roll for one of a character's own values, which can neither succeed nor fail."""

    what: Localizable
    detail: Localizable | None = None

    def prompt(self, view: World) -> Prompt:
        title = Joined((view.figure(self.by[0]).name, self.what), ": ")
        return Prompt(title=title, detail=self.detail)


class AttributeRolled(PrivateFigureEvent[World, Figure], kind="attribute-rolled"):
    attribute: Attribute
    throw: Throw
    score: int

    def changed(self, figure: Figure) -> Figure:
        change: dict[str, Any] = {self.attribute: self.score}
        return evolve(figure.with_built_values(), **change)

    def private_line(self, reader: Reader[World]) -> Line:
        title = Joined((reader.name(self.figure), ATTRIBUTES[self.attribute]), ": ")
        return Line(title=title, throw=self.throw, text=self.score)


class HitPointsRolled(PrivateFigureEvent[World, Figure], kind="hit-points-rolled"):
    throw: Throw
    hit_points: int
    """The best roll so far."""

    def changed(self, figure: Figure) -> Figure:
        points = self.hit_points
        return evolve(figure.with_built_values(), health=points, max_health=points)

    def private_line(self, reader: Reader[World]) -> Line:
        title = Joined((reader.name(self.figure), _("Hit points")), ": ")
        better = _("The better roll counts: {points}", points=self.hit_points)
        text = better if self.throw.shown < self.hit_points else self.hit_points
        return Line(title=title, throw=self.throw, text=text)


class CategoryDrawn(PrivateFigureEvent[World, Figure], kind="category-drawn"):
    throw: Throw
    category: Category

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, bonus_category=self.category)

    def private_line(self, reader: Reader[World]) -> Line:
        title = Joined((reader.name(self.figure), _("Random combat bonus")), ": ")
        return Line(title=title, throw=self.throw, text=CATEGORIES[self.category])


class SkillPointsLost(PrivateFigureEvent[World, Figure], kind="skill-points-lost"):
    lost: Mapping[str, int]

    def changed(self, figure: Figure) -> Figure:
        left = Counter(figure.skills) - Counter(self.lost)
        return evolve(figure, skills=dict(left))

    def private_line(self, reader: Reader[World]) -> Line:
        skills = reader.world.tables.skills
        lost = (Joined((skills.get(k, k), Signed(-n)), " ") for k, n in self.lost.items())
        title = _("{name} has fewer skill points now", name=reader.name(self.figure))
        return Line(title=title, text=Joined(lost))


class BuiltValuesRestored(FigureEvent[World, Figure], kind="built-values-restored"):
    def changed(self, figure: Figure) -> Figure:
        assert figure.as_built
        return evolve(figure, **vars(figure.as_built), as_built=None)

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        return Line(title=_("{name} goes back to the values from before the open rolls", name=name))


class CreationStep(FigureCommand[World]):
    """An open roll for a new character, which its player may make until it is approved."""

    def check(self, world: World) -> None:
        if (figure := world.figure(self.figure)).approved and not self.overrule:
            raise Waivable("approved", "{name} has already been approved.", name=figure)

    async def throw(
        self, dice: Dice, what: Localizable, detail: Localizable | None = None
    ) -> Throw:
        request = OwnRoll(by=(self.figure,), dice=dice, what=what, detail=detail)
        _request, throw = await roll(lambda: request)
        return throw

    async def roll_hit_points(self, game: Game[World]) -> None:
        """Rolls the hit points: the best roll at level 1, and later one die for each level."""
        tables, figure = game.world.tables, game.world.figures[self.figure]
        row, best = derived.class_of(tables, figure), 1
        assert row
        dice = derived.hit_die(tables, figure).times(figure.level)
        for _attempt in range(row.hit_point_rolls if figure.level == 1 else 1):
            throw = await self.throw(dice, _("Hit points"))
            best = min(first_hit_points((best, throw.shown)), MAX_HIT_POINTS)
            await HitPointsRolled(self.figure, throw, best)


class RollAttributes(CreationStep, kind="roll-attributes"):
    """Rolls all six attributes in order. Skill points and hit points follow them. § Attribute"""

    async def run(self, game: Game[World]) -> None:
        dice = game.world.tables.rulings.attribute_dice
        hit_die = derived.hit_die(game.world.tables, game.world.figures[self.figure])
        for attribute, label in ATTRIBUTES.items():
            throw = await self.throw(dice, label)
            score = score_of(game.world.tables, throw)
            await AttributeRolled(self.figure, attribute, throw, score)
        tables, figure = game.world.tables, game.world.figures[self.figure]
        if lost := _overspent(tables, figure):
            await SkillPointsLost(self.figure, lost)
        if figure.character_class and derived.hit_die(tables, figure) != hit_die:
            await self.roll_hit_points(game)

    def petition_text(self, view: World) -> Localizable:
        return _("{name} wants to roll new attributes", name=view.figure(self.figure))


def _overspent(tables: Tables, figure: Figure) -> dict[str, int]:
    """The points beyond the figure's own, each from the skill that has the most."""
    left = Counter(figure.skills)
    for _point in range(-derived.skill_points_left(tables, figure)):
        left[left.most_common(1)[0][0]] -= 1
    return dict(Counter(figure.skills) - left)


class RollHitPoints(CreationStep, kind="roll-hit-points"):
    """Rolls the hit points, and any random combat bonus. § Klassen und Stufen § Kampf Boni"""

    def check(self, world: World) -> None:
        super().check(world)
        if world.figures[self.figure].character_class is None:
            raise Refusal("no-class", "Choose a class first.")

    async def run(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        row = derived.class_of(game.world.tables, figure)
        await self.roll_hit_points(game)
        if row and row.random_bonus and figure.bonus_category is None:
            faces = Joined(Joined(face, " ") for face in enumerate(CATEGORIES.values(), start=1))
            throw = await self.throw(Dice.of(1, len(CATEGORIES)), _("Random combat bonus"), faces)
            await CategoryDrawn(self.figure, throw, list(CATEGORIES)[throw.shown - 1])

    def petition_text(self, view: World) -> Localizable:
        return _("{name} wants to roll new hit points", name=view.figure(self.figure))


class RestoreBuiltValues(FigureCommand[World], kind="restore-built-values"):
    """Takes back the open rolls of a character that is not yet approved. § none: table tool"""

    def check(self, world: World) -> None:
        if world.figure(self.figure).as_built is None:
            raise Refusal("no-change", "That would change nothing.")

    async def run(self, game: Game[World]) -> None:
        await BuiltValuesRestored(self.figure)
