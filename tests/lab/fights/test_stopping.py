"""Stopping once an answer is precise enough."""

import json
import multiprocessing
from functools import cache

import numpy as np
import pytest

import tischrunde
from tischrunde.engine import FOES, PARTY
from tischrunde.lab.fights import series
from tischrunde.lab.fights.comparison import compare
from tischrunde.lab.fights.intervals import Share, paired_shares
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.series import FightSummary
from tischrunde.lab.fights.simulation import simulate
from tischrunde.lab.fights.stopping import DEFAULT_WITHIN, FIGHTS_BETWEEN_LOOKS, MAX_FIGHTS, Goal

GOAL = Goal(MAX_FIGHTS, DEFAULT_WITHIN)
RUNS = 2000
"""Their coverage has a standard error of half a point."""


def stopped_intervals(chances, interval_of):
    """The interval at which each of many seeded series stops, and its number of fights."""

    @cache
    def look(fights, *counts):
        interval = interval_of(*counts, fights)
        return interval if GOAL.needed(fights, [interval]) == fights else None

    rng, step = np.random.default_rng(17), FIGHTS_BETWEEN_LOOKS
    for _run in range(RUNS):
        counts = rng.multinomial(step, [*chances, 1 - sum(chances)], 100).cumsum(axis=0)
        looks = zip(range(step, MAX_FIGHTS, step), counts[:, :-1].tolist(), strict=False)
        yield next((found, n) for n, so_far in looks if (found := look(n, *so_far)))


def coverage(stops, truth):
    return sum(interval.low <= truth <= interval.high for interval, _fights in stops) / len(stops)


def corrected(count, fights):
    return Share(count, fights, corrected=True)


@pytest.mark.parametrize("chance", [0.0016, 0.01, 0.05, 0.13, 0.3, 0.5, 0.8, 0.95, 0.9984])
def test_the_interval_of_a_chance_covers_the_truth(chance):
    stops = list(stopped_intervals([chance], corrected))
    # With a handful of wins or losses, no interval can be as tight as 95 %.
    assert 0.935 <= coverage(stops, chance) <= (0.98 if 0.05 <= chance <= 0.95 else 1)
    assert max(fights for _interval, fights in stops) <= 410
    assert all(i.chance - 0.05 <= i.low and i.high <= i.chance + 0.05 for i, _fights in stops)


@pytest.mark.parametrize(
    ("gained", "lost"), [(0.02, 0), (0.1, 0), (0.05, 0.05), (0.25, 0.25), (0.1, 0.5), (0, 0.97)]
)
def test_the_interval_of_a_difference_covers_the_truth(gained, lost):
    stops = list(stopped_intervals([gained, lost], lambda *counts: paired_shares(*counts, True)))
    rare = not 0.05 <= gained + lost <= 0.95
    assert 0.935 <= coverage(stops, gained - lost) <= (1 if rare else 0.98)
    assert max(fights for _interval, fights in stops) < 1000


def test_without_the_correction_it_would_not():
    assert coverage(list(stopped_intervals([0.0016], Share)), 0.0016) < 0.9
    assert coverage(list(stopped_intervals([0.02, 0], paired_shares)), 0.02) < 0.9


@pytest.fixture
def every_third(monkeypatch):
    """Fights that cost nothing: the party wins every third, and with house rules every second."""

    def summary(scenario, _seed, number):
        blunt = scenario.tables.weapons["axe"].damage.bonus == -5
        return FightSummary(FOES if number % (2 if blunt else 3) else PARTY, True, 3, ("", ""))

    monkeypatch.setattr(series, "_summary", summary)


@pytest.mark.usefixtures("every_third")
def test_a_series_stops_at_the_first_look_that_is_precise_enough(pit, blunt_axe):
    usual, blunt = read_scenario(pit), read_scenario(pit, blunt_axe)
    seen = []
    result = simulate(usual, MAX_FIGHTS, jobs=1, within=0.05, progress=seen.append)
    assert (result.complete, result.fights) == (True, 390)
    assert result.wins[PARTY] == corrected(130, 390)
    assert result.margin <= 0.05 < seen[379].margin
    found = compare(usual, blunt, MAX_FIGHTS, jobs=1, within=0.05)
    assert (found.a.complete, found.b.complete, found.a.fights) == (True, True, 780)
    assert found.wins[PARTY] == paired_shares(260, 130, 780, corrected=True)


@pytest.mark.usefixtures("every_third")
def test_programs_get_their_thousand_fights_unless_they_ask(cli, pit, blunt_axe, tmp_path):
    def played(*words):
        data = json.loads(cli(*words, "--json")[1])
        return data["fights"], data["within"], data["complete"]

    assert played("simulate", pit) == played("compare", pit, blunt_axe) == (1000, None, True)
    assert played("simulate", pit, "--within", 5) == (390, 0.05, True)
    assert played("simulate", pit, "--within", 5, "--fights", 125) == (125, 0.05, True)
    assert "Fights: 1,000 ·" in cli("simulate", pit, "--csv", tmp_path / "out.csv")[1]
    assert "Fights: 500 ·" in cli("simulate", pit, "--fights", 500)[1]
    assert "Fights: 390, enough for ±5 points" in cli("simulate", pit)[1]
    assert "Fights: 780, enough for ±5 points" in cli("compare", pit, blunt_axe)[1]
    assert tischrunde.simulate(pit).fights == 1000
    assert tischrunde.simulate(pit, within=0.05).fights == 390
    assert tischrunde.compare(pit, blunt_axe, within=0.05).before.fights == 780


def test_workers_change_nothing_and_the_first_estimate_does_not_wait_for_them(pit):
    scenario, others = read_scenario(pit), set(multiprocessing.active_children())
    alone = simulate(scenario, MAX_FIGHTS, jobs=1, within=0.1)
    workers_at = []

    def progress(_so_far):
        workers_at.append(len(set(multiprocessing.active_children()) - others))

    # Half of these 130 are left to the workers, however late they come.
    assert simulate(scenario, 130, jobs=2, within=0.1, progress=progress) == alone
    assert (workers_at[0], workers_at[-1], alone.fights < 130) == (0, 2, True)


@pytest.mark.parametrize("within", [0, 0.5, float("nan")])
def test_a_senseless_precision_is_refused(pit, within):
    with pytest.raises(tischrunde.Refusal, match=r"from 0\.01 to 0\.1"):
        tischrunde.simulate(pit, within=within)
