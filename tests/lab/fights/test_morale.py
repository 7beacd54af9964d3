"""Morale in scenarios and their results."""

import csv
import json

import pytest

from tischrunde.engine import FOES, PARTY
from tischrunde.engine.morale import Morale
from tischrunde.i18n import ENGLISH
from tischrunde.lab.fights.reports import describe_bots
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate
from tischrunde.lab.sweeps.finding import variable_named


def add(path, line):
    """Adds a line to the last side."""
    path.write_text(f"{path.read_text(encoding='utf-8')}{line}\n", encoding="utf-8")
    return path


@pytest.fixture
def timid(pit):
    return add(pit, 'morale = "low"')


@pytest.mark.parametrize("line", ['morale = "low"', 'Moral = "Niedrig"'])
def test_a_scenario_names_a_sides_morale_in_either_language(pit, line):
    assert read_scenario(pit).morale == {}
    assert read_scenario(add(pit, line)).morale == {FOES: Morale.LOW}


def test_an_unknown_morale_is_refused_with_the_choices(pit, cli):
    status, _out, error = cli("simulate", add(pit, 'morale = "splendid"'))
    assert status
    assert all(word in error for word in ("splendid", "off", "medium"))


def test_one_who_gives_up_has_not_fallen(timid):
    result = simulate(read_scenario(timid), 60, jobs=1)
    steady, shaky = result.figure_results
    assert steady.gives_up.count == 0 < shaky.gives_up.count
    assert shaky.gives_up.count + shaky.falls.count == result.wins[PARTY].count


def test_results_name_the_morale_and_who_gave_up(timid, cli, tmp_path):
    _status, out, _error = cli("simulate", timid, "--fights", 20)
    assert "Süd: bold, morale low" in out
    assert "Gives up" in out
    table = tmp_path / "result.csv"
    data = json.loads(cli("simulate", timid, "--fights", 20, "--json", "--csv", table)[1])
    assert data["morale"] == {"[bold]Süd": "low"}
    rows = {r["measure"]: r for r in csv.DictReader(table.read_text("utf-8-sig").splitlines())}
    assert float(rows["gives_up"]["value"]) == data["figures"][1]["gives_up"] > 0
    assert rows["morale"]["value"] == "low"


def test_without_morale_nobody_gives_up(pit, cli):
    out = cli("simulate", pit, "--fights", 20)[1]
    assert "Falls" in out
    assert "Gives up" not in out


def test_the_fearless_and_their_copies_in_a_sweep_fight_to_the_end(timid):
    scenario = read_scenario(timid)
    shaky = scenario.fighters[1]
    scenario = scenario.with_morale(scenario.morale, [shaky.id, "somebody elsewhere"])
    assert ENGLISH(describe_bots(scenario)).endswith(f"fearless: {shaky.name.en}")
    two = variable_named(scenario, f"{shaky.name.en}.count").scenario_at(2)
    assert [f.gives_up.count for f in simulate(two, 20, jobs=1).figure_results] == [0, 0, 0]


def test_other_rules_keep_the_morale(timid, blunt_axe):
    blunt = read_scenario(timid, blunt_axe).tables
    assert read_scenario(timid).under(blunt).morale == {FOES: Morale.LOW}
