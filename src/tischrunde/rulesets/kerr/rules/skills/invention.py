"""A skill that a player invents: proposed by name, and allowed or declined by the game master.

§ Wie man neue Sachen lernt
"""

from tischrunde.engine import (
    Command,
    Event,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    check_known,
    check_range,
    evolve,
)
from tischrunde.i18n import Refusal, _
from tischrunde.rulebook import Layer, Origin, fold, with_house_rules
from tischrunde.rulebook.tables.layers import MAX_NAME_LENGTH
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive
from tischrunde.rulesets.kerr.rules.figure import Attribute, Figure
from tischrunde.rulesets.kerr.rules.skills.learning import AllowLearning, LearningBegun, require_iq
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import RULES, Skill, Tables

MAX_PROPOSALS = 5


def find_skill(tables: Tables, name: str) -> Skill | None:
    wanted = fold(name)
    return next((s for s in tables.skills.values() if wanted in map(fold, s.spellings)), None)


class SkillProposed(PrivateFigureEvent[World, Figure], kind="skill-proposed"):
    name: str

    def changed(self, figure: Figure) -> Figure:
        proposed = (*figure.proposed_skills, self.name)
        return evolve(figure, proposed_skills=proposed)

    def private_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        return Line(title=_("{name} would like to learn {skill}", name=name, skill=self.name))


class ProposalClosed(FigureEvent[World, Figure], kind="skill-proposal-closed"):
    name: str
    allowed: bool

    def changed(self, figure: Figure) -> Figure:
        others = tuple(name for name in figure.proposed_skills if name != self.name)
        return evolve(figure, proposed_skills=others)

    def log_line(self, reader: Reader[World]) -> Line | None:
        if self.allowed or not reader.knows(self.figure):
            return None
        name = reader.name(self.figure)
        return Line(title=_("{name} will not learn {skill} for now", name=name, skill=self.name))


class SkillInvented(Event[World], kind="skill-invented"):
    """The campaign's tables gain a row, as a house rule."""

    skill: Skill

    def apply(self, world: World) -> World:
        tables, key = world.tables, self.skill.key
        changes = {
            "skills": {**tables.skills, key: self.skill},
            "origins": {**tables.origins, f"skills.{key}": Origin(layer=Layer.HOUSE)},
        }
        return world.replace(tables=tables.model_copy(update=changes))

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("A new skill: {skill}", skill=self.skill), detail=Layer.HOUSE)


class ProposeSkill(Command[World], kind="propose-skill"):
    """Asks to learn a skill by name, which may be a new one or one that exists."""

    figure: FigureId
    name: str

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        require_alive(world, self.figure)
        if len(self.name) > MAX_NAME_LENGTH or not fold(self.name):
            raise Refusal("bad-name", "A name has 1 to {most} characters.", most=MAX_NAME_LENGTH)
        if known := find_skill(world.tables, self.name):
            AllowLearning(self.figure, known.key, overrule=True).check(world)
        if fold(self.name) in map(fold, figure.proposed_skills):
            raise Refusal("proposed-already", "That has already been proposed.")
        if len(figure.proposed_skills) >= MAX_PROPOSALS:
            raise Refusal(
                "too-many-proposals",
                "{most} proposals are waiting already. Withdraw one first.",
                most=MAX_PROPOSALS,
            )

    async def run(self, game: Game[World]) -> None:
        await SkillProposed(self.figure, " ".join(self.name.split()))


class DropProposal(Command[World], kind="drop-skill-proposal"):
    """Drops a proposal: the player withdraws it, or the game master declines it."""

    figure: FigureId
    name: str

    def check(self, world: World) -> None:
        check_known(world.figure(self.figure).proposed_skills, self.name)

    async def run(self, game: Game[World]) -> None:
        await ProposalClosed(self.figure, self.name, allowed=False)


class AllowProposal(Command[World], kind="allow-skill-proposal"):
    """Lets the figure learn what it proposed. `attribute` and `min_iq` are for a new skill."""

    sender = "game master"
    figure: FigureId
    name: str
    attribute: Attribute = "dx"
    min_iq: int = 0

    def _row(self, tables: Tables) -> Skill:
        """The new skill, read like a row of a house-rules file, which gives it a key."""
        check_range(0, 99, self.min_iq)
        rules = {"skills": {self.name: {"min_iq": self.min_iq, "attribute": self.attribute}}}
        extended = with_house_rules(tables, rules, self.name, RULES)
        return next(row for key, row in extended.skills.items() if key not in tables.skills)

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_known(figure.proposed_skills, self.name)
        require_alive(world, self.figure)
        if known := find_skill(world.tables, self.name):
            AllowLearning(self.figure, known.key, overrule=self.overrule).check(world)
            return
        row = self._row(world.tables)
        if not self.overrule:
            require_iq(figure, row)

    async def run(self, game: Game[World]) -> None:
        await ProposalClosed(self.figure, self.name, allowed=True)
        skill = find_skill(game.world.tables, self.name)
        if skill is None:
            skill = self._row(game.world.tables)
            await SkillInvented(skill)
        await LearningBegun(self.figure, skill.key)
