"""Experience, and the hit point roll for a new level. § Klassen und Stufen"""

from fractions import Fraction

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    Command,
    Each,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Prompt,
    Reader,
    Roll,
    check_range,
    evolve,
    roll_if,
)
from tischrunde.i18n import Localizable, Refusal, Signed, _
from tischrunde.rulesets.alpha.rules.character.derived import hit_die, level_at
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.game_master.harm import check_chosen

MAX_AWARD = 10**9
MAX_XP = 10**12
MAX_HIT_POINTS = 999


def levels_due(tables: Tables, figure: Figure) -> int:
    """How many levels the figure has the experience for, and has not yet rolled."""
    return max(0, level_at(tables, figure.xp) - figure.level)


def level_dice(tables: Tables, figure: Figure) -> Dice:
    """The dice that the figure rolls for its next level."""
    single = tables.rulings.level_up_dice == "single_die"
    return hit_die(tables, figure).times(1 if single else figure.level + 1)


def _level_title(name: Localizable, level: int) -> Localizable:
    return _("{name} reaches level {level}", name=name, level=level)


def level_subject(figure: FigureId) -> str:
    return f"level of {figure}"


class LevelRoll(Roll[World]):
    level: int
    to_beat: int

    @property
    def subject(self) -> str:
        return level_subject(self.by[0])

    def prompt(self, view: World) -> Prompt:
        chances = self.dice.shown_distribution().chances()
        good = frozenset(total for total in chances if total > self.to_beat)
        return Prompt(
            title=_level_title(view.figure(self.by[0]).name, self.level),
            detail=_(
                "{dice}: a sum above {points} becomes the new hit points",
                dice=self.dice,
                points=self.to_beat,
            ),
            chance=sum((chances[total] for total in good), Fraction(0)),
            good=good,
        )


class ExperienceGained(PrivateFigureEvent[World, Figure], kind="experience-gained"):
    points: int
    xp: int

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, xp=self.xp)

    def private_line(self, reader: Reader[World]) -> Line:
        return Line(
            title=_("Experience for {name}", name=reader.name(self.figure)),
            text=_("{change}, now {value}", change=Signed(self.points), value=self.xp),
        )


class LevelReached(PrivateFigureEvent[World, Figure], kind="level-reached"):
    level: int
    throw: Throw
    hit_points: int
    gain: int

    def changed(self, figure: Figure) -> Figure:
        health = figure.health + self.gain
        return evolve(figure, level=self.level, max_health=self.hit_points, health=health)

    def recap_line(self, reader: Reader[World]) -> Localizable | None:
        line = self.log_line(reader)
        return line.title if line else None

    def private_line(self, reader: Reader[World]) -> Line:
        more = _("Hit points: {gain}, now {points}", gain=Signed(self.gain), points=self.hit_points)
        same = _("The hit points stay at {points}", points=self.hit_points)
        return Line(
            title=_level_title(reader.name(self.figure), self.level),
            throw=self.throw,
            text=self.throw.shown,
            verdict=more if self.gain else same,
            tone="good" if self.gain else "",
        )


async def level_up(game: Game[World], figure_id: FigureId, *, awaited: bool = True) -> None:
    """Rolls once for each level that is due. Unless `awaited`, the first needs no further tap."""

    def plan() -> LevelRoll | None:
        tables, figure = game.world.tables, game.world.figures.get(figure_id)
        if figure is None or not levels_due(tables, figure):
            return None
        return LevelRoll(
            by=(figure_id,),
            dice=level_dice(tables, figure),
            awaited=awaited,
            level=figure.level + 1,
            to_beat=figure.max_health,
        )

    while rolled := await roll_if(plan):
        request, throw = rolled
        points = max(request.to_beat, min(throw.shown, MAX_HIT_POINTS))
        await LevelReached(figure_id, request.level, throw, points, points - request.to_beat)
        awaited = True


class AwardExperience(Command[World], kind="award-experience"):
    """Gives each figure the full points. Negative points correct a slip, but take no level."""

    sender = "game master"
    figures: tuple[FigureId, ...]
    points: int

    def check(self, world: World) -> None:
        check_chosen(world, self.figures)
        check_range(-MAX_AWARD, MAX_AWARD, self.points)
        if not self.points:
            raise Refusal("no-change", "That would change nothing.")

    async def run(self, game: Game[World]) -> None:
        figures = [game.world.figures[key] for key in dict.fromkeys(self.figures)]
        # Whoever had a level due before has been asked for that roll already.
        unasked = [f.id for f in figures if not levels_due(game.world.tables, f)]
        for figure in figures:
            xp = min(max(0, figure.xp + self.points), MAX_XP)
            await ExperienceGained(figure.id, xp - figure.xp, xp)
        await Each(*(level_up(game, figure) for figure in unasked))


class LevelUp(Command[World], kind="level-up"):
    """Rolls for a level that is due, as after an edit or a cancelled roll."""

    figure: FigureId

    @property
    def occupies(self) -> str:
        return level_subject(self.figure)

    def check(self, world: World) -> None:
        if not levels_due(world.tables, figure := world.figure(self.figure)):
            raise Refusal("no-level", "{name} lacks the experience for a new level.", name=figure)

    async def run(self, game: Game[World]) -> None:
        await level_up(game, self.figure, awaited=False)
