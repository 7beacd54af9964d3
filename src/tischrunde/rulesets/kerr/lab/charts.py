"""KERR's checks and its learning by trial and error, over all values of an attribute."""

from fractions import Fraction

from tischrunde.dice import Check
from tischrunde.i18n import Name, _
from tischrunde.lab.basis import rulings_behind
from tischrunde.lab.exact.charts import Chart, Curve
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import plan_check
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.skills.learning import learner_roll
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables

MAX_CHARTED_ATTEMPTS = 200
VALUES = range(3, 23)
SKILL = "sword"
"""Every skill is learned with the same dice, so one stands for all."""


def _learner(dx: int, successes: int = 0) -> Figure:
    return Figure(name=Name("", ""), health=1, max_health=1, dx=dx, learning={SKILL: successes})


def check_at(tables: Tables, value: int, *modifiers: Modifier, extra_dice: int = 0) -> Check:
    figure = _learner(value)
    world = World(tables=tables).with_figure(figure)
    return plan_check(world, figure.id, "dx", *modifiers, title="", extra_dice=extra_dice).check


def attempts_to_learn(tables: Tables, value: int) -> Fraction | None:
    """The expected attempts with this attribute. `None` if a phase can never succeed."""
    attempts = Fraction(0)
    for successes in range(tables.rulings.phase_1_successes + tables.rulings.phase_2_successes):
        attempt = learner_roll(tables, _learner(value, successes), SKILL)
        assert attempt is not None
        chance = check_at(tables, value, attempt.modifier, extra_dice=attempt.extra_dice).success
        if not chance:
            return None
        attempts += 1 / chance
    return attempts


def check_chart(tables: Tables) -> Chart:
    rulings = tables.rulings
    kinds = (
        ("plain", _("Plain check"), 0, 0),
        ("dodged", _("Against a dodge"), 0, rulings.dodge_dice - rulings.check_dice),
        ("unskilled", _("Without the skill"), rulings.missing_skill, 0),
    )
    curves = []
    for key, label, penalty, dice in kinds:
        checks = {
            v: check_at(tables, v, Modifier(penalty, "skill"), extra_dice=dice) for v in VALUES
        }
        curves.append(Curve(key, label, {v: float(check.success) for v, check in checks.items()}))
    behind = rulings_behind(tables, ("rulings.four_dice_criticals", "rulings.missing_skill"))
    title = _("A check at each value of the attribute")
    return Chart("check", title, _("Attribute"), "chance", curves, behind)


def learning_chart(tables: Tables) -> Chart:
    needed = {v: float(attempts) for v in VALUES if (attempts := attempts_to_learn(tables, v))}
    # Thousands of attempts at the lowest values would flatten the rest of the curve.
    points = {
        v: attempts for v, attempts in needed.items() if attempts <= MAX_CHARTED_ATTEMPTS
    } or needed
    curve = Curve("attempts", _("Attempts"), points)
    behind = rulings_behind(tables, ["rulings.four_dice_criticals"])
    title = _("Expected attempts to learn a skill")
    return Chart("learning", title, _("Attribute"), "number", [curve], behind)


def all_charts(tables: Tables) -> list[Chart]:
    return [check_chart(tables), learning_chart(tables)]
