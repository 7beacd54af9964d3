"""Learning a skill by trial and error, in two phases. § Wie man neue Sachen lernt"""

from dataclasses import dataclass

from tischrunde.dice import Grade
from tischrunde.engine import (
    Command,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    Waivable,
    check_known,
    evolve,
)
from tischrunde.i18n import Joined, Language, Localizable, Name, Refusal, _
from tischrunde.rulebook import Row
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Skill, Tables


@dataclass(frozen=True)
class Progress:
    """A learner's progress, which reads "Phase 1 · ●●○"."""

    phase: int
    successes: int
    needed: int

    def localize(self, language: Language) -> str:
        dots = "●" * self.successes + "○" * (self.needed - self.successes)
        return language(Joined((_("Phase {number}", number=self.phase), dots), " · "))


@dataclass(frozen=True)
class LearnerRoll:
    """How a learner's next attempt is rolled, in place of the penalty for a missing skill."""

    extra_dice: int
    modifier: Modifier
    progress: Progress


def learner_roll(tables: Tables, figure: Figure, skill: str | None) -> LearnerRoll | None:
    """How the next attempt is rolled, or `None` unless the figure is learning this skill.

    The text gives the phases as "4 W6 vs DX" and "3 W6 vs DX-3". A skill that is checked against
    IQ takes the same dice and the same penalty against IQ, so that what is practised is the roll
    that the skill will later use.
    """
    if skill is None or skill not in figure.learning or skill in figure.skills:
        return None
    rulings, so_far = tables.rulings, figure.learning[skill]
    if so_far < rulings.phase_1_successes:
        dice, penalty = rulings.phase_1_extra_dice, rulings.phase_1_modifier
        progress = Progress(1, so_far, rulings.phase_1_successes)
    else:
        dice, penalty = rulings.phase_2_extra_dice, rulings.phase_2_modifier
        # A house rule may have shortened the phase meanwhile. One more success then ends it.
        later = min(so_far - rulings.phase_1_successes, rulings.phase_2_successes - 1)
        progress = Progress(2, later, rulings.phase_2_successes)
    label = Name("beim Üben", "practising")
    return LearnerRoll(dice, Modifier(penalty, "practice", skill, label), progress)


def _learning_without(figure: Figure, skill: str) -> dict[str, int]:
    return {key: successes for key, successes in figure.learning.items() if key != skill}


class LearningBegun(PrivateFigureEvent[World, Figure], kind="learning-begun"):
    skill: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, learning={**figure.learning, self.skill: 0})

    def private_line(self, reader: Reader[World]) -> Line:
        name, skill = reader.name(self.figure), reader.world.tables.skills.get(self.skill, "")
        return Line(title=_("{name} begins to learn {skill}", name=name, skill=skill))


class Practised(PrivateFigureEvent[World, Figure], kind="practised"):
    """An attempt that counted. `successes` is the total of both phases."""

    skill: str
    successes: int
    progress: Progress

    def changed(self, figure: Figure) -> Figure:
        learning = {**figure.learning, self.skill: self.successes}
        return evolve(figure, learning=learning)

    def private_line(self, reader: Reader[World]) -> Line:
        skill = reader.world.tables.skills.get(self.skill, self.skill)
        return Line(detail=Joined((skill, self.progress), ": "))


class SkillLearned(PrivateFigureEvent[World, Figure], kind="skill-learned"):
    skill: str

    def changed(self, figure: Figure) -> Figure:
        skills, learning = (*figure.skills, self.skill), _learning_without(figure, self.skill)
        return evolve(figure, skills=skills, learning=learning)

    def private_line(self, reader: Reader[World]) -> Line:
        name, skill = reader.name(self.figure), reader.world.tables.skills.get(self.skill, "")
        learned = _("{name} has learned {skill}!", name=name, skill=skill)
        return Line(verdict=learned, tone="critical")

    def recap_line(self, reader: Reader[World]) -> Localizable | None:
        line = self.log_line(reader)
        return line.verdict if line else None


class LearningEnded(PrivateFigureEvent[World, Figure], kind="learning-ended"):
    skill: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, learning=_learning_without(figure, self.skill))

    def private_line(self, reader: Reader[World]) -> Line:
        name, skill = reader.name(self.figure), reader.world.tables.skills.get(self.skill, "")
        return Line(title=_("{name} stops learning {skill}", name=name, skill=skill))


async def practise(game: Game[World], figure_id: FigureId, skill: str | None, grade: Grade) -> None:
    """Count an attempt, once whatever its grade. Only a learner who is conscious gains."""
    tables, figure = game.world.tables, game.world.figures[figure_id]
    attempt = learner_roll(tables, figure, skill)
    if skill is None or attempt is None or figure.health <= 0:
        return
    gain = int(grade.succeeds)
    progress = evolve(attempt.progress, successes=attempt.progress.successes + gain)
    await Practised(figure_id, skill, figure.learning[skill] + gain, progress)
    if progress.phase == 2 and progress.successes == progress.needed:
        await SkillLearned(figure_id, skill)


def require_not_retired(row: Row) -> None:
    if row.retired:
        raise Refusal(
            "retired", "{name} has been retired. Bring it back in the house rules first.", name=row
        )


def meets_min_iq(figure: Figure, skill: Skill) -> bool:
    """A skill takes at least the IQ under which it is listed. § Fertigkeiten"""
    return figure.iq >= skill.min_iq


def require_iq(figure: Figure, skill: Skill) -> None:
    if not meets_min_iq(figure, skill):
        raise Waivable(
            "iq-too-low",
            "{skill} needs IQ {least}, and {name} has IQ {iq}.",
            skill=skill,
            least=skill.min_iq,
            name=figure,
            iq=figure.iq,
        )


class AllowLearning(Command[World], kind="allow-learning"):
    sender = "game master"
    figure: FigureId
    skill: str

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_known(world.tables.skills, self.skill)
        skill = world.tables.skills[self.skill]
        require_alive(world, self.figure)
        if self.skill in figure.skills:
            raise Refusal("known-already", "{name} already knows {what}.", name=figure, what=skill)
        require_not_retired(skill)
        if self.skill in figure.learning:
            raise Refusal(
                "learning-already", "{name} is already learning {skill}.", name=figure, skill=skill
            )
        if not self.overrule:
            require_iq(figure, skill)

    async def run(self, game: Game[World]) -> None:
        await LearningBegun(self.figure, self.skill)


class StopLearning(Command[World], kind="stop-learning"):
    sender = "game master"
    figure: FigureId
    skill: str

    def check(self, world: World) -> None:
        check_known(world.figure(self.figure).learning, self.skill)

    async def run(self, game: Game[World]) -> None:
        await LearningEnded(self.figure, self.skill)
