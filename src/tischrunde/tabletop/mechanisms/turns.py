"""What happens between two turns: traits take effect, and figures try to shake off conditions.

Outside a fight nobody counts turns, so a condition that works each turn runs its course at once.
"""

from tischrunde.engine import (
    Command,
    Condition,
    Figure,
    FigureId,
    Game,
    Line,
    Reader,
    World,
    evolve,
)
from tischrunde.i18n import _
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.conditions import ConditionEnded, runs_its_course
from tischrunde.tabletop.mechanisms.effects import resist, set_off
from tischrunde.tabletop.mechanisms.traits import Occasion

MAX_TURNS_RUN = 20
"""The most turns that a condition goes on for outside a fight."""


async def between_turns(game: Game[World]) -> None:
    """Call it when a new turn has begun, from the second on."""
    world, rules = game.world, mechanisms_of(game.world.tables)
    if "turn" not in rules.occasions and not rules.conditions:
        return
    here = [f.id for f in world.figures.values() if f.scene == world.shown and f.approved]
    for key in here:
        if game.world.fight and (figure := _standing(game, key)):
            await set_off(game, Occasion("turn", figure).traits(game.world.tables), key)
            for condition in figure.conditions:
                row = rules.condition_named(condition.name) if condition.active else None
                if row and _has(game, key, condition) and await _shakes_off(game, key, row):
                    await ConditionEnded(key, condition.name)


def _standing(game: Game[World], key: FigureId) -> Figure | None:
    figure = game.world.figures.get(key)
    return figure if figure and figure.health > 0 else None


def _has(game: Game[World], key: FigureId, condition: Condition) -> bool:
    return (figure := _standing(game, key)) is not None and condition in figure.conditions


async def _shakes_off(game: Game[World], figure: FigureId, row: ConditionRow) -> bool:
    if row.check is None:
        return False
    outcome = await resist(
        game, figure, CheckChoice(row.check, row.check_modifier), row.name, ending=True
    )
    return outcome is not None and outcome.helps


class CourseBegun(ConditionEnded, kind="course-begun"):
    """A condition has left the figure, and its remaining turns follow at once."""

    def private_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure)
        return Line(title=_("“{what}” runs its course for {name}", what=self.name, name=name))


class RunCourse(Command, kind="run-course"):
    sender = "rules"
    figure: FigureId

    async def run(self, game: Game[World]) -> None:
        tables, key = game.world.tables, self.figure
        rules = mechanisms_of(tables)
        running = [c for c in game.world.figure(key).conditions if runs_its_course(tables, c)]
        # Their traits may bring each other back, which must not go on for ever.
        conditions = {c: row for c in running if (row := rules.condition_named(c.name))}
        for condition in conditions if _standing(game, key) else ():
            await CourseBegun(key, condition.name)
        for turn in range(MAX_TURNS_RUN):
            conditions = {c: r for c, r in conditions.items() if c.turns is None or turn < c.turns}
            if not conditions or (figure := _standing(game, key)) is None:
                break
            now = Occasion("turn", evolve(figure, conditions=(*figure.conditions, *conditions)))
            theirs = {trait for row in conditions.values() for trait in row.traits}
            await set_off(game, [t for t in now.traits(tables) if t.key in theirs], key)
            for condition, row in list(conditions.items()):
                if _standing(game, key) and await _shakes_off(game, key, row):
                    del conditions[condition]
        left = game.world.figures[key].conditions if key in game.world.figures else ()
        for condition in (c for c in left if runs_its_course(tables, c)):
            await ConditionEnded(key, condition.name)


def course_due(world: World) -> RunCourse | None:
    """The command for a figure in play that is in no fight and has such a condition."""
    for figure in world.figures.values():
        if figure.conditions and (world.fight is None or world.is_elsewhere(figure)):
            in_play = world.scene_of(figure) in world.scenes_in_play and figure.approved
            if in_play and any(runs_its_course(world.tables, c) for c in figure.conditions):
                return RunCourse(figure.id)
    return None
