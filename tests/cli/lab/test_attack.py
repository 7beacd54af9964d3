import json

import icepool
import pytest

from tests.rulesets.kerr.arena import fighter, tables_with
from tests.rulesets.kerr.lab.test_attack_odds import independent
from tischrunde.cli import run
from tischrunde.rulesets.kerr.rules.character.character_file import write_character


@pytest.fixture
def attack(tmp_path, capsys):
    """Ylva with a spear against Gropp, who has ST 9, leather and a large shield."""

    def output_of(*options, st=11):
        tables = tables_with()
        figures = {
            "Ylva": {"st": st, "weapon": "spear", "skills": ("polearm",)},
            "Gropp": {"st": 9, "armour": "leather", "shield": "large_shield", "skills": ()},
        }
        for name, values in figures.items():
            text = write_character(fighter(tables, name, species="human", **values), tables)
            (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        files = [str(tmp_path / f"{name}.toml") for name in figures]
        return run(["attack", *files, "--lang", "en", *options]), *capsys.readouterr()

    return output_of


@pytest.mark.parametrize(
    ("options", "dice", "doubling", "protection"),
    [
        ([], 3, 1, 4),
        (["--from-behind"], 3, 1, 2),
        (["--dodging"], 4, 1, 4),
        (["--charge"], 3, 2, 4),
        (["--charge", "--dodging", "--from-behind"], 4, 2, 2),
    ],
)
def test_the_odds_agree_with_an_independent_calculation(
    attack, options, dice, doubling, protection
):
    status, out, _err = attack("--json", *options)
    odds, expected = json.loads(out), independent(dice, 12, icepool.d8, doubling, protection)
    assert status == 0
    assert {int(points): p for points, p in odds["loss"].items()} == pytest.approx(expected)
    assert odds["hit"] == pytest.approx((dice @ icepool.d6).probability("<=", 12))
    assert odds["down"] == pytest.approx(sum(p for points, p in expected.items() if points >= 9))


def test_the_text_names_both_and_shows_the_check(attack):
    status, out, _err = attack()
    assert (status, out.splitlines()[0]) == (0, "Ylva attacks Gropp")
    assert "3d6 vs 12" in out


def test_house_rules_change_the_odds(attack, tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text('rules = "kerr"\n[rulings]\nbelow_min_st = "dx_penalty"\n', encoding="utf-8")
    _status, out, _err = attack("--json", "--house-rules", str(rules), st=9)
    assert json.loads(out)["hit"] == 0.5


@pytest.mark.parametrize(
    ("options", "st", "reason"),
    [([], 10, "needs ST 11"), (["--distance", "3"], 11, "leave out --distance")],
)
def test_a_forbidden_attack_is_refused_with_its_reason(attack, options, st, reason):
    status, out, err = attack(*options, st=st)
    assert (status, out) == (2, "")
    assert reason in err


def test_a_creature_from_the_house_rules_fights_on_either_side(tmp_path, capsys):
    rules = tmp_path / "house.toml"
    rules.write_text(
        'rules = "kerr"\n[creatures.Ratte]\nst = 2\ndx = 10\niq = 2\nma = 8\n'
        'attack = "Biss"\ndamage = "1W4"\n',
        encoding="utf-8",
    )
    assert run(["attack", "Ratte", "ratte", "--json", "--house-rules", str(rules)]) == 0
    loss = {int(points): p for points, p in json.loads(capsys.readouterr().out)["loss"].items()}
    assert loss == pytest.approx(independent(3, 10, icepool.d4, 1, 0))


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("Guhl", "Did you mean “Ghul”?"),
        ("Ghul.TOML", "There is no file Ghul.TOML"),
        ("Gargoyle", "Gargoyle is empty"),
    ],
)
def test_files_and_creatures_are_told_apart(tmp_path, monkeypatch, capsys, word, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Gargoyle").touch()
    (tmp_path / "orc").write_text(
        'rules = "kerr"\nname = "Orc"\nspecies = "Ork"\nst = 14\ndx = 11\niq = 7', encoding="utf-8"
    )
    assert run(["attack", "orc", word, "--lang", "en"]) == 2
    assert message in capsys.readouterr().err
