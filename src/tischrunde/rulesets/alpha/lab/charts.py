"""Alpha's saves over all values of an attribute, and hit points by level."""

from collections import Counter
from itertools import product

from tischrunde.dice import Distribution, SaveGrade
from tischrunde.engine import evolve
from tischrunde.i18n import Joined, Name, _
from tischrunde.lab.basis import rulings_behind
from tischrunde.lab.exact.charts import Chart, Curve
from tischrunde.rulesets.alpha.rules.character.creation import new_character
from tischrunde.rulesets.alpha.rules.character.derived import class_of, hit_die
from tischrunde.rulesets.alpha.rules.character.experience import MAX_HIT_POINTS, level_dice
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.saves import save_name, save_of
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.field_types import SCORES

LEVELS = 10


def _better(one: Distribution, other: Distribution) -> Distribution:
    ways: Counter[int] = Counter()
    for (a, a_ways), (b, b_ways) in product(one.weights.items(), other.weights.items()):
        ways[min(max(a, b), MAX_HIT_POINTS)] += a_ways * b_ways
    return Distribution(ways)


def hit_points_by_level(tables: Tables, figure: Figure, levels: int = LEVELS) -> dict[int, float]:
    """The mean hit points at each level. A new roll counts only if it beats the old points."""
    row = class_of(tables, figure)
    points = first = hit_die(tables, figure).distribution()
    for _roll in range(1, row.hit_point_rolls if row else 1):
        points = _better(points, first)
    means = {1: float(points.mean)}
    for level in range(1, levels):
        points = _better(points, level_dice(tables, evolve(figure, level=level)).distribution())
        means[level + 1] = float(points.mean)
    return means


def check_chart(tables: Tables) -> Chart:
    average, curves = new_character(tables, Name("", "")), []
    for key, magic in (("magic", True), ("mundane", False)):
        odds = {
            score: save_of(tables, evolve(average, essence=score, intuition=score), magic).chances()
            for score in SCORES
        }
        at_least = {score: float(1 - chances[SaveGrade.NONE]) for score, chances in odds.items()}
        full = {score: float(chances[SaveGrade.FULL]) for score, chances in odds.items()}
        curves += [
            Curve(key, _("at least partial"), at_least, save_name(magic)),
            Curve(f"{key}_full", _("in full"), full, save_name(magic)),
        ]
    keys = ("save_sides", "save_from", "partial_save", "full_save")
    behind = rulings_behind(tables, tuple(f"rulings.{key}" for key in keys))
    title = _("A save at each value of the attribute")
    return Chart("check", title, _("Attribute"), "chance", curves, behind)


def hit_point_chart(tables: Tables) -> Chart:
    """One curve for each hit die, and for each number of rolls that a class has at level 1."""
    curves = []
    offered = [row for row in tables.classes.values() if not row.retired]
    for rolls in sorted({row.hit_point_rolls for row in offered}):
        classes = [row for row in offered if row.hit_point_rolls == rolls]
        average = new_character(tables, classes[0].name, classes[0].key)
        people = (evolve(average, constitution=score) for score in SCORES)
        for die, figure in {hit_die(tables, figure): figure for figure in people}.items():
            key, points = f"{classes[0].key}_{die}", hit_points_by_level(tables, figure)
            curves.append(Curve(key, die, points, group=Joined(classes, "/")))
    behind = rulings_behind(tables, ["rulings.level_up_dice"])
    title = _("Mean hit points by level and hit die")
    return Chart("hit_points", title, _("Level"), "number", curves, behind)


def all_charts(tables: Tables) -> list[Chart]:
    return [check_chart(tables), hit_point_chart(tables)]
