"""Morale in scenarios and their results."""

import csv
import json

import pytest

from tests.lab.conftest import EXAMPLES
from tischrunde.engine import FOES, PARTY
from tischrunde.engine.bots.morale import Morale
from tischrunde.i18n import ENGLISH
from tischrunde.lab.fights.reports import describe_bots
from tischrunde.lab.fights.scenario import scenario_from, without_wounds
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import replay, simulate
from tischrunde.lab.sweeps.finding import variable_named
from tischrunde.tabletop.combat.leaving import Fled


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


def test_a_scenario_names_its_fearless(timid, cli):
    status, _out, error = cli("simulate", add(timid, 'fearless = ["gropp.toml"]'))
    assert status
    assert "alrik.toml" in error
    timid.write_text(timid.read_text("utf-8").replace('less = ["gropp', 'less = ["Alrik'), "utf-8")
    scenario = read_scenario(timid)
    assert scenario.fearless == (scenario.fighters[1].id,)


def test_one_fearless_figure_does_not_make_its_groups_newcomers_fearless():
    swords = read_scenario(EXAMPLES / "swords.toml")
    first = next(figure.id for figure in swords.fighters if figure.side == FOES)
    scenario = swords.with_morale({FOES: Morale.LOW}, [first])
    assert variable_named(scenario, "East.Wache.count").scenario_at(6).fearless == (first,)


@pytest.mark.parametrize("name", ["swords", "ambush"])
def test_a_fight_that_is_tried_again_has_those_who_fled(name):
    scenario = read_scenario(EXAMPLES / f"{name}.toml")
    long_gone, *fighters = reversed(scenario.fighters)
    world = Fled(long_gone.id).apply(scenario.world)
    world = replay(scenario_from(scenario.ruleset, world), 1, 1).outcome.world
    for figure in (fighters[0], fighters[-1]):
        world = Fled(figure.id).apply(world)
    again = scenario_from(scenario.ruleset, without_wounds(world))
    assert {figure.id for figure in again.fighters} == {figure.id for figure in fighters}
