"""Whole sweeps, also from the command line and from Python."""

import csv
import io
import json

import pytest

import tischrunde
from tischrunde.lab.fights import series
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate
from tischrunde.lab.fights.stopping import Goal
from tischrunde.lab.sweeps.finding import variable_named
from tischrunde.lab.sweeps.sweep import sweep

AXE = "weapons.axe.damage"


def test_each_value_stops_by_itself_and_equals_its_own_simulation(pit):
    variable = variable_named(read_scenario(pit), "Alrik.st")
    result = sweep(variable, (1, 14), Goal(130, 0.06), seed=5, jobs=2)
    assert result.complete
    assert [point.fights for point in result.points.values()] == [100, 130]
    for value, point in result.points.items():
        assert point == simulate(variable.scenario_at(value), 130, 5, jobs=1, within=0.06)


def test_the_even_point_in_json_csv_and_python(cli, pit, tmp_path):
    words = "sweep", pit, AXE, -8, 8, "--step", 8, "--fights", 30
    status, out, err = cli(*words, "--json", "--csv", tmp_path / "out.csv")
    data = json.loads(out)
    assert (status, err, data["verdict"], data["side"]) == (0, "", "once", "=1+1")
    assert [point["value"] for point in data["points"]] == [-8, 0, 8]
    (even,) = data["even"]
    assert -8 <= even["low"] < even["value"] < even["high"] <= 8
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    curve = [
        (row["at"], row["side"], int(row["count"])) for row in rows if row["measure"] == "curve"
    ]
    assert curve == [(str(p["value"]), "'=1+1", p["wins"]["=1+1"]) for p in data["points"]]
    found = tischrunde.sweep(pit, AXE, -8, 8, step=8, fights=30)
    assert found.even == (tischrunde.Estimate(**even),)
    assert [chance.value for chance in found.chances] == [p["chance"] for p in data["points"]]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ((AXE, -8, 8, "--step", 16), "Even at a bonus of about"),
        (("Alrik.count", 4, 5), "“=1+1” wins less than half of the fights at every value."),
        (("Gropp der Grobe.count", 4, 5), "Never even in this range"),
        (("weapons.axe.price", 1, 2), "This number changed nothing"),
    ],
)
def test_the_finding_is_told(cli, pit, words, told):
    assert told in " ".join(cli("sweep", pit, *words, "--fights", 12)[1].split())


def test_few_fights_and_fights_without_a_winner_are_owned_up_to(cli, pit):
    assert (
        "Kein klarer Kipppunkt"
        in cli("sweep", pit, "Gropp der Grobe.st", "--fights", 2, lang="de")[1]
    )
    text = pit.read_text(encoding="utf-8").replace("width = 6, height = 3", 'terrain = "..#.."')
    pit.write_text(text, encoding="utf-8")
    told = cli("sweep", pit, "Gropp der Grobe.count", 1, 2, "--fights", 1)[1]
    assert "no winner in 100%" in told


def test_only_a_value_whose_interval_holds_one_half_may_be_even(cli, pit):
    def told(*words):
        return " ".join(cli("sweep", pit, "Gropp der Grobe.count", *words)[1].split())

    one_sided = told(4, 5, "--fights", 5)
    assert "leaves open: 4 · 5. More fights may settle that." in one_sided
    assert "may be even" not in one_sided
    assert "may be even at: 4 · 5. More fights or a wider range" in told(4, 5, "--fights", 2)


def test_without_a_number_it_lists_them(cli, pit):
    numbers = {n["number"]: n for n in json.loads(cli("sweep", pit, "--json")[1])["numbers"]}
    assert {"Gropp der Grobe.count", "Alrik.dx", AXE, "rulings.charge_run"} <= set(numbers)
    assert numbers["Gropp der Grobe.count"]["present"] == 1
    assert AXE in cli("sweep", pit)[1]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (("weapons.axe.damge", 1, 2), f"Try one such as {AXE}."),
        (("Grop der Grobe.count", 1, 2), "Try one such as Gropp der Grobe.count."),
        (("weapons.axe.name", 1, 2), "has no number"),
        ((AXE, 1), "TO is missing"),
        ((AXE, 3, 1), "end above its start"),
        ((AXE, "one", 2), "is not a number"),
        ((AXE, 1, 2.5), "whole numbers only"),
        ((AXE, 1, 3, "--step", 0), "step above 0"),
        ((AXE, 1, 3, "--step", 3), "up to 2"),
        ((AXE, 1, 41), "at most 40 values"),
        ((AXE, 0, 79, "--step", 2), "at most 40 values"),
        (("weapons.axe.price", 0, 10**9, "--step", "0." + 27 * "0" + "1"), "at most 40 values"),
        (("Gropp der Grobe.count", 0, 3), "goes from 1 to 199"),
        (("Gropp der Grobe.st", 1, 10**25), "goes from 1 to 999"),
        ((AXE, 1, 40, "--fights", 25_001), "choose up to 25,000"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_fight(cli, pit, monkeypatch, words, told):
    monkeypatch.delattr(series, "play_numbered_fight")
    status, out, err = cli("sweep", pit, *words)
    assert (status, out) == (2, "")
    assert told in err


def test_ctrl_c_leaves_a_whole_curve(cli, pit, ctrl_c_in_the_third_fight):
    status, out, err = cli("sweep", pit, AXE, 1, 3, "--json")
    assert (status, [point["fights"] for point in json.loads(out)["points"]]) == (130, [3, 2, 2])
    assert err.startswith("Stopped after 7 fights")
