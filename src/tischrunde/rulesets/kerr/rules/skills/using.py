"""Checks on a skill, and checks that the game master asks for. § Fertigkeiten"""

from tischrunde.engine import (
    Command,
    Each,
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Waivable,
    check_known,
    check_range,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier, can_swim
from tischrunde.rulesets.kerr.rules.checks import Checked, CheckPlan, Result, plan_check
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive
from tischrunde.rulesets.kerr.rules.figure import Attribute, Figure
from tischrunde.rulesets.kerr.rules.skills.learning import learner_roll, practise
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.checks.rolling import MAX_QUESTION_LENGTH

SWIMMING = "swimming"


def _title(name: Localizable, skill: Localizable, practising: bool) -> Localizable:
    if practising:
        return _("{name} practises {skill}", name=name, skill=skill)
    return _("{name} makes a check on {skill}", name=name, skill=skill)


def plan_skill(
    world: World, figure_id: FigureId, skill: str, *modifiers: Modifier, extra_dice: int = 0
) -> CheckPlan:
    """Plans a check on a skill, with the penalty for lacking it, or as a learner's roll."""
    tables, figure = world.tables, world.figure(figure_id)
    check_known(tables.skills, skill)
    row = tables.skills[skill]
    if attempt := learner_roll(tables, figure, skill):
        modifiers, extra_dice = (attempt.modifier, *modifiers), extra_dice + attempt.extra_dice
    elif skill not in figure.skills:
        modifiers = (Modifier(tables.rulings.missing_skill, "skill", skill), *modifiers)
    title = _title(figure, row, attempt is not None)
    return plan_check(
        world, figure_id, row.attribute, *modifiers, title=title, extra_dice=extra_dice
    )


def require_can_swim(tables: Tables, figure: Figure, skill: str | None) -> None:
    if skill == SWIMMING and figure.armour and not can_swim(tables, figure):
        raise Waivable(
            "cannot-swim",
            "{name} cannot swim in this armour: {armour}. Take it off first.",
            name=figure,
            armour=tables.armour[figure.armour],
        )


class SkillChecked(Event[World], kind="skill-checked"):
    figure: FigureId
    skill: str
    result: Result
    practising: bool
    counts: bool
    """Whether it is an attempt that a learner can gain from."""
    question: str = ""

    def log_line(self, reader: Reader[World]) -> Line:
        practising = self.practising and reader.knows(self.figure)
        skill = reader.world.tables.skills.get(self.skill, self.skill)
        title = _title(reader.name(self.figure), skill, practising)
        line = self.result.line(reader, self.figure, title)
        idle = _("does not count towards learning") if practising and not self.counts else None
        return evolve(line, detail=Joined((self.question, line.detail, idle), " · "))


async def record_check(
    game: Game[World], figure: FigureId, skill: str, result: Result, counts: bool, question: str
) -> None:
    practising = learner_roll(game.world.tables, game.world.figures[figure], skill) is not None
    await SkillChecked(figure, skill, result, practising, counts, question)
    if counts:
        await practise(game, figure, skill, result.grade)


class UseSkill(Command[World], kind="use-skill"):
    """A check on a skill, possible at any time. A learner gains from it only in a fight."""

    figure: FigureId
    skill: str

    def check(self, world: World) -> None:
        plan_skill(world, self.figure, self.skill)
        require_alive(world, self.figure)
        if not self.overrule:
            require_can_swim(world.tables, world.figure(self.figure), self.skill)

    async def run(self, game: Game[World]) -> None:
        plan, throw = await roll(lambda: plan_skill(game.world, self.figure, self.skill))
        world = game.world
        fighting = world.fight is not None and world.figures[self.figure] in world.on_map
        await record_check(game, self.figure, self.skill, plan.result(throw), fighting, "")

    def petition_text(self, view: World) -> Localizable:
        name, skill = view.figure(self.figure), view.tables.skills.get(self.skill, self.skill)
        return _("{name} wants to use the skill {skill}", name=name, skill=skill)


def skill_checks(view: World, figure_id: FigureId) -> dict[str, Offer]:
    """An offer for each skill that is still in the game or that the figure has."""
    figure, offers = view.figure(figure_id), {}
    for key, skill in view.tables.skills.items():
        if not figure.veiled and (not skill.retired or key in (*figure.skills, *figure.learning)):
            command, plan = UseSkill(figure_id, key), plan_skill(view, figure_id, key)
            offers[key] = Offer(
                label=skill,
                command=command,
                title=plan.title,
                detail=plan.explained(view),
                value=plan.aptitude.value,
                chance=plan.check.success,
                refusal=command.refusal(view),
            )
    return offers


class AskForCheck(Command[World], kind="ask-for-check"):
    """Asks figures for a check on an attribute, or on a `skill`. § none: table tool"""

    sender = "game master"
    figures: tuple[FigureId, ...]
    attribute: Attribute = "dx"
    skill: str | None = None
    question: str = ""
    modifier: int = 0
    extra_die: bool = False

    def plan(self, world: World, figure: FigureId) -> CheckPlan:
        name, situation = world.figure(figure), Modifier(self.modifier, "situation")
        extra = int(self.extra_die)
        title: Localizable
        if self.skill is None:
            title = _("The game master asks {name} for a check", name=name)
            plan = plan_check(
                world, figure, self.attribute, situation, title=title, extra_dice=extra
            )
        else:
            plan = plan_skill(world, figure, self.skill, situation, extra_dice=extra)
            title = _(
                "The game master asks {name} for a check on {skill}",
                name=name,
                skill=world.tables.skills[self.skill],
            )
        return evolve(plan, title=title, question=self.question, awaited=True)

    def check(self, world: World) -> None:
        if not self.figures:
            raise Refusal("nobody-asked", "Choose who is to roll.")
        if len(self.question) > MAX_QUESTION_LENGTH:
            raise Refusal(
                "too-long", "A question has at most {most} characters.", most=MAX_QUESTION_LENGTH
            )
        check_range(-99, 99, self.modifier)
        for figure in self.figures:
            self.plan(world, figure)
            if not self.overrule:
                require_can_swim(world.tables, world.figure(figure), self.skill)

    async def run(self, game: Game[World]) -> None:
        await Each(*(self._ask(game, figure) for figure in dict.fromkeys(self.figures)))

    async def _ask(self, game: Game[World], figure: FigureId) -> None:
        plan, throw = await roll(lambda: self.plan(game.world, figure))
        if self.skill is None:
            await Checked(figure, plan.result(throw), self.question)
        else:
            await record_check(game, figure, self.skill, plan.result(throw), True, self.question)
