import json
import subprocess
import sys

import pytest

import tischrunde
from tischrunde.cli import run
from tischrunde.cli.dispatch import COMMANDS
from tischrunde.cli.output import print_table
from tischrunde.i18n import ENGLISH


@pytest.fixture(autouse=True)
def english_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")


@pytest.fixture
def answer(capsys):
    def output_of(*arguments):
        status = run(arguments)
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in arguments else out

    return output_of


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["4d6kh3-1d4+2", "--faces", "6,1,5,4,3"], "4d6kh3−1d4+2: [6, (1), 5, 4] − [3] + 2 = 14"),
        (["3W", "vs", "22", "--faces", "6,6,5"], "3d6 vs 22: [6, 6, 5] = 17 → fumble"),
        (["3W6", "x", "10", "Gold", "--faces", "1,2,3"], "3d6×10 # Gold: [1, 2, 3] × 10 = 60"),
        (["1d4-(2d6+1)/2", "--faces", "4,3,3"], "1d4−(2d6+1)/2: [4] − ([3, 3] + 1) / 2 = 1"),
        (["-1d6", "-", "1", "--faces", "4"], "−1d6−1: − [4] − 1 = −5"),
        (
            ["2d6 save", "--faces", "6,2", "--lang", "de"],
            "2W6 Rettung: [6, 2] = 1 Sechs → teilweise Rettung",
        ),
    ],
)
def test_a_roll_shows_its_arithmetic(answer, arguments, line):
    assert answer("roll", *arguments) == line + "\n"


def test_a_negative_expression_is_no_option(answer):
    plain = answer("roll", "-2d6", "+", "20", "vs 9", "--seed", "1", "--json")
    assert plain == answer("roll", "-2d6", "+", "20", "vs 9", "--seed=1", "--json")
    assert plain == {"expression": "-2d6+20 vs 9", "faces": [1, 6], "total": 13, "grade": "failure"}


def test_a_label_is_in_the_json_and_the_python_api(answer):
    told = answer("roll", "3W6<=12 Klettern", "--faces", "4,4,5", "--json")
    assert (told["expression"], told["grade"], told["label"]) == (
        "3d6 vs 12",
        "failure",
        "Klettern",
    )
    assert answer("odds", "1d6/2 # rain", "--json")["mean"] == 1.5
    thrown = tischrunde.roll("2d8*2 # fall", faces=[3, 7])
    assert (thrown.total, thrown.label) == (20, "fall")
    assert tischrunde.odds("3W6 × 10 Gold").mean == 105


def test_odds_for_scripts(answer):
    sums = answer("odds", "-1d2", "--json")
    assert (sums["distribution"], sums["mean"]) == ({"-2": 0.5, "-1": 0.5}, -1.5)
    assert answer("odds", "3W6 vs 10", "--json")["success"] == 0.5
    assert answer("odds", "2w6 Rettung", "--json")["full"] == 1 / 36


def test_odds_for_people_follow_the_locale(answer, monkeypatch):
    assert "74.1% to succeed" in answer("odds", "3d6 vs 12")
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert "74,1\u00a0%" in answer("odds", "3d6 vs 12")
    assert "Patzer" in answer("odds", "3d6 vs 12")
    assert "fumble" in answer("--lang", "en", "odds", "3d6 vs 12")


def test_a_long_distribution_fits_on_a_screen(answer):
    lines = answer("odds", "1000d6").splitlines()
    assert len(lines) <= 42
    assert lines[2].startswith("1,000 …")
    assert "… 6,000" in lines[-1]


def test_house_rules_give_four_dice_criticals(answer, tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text('rules = "kerr"\n[rulings]\nfour_dice_criticals = true\n')
    roll = ("roll", "4W6 vs 12", "--faces", "1,1,1,1", "--json")
    assert answer(*roll)["grade"] == "success"
    assert answer(*roll, "--house-rules", str(rules))["grade"] == "triple"


@pytest.mark.parametrize(
    ("arguments", "english", "german"),
    [
        (["rol"], "Try: roll", "keinen Befehl"),
        (["roll"], "EXPR is missing", "EXPR fehlt"),
        (["roll", "3x6"], "character 2", "Zeichen 2"),
        (["roll", "3d6", "--sed", "1"], "Try --seed", "keine Option --sed"),
        (["roll", "3d6", "--see", "1"], "Try --seed", "keine Option --see"),
        (["roll", "3d6", "-x"], "no option -x", "keine Option -x"),
        (["duel", "Ghoul", "Ghoul", "a", "b"], "too many arguments: a b", "a b"),
        (["builds", "--top", "0"], "at least 1", "mindestens 1"),
        (["serve", "--port", "70000"], "at most 65535", "höchstens 65535"),
        (["roll", "3d6", "--seed"], "needs a value", "braucht einen Wert"),
        (["roll", "3d6", "--seed", "x"], "whole number", "ganze Zahl"),
        (["roll", "3d6", "--json=1"], "takes no value", "keinen Wert"),
        (["roll", "3d6", "--faces", "1,x,3"], "like 6,6,5", "6,6,5"),
        (["roll", "3d6", "--lang", "fr"], "one of: de, en", "Werte: de, en"),
        (["odds", "1000d1000", "--json"], "too long", "zu lange"),
    ],
)
def test_bad_input_gets_one_message(capsys, monkeypatch, arguments, english, german):
    for locale, message in (("en_GB", english), ("de_DE", german)):
        monkeypatch.setenv("LC_ALL", locale)
        assert run(arguments) == 2
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        assert message in err


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_an_example(answer, name):
    assert name in answer("--help")
    assert "Example" in answer(name, "--help")


def test_a_table_does_not_read_markup(capsys):
    print_table(ENGLISH, [["[bold]Jörg[/oops] :smile:"]])
    assert "[bold]Jörg[/oops] :smile:" in capsys.readouterr().out


@pytest.mark.parametrize("lang", ["de", "en"])
def test_a_roll_loads_nothing_heavy(lang):
    script = (
        "import sys; from tischrunde.cli import run;"
        f"assert run(['roll', '3W6 vs 12', '--lang', '{lang}']) == 0; print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=True
    )
    loaded = set(done.stdout.decode().split())
    assert "tischrunde.dice" in loaded
    assert not loaded & {"nicegui", "fastapi", "starlette", "pydantic", "numpy", "rich", "typer"}
