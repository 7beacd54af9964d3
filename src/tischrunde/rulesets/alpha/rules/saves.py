"""Saves against Magia or the mundane: a pool of dice whose high ones count. § Rettungswürfe"""

from collections.abc import Mapping
from fractions import Fraction

from tischrunde.dice import Pool, Save, SaveGrade, Throw
from tischrunde.engine import (
    Command,
    Each,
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
from tischrunde.i18n import Joined, Localizable, Name, Percent, _
from tischrunde.rulesets.alpha.rules.character.derived import save_dice
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.mechanisms import Effect
from tischrunde.tabletop.game_master.harm import check_chosen
from tischrunde.tabletop.mechanisms.lasting import modifiers_on

MAX_EXTRA_DICE = 20
HOLDING_THE_SPELL = Name(
    "Zauber halten: nur eine volle Rettung bewahrt ihn",
    "Holding the spell: only a full save keeps it",
)
"""The one reason for which a partial save is a failure. Logs store it, so it never changes."""


def save_of(tables: Tables, figure: Figure, magic: bool, extra: int = 0) -> Save:
    conditions = sum(condition.modifier for condition in modifiers_on(tables, figure, "save"))
    pool = tables.rulings.pool(max(0, save_dice(tables, figure, magic) + conditions + extra))
    return Save(pool, tables.rulings.partial_save, tables.rulings.full_save)


def grade_chances(tables: Tables, figure: Figure, effect: Effect) -> Mapping[SaveGrade, Fraction]:
    """The chance of each grade against an effect, which may allow no save."""
    if not effect.save:
        return {SaveGrade.NONE: Fraction(1)}
    return save_of(tables, figure, effect.against == "magic", effect.check_modifier).chances()


def save_name(magic: bool) -> Localizable:
    return _("Save against Magia") if magic else _("Save against the mundane")


def _title(name: Name, magic: bool, reason: Name | None = None) -> Localizable:
    return Joined((Joined((name, save_name(magic)), ": "), reason), " · ")


def _succeeds(grade: SaveGrade, reason: Name | None) -> bool:
    return grade is SaveGrade.FULL or (grade is SaveGrade.PARTIAL and reason != HOLDING_THE_SPELL)


def _odds_text(asked: Save) -> Localizable:
    chances = asked.chances()
    return _(
        "{dice}, {counted} count: {partial} partial, {full} full",
        dice=asked.pool,
        counted=asked.pool.counts,
        partial=Percent(chances[SaveGrade.PARTIAL]),
        full=Percent(chances[SaveGrade.FULL]),
    )


class SaveRoll(Roll[World]):
    asked: Save
    magic: bool
    reason: Name | None = None
    stake: Localizable | None = None
    """What each grade leads to."""

    def prompt(self, view: World) -> Prompt:
        asked, reason = self.asked, self.reason
        chances = (p for grade, p in asked.chances().items() if _succeeds(grade, reason))
        return Prompt(
            title=_title(view.figure(self.by[0]).name, self.magic, self.reason),
            detail=Joined((self.stake, _odds_text(asked)), " "),
            chance=sum(chances, Fraction(0)),
            good=frozenset(n for n in asked.pool.outcomes if _succeeds(asked.grade(n), reason)),
        )

    def result(self, throw: Throw) -> "SaveRolled":
        grade = self.asked.grade(throw.shown)
        return SaveRolled(self.by[0], self.magic, throw, grade, self.asked.pool, self.reason)


def plan_save(world: World, figure: FigureId, *, magic: bool, extra: int = 0) -> SaveRoll:
    asked = save_of(world.tables, world.figure(figure), magic, extra)
    return SaveRoll(by=(figure,), dice=asked.pool, asked=asked, magic=magic)


class SaveRolled(Event[World], kind="save-rolled"):
    figure: FigureId
    magic: bool
    throw: Throw
    grade: SaveGrade
    pool: Pool
    reason: Name | None = None
    question: str = ""

    def log_line(self, reader: Reader[World]) -> Line:
        # The number of dice would give a secret attribute away.
        known = reader.knows(self.figure)
        counted = Joined((self.pool.heading, self.throw.shown), ": ")
        return Line(
            title=_title(reader.name(self.figure), self.magic, self.reason),
            throw=self.throw if known and self.pool.count else None,
            text=(counted if self.pool.count else _("no dice")) if known else None,
            verdict=self.grade,
            tone="good" if _succeeds(self.grade, self.reason) else "bad",
            detail=self.question or None,
        )


async def save(
    game: Game[World],
    figure_id: FigureId,
    *,
    magic: bool,
    extra: int = 0,
    reason: Name | None = None,
    stake: Localizable | None = None,
    awaited: bool = True,
) -> SaveGrade:
    def plan() -> SaveRoll:
        planned = plan_save(game.world, figure_id, magic=magic, extra=extra)
        return evolve(planned, awaited=awaited, reason=reason, stake=stake)

    request, throw = await roll(plan)
    rolled = request.result(throw)
    await rolled
    return rolled.grade


class MakeSave(Command[World], kind="make-save"):
    figure: FigureId
    magic: bool
    extra: int = 0

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_range(-MAX_EXTRA_DICE, MAX_EXTRA_DICE, self.extra)

    async def run(self, game: Game[World]) -> None:
        await save(game, self.figure, magic=self.magic, extra=self.extra, awaited=False)


class AskForSaves(Command[World], kind="ask-for-saves"):
    """Asks several figures for a save. Nobody waits for the others. § none: table tool"""

    sender = "game master"
    figures: tuple[FigureId, ...]
    magic: bool
    extra: int = 0

    def check(self, world: World) -> None:
        check_chosen(world, self.figures)
        check_range(-MAX_EXTRA_DICE, MAX_EXTRA_DICE, self.extra)

    async def run(self, game: Game[World]) -> None:
        figures = dict.fromkeys(self.figures)
        await Each(*(save(game, f, magic=self.magic, extra=self.extra) for f in figures))


def quick_rolls(view: World, figure: FigureId) -> list[Offer]:
    """A button for each of the figure's two saves."""
    own, offers = view.figure(figure), []
    if own.veiled:
        return []
    for magic, label in ((True, _("Magia")), (False, _("Mundane"))):
        asked = save_of(view.tables, own, magic)
        offers.append(
            Offer(
                label=label,
                command=MakeSave(figure, magic),
                title=save_name(magic),
                detail=_odds_text(asked),
                value=asked.pool,
                chance=1 - asked.chances()[SaveGrade.NONE],
            )
        )
    return offers
