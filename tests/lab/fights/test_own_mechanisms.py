"""Scenario files and comparisons under traits and manoeuvres."""

import json
from pathlib import Path

import pytest

from tischrunde.cli import run

pytestmark = pytest.mark.parametrize("rules", ["kerr", "alpha"])
STRONG = '[traits.Strong]\nwhen = "attacking"\neffects = [{ kind = "damage_bonus", dice = "30" }]\n'


@pytest.fixture
def played(rules, tmp_path, capsys):
    """Runs a command on a fight of two figures, under these house rules."""

    def play(command, house, first="Wolf"):
        file, scenario = tmp_path / "house.toml", tmp_path / "fight.toml"
        file.write_text(f'rules = "{rules}"\n{house}')
        sides = f'[[sides]]\nfigures = ["{first}"]\n[[sides]]\nfigures = ["Bandit"]'
        scenario.write_text(f'rules = "{rules}"\n{sides}')
        given = [str(file)] if command == "compare" else ["--house-rules", str(file)]
        how = ["--fights", "12", "--jobs", "1", "--json"]
        assert run([command, str(scenario), *given, *how]) == 0
        return json.loads(capsys.readouterr().out)

    return play


@pytest.mark.parametrize(
    "house",
    [
        STRONG + "everyone = true",
        STRONG + '[creatures.Wolf]\ntraits = ["Strong"]\n[creatures.Bandit]\ntraits = ["Strong"]',
        '[manoeuvres.Crush]\nsuccess = [{ kind = "damage", dice = "30" }]',
    ],
    ids=["for everyone", "on creatures", "a manoeuvre"],
)
def test_a_new_mechanism_counts_on_its_own_side_of_a_comparison(played, house):
    result = played("compare", house)
    assert result["a"]["turns"] == played("simulate", "")["turns"]
    assert result["b"]["turns"] == played("simulate", house)["turns"]
    assert result["turns"]["change"] < 0


def test_a_character_files_own_traits_count(played, rules, tmp_path):
    name = {"kerr": "swordsman", "alpha": "hilde"}[rules]
    hero, results = (Path(__file__).parents[3] / "examples" / f"{name}.toml").read_text("utf-8"), []
    for traits in ("", 'traits = ["Strong"]'):
        (tmp_path / "hero.toml").write_text(f"{traits}\n{hero}", "utf-8")
        results.append(played("simulate", STRONG, "hero.toml"))
    plain, strong = results
    assert strong["wins"]["Side 1"] >= plain["wins"]["Side 1"]
    assert strong["mean_turns"] < plain["mean_turns"]
