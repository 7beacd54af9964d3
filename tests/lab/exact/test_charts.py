from fractions import Fraction

import icepool
import pytest

from tischrunde.i18n import ENGLISH
from tischrunde.lab.protocol import lab_of
from tischrunde.registry import ruleset_named
from tischrunde.web.lab.charts import COLOURS, line_style


def curves(rules):
    ruleset = ruleset_named(rules)
    drawn = lab_of(ruleset).all_charts(ruleset.load_tables())
    return {(chart.key, curve.key): curve.points for chart in drawn for curve in chart.curves}


def test_a_kerr_check_is_never_sure_and_never_hopeless():
    plain = curves("kerr")["check", "plain"]
    assert (plain[3], plain[12], plain[22]) == pytest.approx((10 / 216, 160 / 216, 206 / 216))


def test_learning_takes_three_successes_with_four_dice_and_three_at_minus_three():
    first, second = (4 @ icepool.d6).probability("<=", 12), Fraction(81, 216)
    attempts = curves("kerr")["learning", "attempts"]
    assert attempts[12] == pytest.approx(float(3 / first + 3 / second))
    assert 3 not in attempts


def test_alpha_hit_points_are_the_best_of_all_rolls_so_far():
    d8, drawn = icepool.d8, curves("alpha")
    assert drawn["hit_points", "mage_1d8"][1] == 4.5
    expected = icepool.highest(d8, d8, 2 @ d8, 3 @ d8).mean()
    assert drawn["hit_points", "fighter_1d8"][3] == pytest.approx(float(expected))


def test_an_average_alpha_save_needs_one_six_in_four_dice():
    assert curves("alpha")["check", "magic"][10] == pytest.approx(1 - (5 / 6) ** 4)


def test_each_class_has_a_picture_of_its_own_for_hit_points():
    alpha = ruleset_named("alpha")
    chart = next(c for c in lab_of(alpha).all_charts(alpha.load_tables()) if c.key == "hit_points")
    title, fighters = list(chart.pictures())[-1]
    assert ENGLISH(title) == "Mean hit points by level and hit die: Fighter"
    assert [ENGLISH(curve.name) for curve in fighters][:2] == ["Fighter, 1d4", "Fighter, 1d6"]


def test_lines_look_different_beyond_the_palette_and_where_they_coincide():
    series = [(str(n), {1: n, 2: 2 * n}) for n in range(3 * len(COLOURS))]
    looks = {(COLOURS[n % len(COLOURS)], str(line_style(n, series))) for n in range(len(series))}
    assert len(looks) == len(series)
    below, above = (line_style(n, [series[1], series[1]]) for n in (0, 1))
    assert below["symbolSize"] > above["symbolSize"]
    assert below["lineStyle"]["type"] == "solid" != above["lineStyle"]["type"]
