import json
import signal
from decimal import Decimal

import pytest

from tischrunde.cli import run
from tischrunde.engine import evolve
from tischrunde.lab.exact.duel import duel
from tischrunde.lab.exact.ranking import rank_builds
from tischrunde.lab.exact.tournament import Tournament
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.lab.builds import legal_builds
from tischrunde.rulesets.kerr.rules.character import creation
from tischrunde.tabletop.inventory.trade import gear_cost

KERR, ALPHA = ruleset_named("kerr"), ruleset_named("alpha")
TABLES = KERR.load_tables()


def test_no_build_draws_a_warning_from_the_rules_of_creation():
    builds = list(legal_builds(TABLES, Decimal(300)))[::37]
    assert len(builds) > 300
    for build in builds:
        assert creation.warnings(TABLES, build.figure) == []
        assert gear_cost(TABLES, build.figure) == build.price


def test_the_tournament_agrees_with_single_duels_even_for_very_long_ones():
    figures = [build.figure for build in legal_builds(TABLES, Decimal(3000))]
    knifed = [f for f in figures if f.weapon == "knife" and f.shield == "tower_shield"]
    figures = [*figures[:: len(figures) // 7], *[f for f in knifed if "plate" in str(f.armour)][:4]]
    field = Tournament(KERR.lab(), TABLES, figures, None)
    field.play(lambda done, total: None, lambda: False)
    for own, row in zip(figures, field.fighter_of, strict=True):
        exact = [duel(KERR, TABLES, own, other).wins[0] for other in figures]
        assert field.wins[row, field.fighter_of] == pytest.approx(exact, abs=1e-8)


def test_a_score_is_the_mean_over_every_build():
    ranking = rank_builds(KERR, TABLES, 25)
    field, best = list(legal_builds(TABLES, Decimal(25))), ranking.ranked[0]
    wins = [duel(KERR, TABLES, best.build.figure, other.figure).wins[0] for other in field]
    assert best.wins == pytest.approx(sum(wins) / len(field))
    assert sum(one.alike for one in ranking.ranked) == ranking.builds == len(field)
    assert best.wins == pytest.approx(max(one.wins for one in ranking.ranked))


@pytest.mark.parametrize("ruleset", [KERR, ALPHA])
def test_what_beats_a_given_figure_is_its_duel_and_leaves_the_field_alone(ruleset):
    tables = ruleset.load_tables()
    given = evolve(ruleset.creature(tables, next(iter(tables.creatures))), weapon=None)
    ranking, plain = rank_builds(ruleset, tables, 40, given), rank_builds(ruleset, tables, 40)
    for counter in ranking.counters[::9]:
        odds = duel(ruleset, tables, counter.build.figure, given)
        assert counter.wins == pytest.approx(odds.wins[0])
    assert [r.wins for r in ranking.ranked] == pytest.approx([r.wins for r in plain.ranked])


def test_the_small_axe_loses_to_the_cheaper_club():
    poor = {buy.ware.key: buy.instead.key for buy in rank_builds(KERR, TABLES, 40).poor_buys}
    assert poor == {"small_axe": "club"}


def test_cancelling_keeps_the_finished_scores():
    steps = [(0, 99)]
    part = rank_builds(
        KERR,
        TABLES,
        25,
        progress=lambda *step: steps.append(step),
        cancelled=lambda: steps[-1][0] >= steps[-1][1] - 3,
    )
    whole = {
        (*r.build.values.values(), r.build.price): r.wins
        for r in rank_builds(KERR, TABLES, 25).ranked
    }
    assert not part.complete
    assert 0 < len(part.ranked) < len(whole)
    for one in part.ranked:
        assert one.wins == pytest.approx(whole[(*one.build.values.values(), one.build.price)])


def test_ctrl_c_shows_what_is_there(monkeypatch, capsys):
    monkeypatch.setattr(
        "rich.progress.Progress.update", lambda *args, **more: signal.raise_signal(signal.SIGINT)
    )
    assert run(["builds", "--budget", "25", "--json"]) == 130
    assert json.loads(capsys.readouterr().out)["complete"] is False


def test_alpha_sets_weapon_size_against_armour():
    grids = rank_builds(ALPHA, ALPHA.load_tables(), 10).grids
    mage = next(grid for grid in grids if grid.title.params["name"].en == "Mage")
    small = mage.values[0]
    # Nine faces of twenty reach 12, but against plate only the 20 hits.
    assert small[0] / small[-1] == pytest.approx(9)


def test_a_budget_that_buys_nothing_is_bad_input(capsys):
    assert run(["builds", "--budget", "0", "--lang", "en"]) == 2
    assert "Raise the budget" in capsys.readouterr().err
