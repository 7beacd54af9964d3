"""Spending skill points, and skill tests. § none: our ruling"""

from fractions import Fraction

from tischrunde.dice import Dice, Grade, Throw
from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    PrivateFigureEvent,
    Prompt,
    Reader,
    Roll,
    Waivable,
    check_known,
    check_range,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Signed, _
from tischrunde.rulesets.alpha.rules.character.derived import skill_points_left
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.free_rolls import against, tone_of


def _title(world: World, name: Localizable, skill: str) -> Localizable:
    return Joined((name, world.tables.skills.get(skill, skill)), ": ")


class SkillRoll(Roll[World]):
    dice: Dice
    skill: str
    target: int
    good: frozenset[int]

    @property
    def chance(self) -> Fraction:
        chances = self.dice.shown_distribution().chances()
        return sum((chances[shown] for shown in self.good), Fraction(0))

    @property
    def detail(self) -> Localizable:
        return _("{dice}, {target} or more", dice=self.dice, target=self.target)

    def prompt(self, view: World) -> Prompt:
        title = _title(view, view.figure(self.by[0]).name, self.skill)
        return Prompt(title=title, detail=self.detail, chance=self.chance, good=self.good)

    def grade(self, throw: Throw) -> Grade:
        return Grade.SUCCESS if throw.shown in self.good else Grade.FAILURE

    def result(self, throw: Throw) -> "SkillUsed":
        total = self.dice.total(throw)
        return SkillUsed(self.by[0], self.skill, throw, total, self.target, self.grade(throw))


class SkillUsed(Event[World], kind="skill-used"):
    figure: FigureId
    skill: str
    throw: Throw
    total: int
    needed: int
    grade: Grade
    question: str = ""

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(
            title=_title(reader.world, reader.name(self.figure), self.skill),
            throw=self.throw,
            text=against(self.total, self.needed) if reader.knows(self.figure) else None,
            verdict=self.grade,
            tone=tone_of(self.grade),
            detail=self.question or None,
        )


class UseSkill(Command[World], kind="use-skill"):
    """A skill test. Anyone may try any skill, also without points in it."""

    figure: FigureId
    skill: str
    modifier: int = 0

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_known(world.tables.skills, self.skill)
        check_range(-99, 99, self.modifier)

    def plan(self, world: World) -> SkillRoll:
        rulings = world.tables.rulings
        points = world.figure(self.figure).skills.get(self.skill, 0)
        dice, target = rulings.skill_die.plus(points + self.modifier), rulings.skill_target
        least = max(rulings.skill_fails_up_to + 1, target - dice.bonus)
        good = frozenset(shown for shown in dice.outcomes if shown >= least)
        return SkillRoll(by=(self.figure,), dice=dice, skill=self.skill, target=target, good=good)

    async def run(self, game: Game[World]) -> None:
        plan, throw = await roll(lambda: self.plan(game.world))
        await plan.result(throw)


class SkillRaised(PrivateFigureEvent[World, Figure], kind="skill-raised"):
    skill: str
    points: int

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, skills={**figure.skills, self.skill: self.points})

    def private_line(self, reader: Reader[World]) -> Line:
        return Line(
            title=_title(reader.world, reader.name(self.figure), self.skill),
            text=_("{change}, now {value}", change=Signed(1), value=self.points),
        )


class RaiseSkill(Command[World], kind="raise-skill"):
    """Spend one skill point."""

    figure: FigureId
    skill: str

    def _points(self, world: World) -> int:
        return world.figure(self.figure).skills.get(self.skill, 0) + 1

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_known(world.tables.skills, self.skill)
        check_range(0, 99, self._points(world))
        if skill_points_left(world.tables, figure) < 1 and not self.overrule:
            raise Waivable("no-skill-points", "{name} has no skill point left.", name=figure)

    async def run(self, game: Game[World]) -> None:
        await SkillRaised(self.figure, self.skill, self._points(game.world))

    def petition_text(self, view: World) -> Localizable:
        name, skill = view.figure(self.figure), view.tables.skills.get(self.skill, self.skill)
        return _("{name} wants another point in {skill}", name=name, skill=skill)


def skill_offers(view: World, figure: FigureId) -> list[Offer]:
    """A test of each skill, with its odds."""
    own, offers = view.figure(figure), []
    for skill in () if own.veiled else view.tables.skills.values():
        if not skill.retired or skill.key in own.skills:
            command = UseSkill(figure, skill.key)
            plan, points = command.plan(view), Signed(own.skills.get(skill.key, 0))
            offers.append(
                Offer(
                    label=skill,
                    command=command,
                    detail=plan.detail,
                    value=points,
                    chance=plan.chance,
                )
            )
    return offers
