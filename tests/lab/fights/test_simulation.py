import csv
import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

from tischrunde.engine import FOES, PARTY
from tischrunde.i18n import ENGLISH, GERMAN
from tischrunde.lab.fights.comparison import compare
from tischrunde.lab.fights.intervals import Difference, Share, paired_means, paired_shares
from tischrunde.lab.fights.reports import conclusion, signed_difference
from tischrunde.lab.fights.scenario import scenario_from, without_wounds
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import replay, simulate
from tischrunde.rulebook.spreadsheets.grid import write_csv

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_equal_sides_come_out_even():
    result = simulate(read_scenario(EXAMPLES / "swords.toml"), 60, jobs=1)
    assert result.wins[PARTY].count + result.wins[FOES].count == 60
    assert 18 <= result.wins[PARTY].count <= 42  # Three standard deviations.


@pytest.mark.parametrize("name", ["ruins", "ambush"])
def test_workers_started_from_a_thread_give_the_same_result(name):
    scenario = read_scenario(EXAMPLES / f"{name}.toml")
    here = simulate(scenario, 3, seed=7, jobs=1)
    with ThreadPoolExecutor() as threads:
        assert threads.submit(simulate, scenario, 3, seed=7, jobs=2).result() == here


def test_replays_add_up_to_the_simulation(pit):
    scenario = read_scenario(pit)
    result = simulate(scenario, 20, seed=3, jobs=1)
    ends = [replay(scenario, 3, number).outcome for number in range(1, 21)]
    assert Counter(end.turns for end in ends) == result.turns
    for fate in result.figure_results:
        health = [end.world.figures[fate.figure.id].health for end in ends]
        assert fate.falls.count == sum(left <= 0 for left in health)
        assert fate.dies.count == sum(left < 0 for left in health)
    for side, number in result.first_wins.items():
        assert ends[number - 1].winner == side
    assert simulate(scenario, 20, seed=4, jobs=1).turns != result.turns


@pytest.mark.parametrize("in_subprocess", [False, True])
def test_a_cancelled_simulation_equals_a_shorter_one(pit, in_subprocess):
    scenario, cancel = read_scenario(pit), Event()
    part = simulate(
        scenario,
        1_000_000,
        jobs=1,
        progress=lambda _: cancel.set(),
        cancel=cancel,
        in_subprocess=in_subprocess,
    )
    assert not part.complete
    assert replace(part, wanted=part.fights) == simulate(scenario, part.fights, jobs=1)


def test_sides_that_cannot_meet_are_cut_off(pit):
    text = pit.read_text(encoding="utf-8").replace("width = 6, height = 3", 'terrain = "..#.."')
    pit.write_text(text, encoding="utf-8")
    result = simulate(read_scenario(pit), 2, jobs=1)
    assert (result.unfinished, result.first_unfinished, result.mean_turns) == (2, 1, None)


def test_intervals_match_published_values():
    wilson = Share(81, 263)  # Newcombe 1998
    assert (wilson.low, wilson.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert (Share(0, 20).low, Share(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)
    sleep = paired_means(Counter([12, 24, 13, 13, 0, 10, 18, 8, 46, 14]), 100)  # Student 1908
    assert (sleep.low, sleep.high) == pytest.approx((7.00, 24.60), abs=0.01)


def test_only_the_pairs_that_differ_tell_noise_from_effect():
    assert paired_shares(0, 0, 1000).within_noise
    assert paired_shares(260, 240, 1000).within_noise
    assert not paired_shares(20, 0, 1000).within_noise


def test_the_same_rules_differ_in_nothing(pit):
    result = compare(read_scenario(pit), read_scenario(pit), 10, jobs=1)
    assert (result.differing, result.wins[PARTY].change, result.within_noise) == (0, 0, True)


def test_a_change_in_length_is_named_though_the_wins_stay(tmp_path):
    sharp = tmp_path / "sharp.toml"
    sharp.write_text('[weapons."Sword"]\ndamage = "3W12"', encoding="utf-8")
    usual, deadly = (read_scenario(EXAMPLES / "swords.toml", file) for file in (None, sharp))
    result = compare(usual, deadly, 20, jobs=1)
    assert result.within_noise
    assert ENGLISH(conclusion(result)).endswith("Fights are shorter under B.")


@pytest.mark.parametrize("name", ["swords", "ambush"])
def test_a_finished_fight_can_be_fought_again_unhurt(name):
    first = read_scenario(EXAMPLES / f"{name}.toml")
    again = scenario_from(first.ruleset, without_wounds(replay(first, 1, 1).outcome.world))
    assert [f.health for f in again.fighters] == [f.health for f in first.fighters]
    assert simulate(again, 3, jobs=1).unfinished == 0


def test_compare_finds_a_real_change_and_names_it(cli, pit, blunt_axe):
    _, out, _ = cli("compare", pit, blunt_axe, "--fights", 40, "--json")
    data = json.loads(out)
    change = data["difference"]["=1+1"]
    assert change["change"] == (data["b"]["wins"]["=1+1"] - data["a"]["wins"]["=1+1"]) / 40
    assert change["high"] < 0
    assert not data["within_noise"]
    assert (data["a"]["house_rules"], list(data["b"]["house_rules"])) == (
        {},
        ["weapons.axe.damage"],
    )
    assert "within noise" in cli("compare", pit, blunt_axe, blunt_axe, "--fights", 3)[1]


def test_json_and_csv_name_the_bots_and_rulings(cli, pit, tmp_path):
    status, out, err = cli("simulate", pit, "--fights", 10, "--json", "--csv", tmp_path / "out.csv")
    data = json.loads(out)
    assert (status, err) == (0, "")
    assert sum(data["wins"].values()) + data["draws"] + data["unfinished"] == data["fights"] == 10
    assert data["bots"] == {"=1+1": "bold", "[bold]Süd": "bold"}
    assert data["rulings"]["rulings.four_dice_criticals"] is False
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    wins = {row["side"]: int(row["count"]) for row in rows if row["measure"] == "wins"}
    assert wins == {"'=1+1": data["wins"]["=1+1"], "[bold]Süd": data["wins"]["[bold]Süd"]}


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    row = ["=1+1", " @a", "007", "1-2", "Jörg; Söhne", -0.5, 2500, None]
    written = "'=1+1;' @a;'007;'1-2;\"Jörg; Söhne\";-0,5;2500;\r\n"
    assert write_csv([row], GERMAN) == written.encode("utf-8-sig")


def test_the_report_and_a_replay_in_german(cli, pit):
    report = cli("simulate", pit, "--fights", 5, lang="de")[1]
    assert "[bold]Süd" in report
    assert "keine Hausregeln" in report
    assert "Der Kampf ist" in cli("simulate", pit, "--replay", 2, lang="de")[1]


def test_ctrl_c_shows_what_is_there(cli, pit, ctrl_c_in_the_third_fight):
    status, out, err = cli("simulate", pit, "--json")
    assert (status, json.loads(out)["fights"]) == (130, 3)
    assert err == "Stopped after 3 of 1,000 fights.\n"


@pytest.mark.parametrize("fights", [0, 1_000_001])
def test_the_number_of_fights_is_limited(cli, pit, fights):
    refusal = "Choose from 1 to 1,000,000 fights.\n"
    assert cli("simulate", pit, "--fights", fights) == (2, "", refusal)


def test_a_bound_close_to_zero_keeps_its_sign():
    assert signed_difference(GERMAN, Difference(0, -0.2, -0.022), 1) == ["+0,0", "−0,2", "−0,02"]
