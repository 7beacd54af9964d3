import json
from pathlib import Path

import pytest

from tischrunde.cli import run

MILL = Path(__file__).parents[3] / "examples" / "mill.toml"
BEETLES = {f"Meal beetle {number}" for number in (1, 2, 3)}


@pytest.fixture
def mill(capsys):
    def mill(*options, file=MILL, status=0):
        assert run(["adventure", str(file), "--lang", "en", *options]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else out or err

    return mill


def fighters(result):
    return {figure["name"] for figure in result["figures"]}


def test_it_draws_the_maps(mill):
    assert "  3 # . @ . . . # # # # # . m . m . # #" in mill().splitlines()


def test_it_lists_what_the_file_holds(mill):
    result = mill("--json")
    assert result["scenes"]["yard"]["figures"] == ["Odila", "Jasper"]
    assert (result["characters"], result["house_rules"]) == (["Ylva"], ["creatures.meal_beetle"])


def test_a_fight_takes_in_those_who_see_the_party(mill):
    few = ("--fights", "2", "--jobs", "1")
    result = mill("--fight", "cellar", "--at", "12,4", *few, "--json")
    assert fighters(result) == {"Ylva", "The old miller", *BEETLES}
    assert "No enemy sees" in mill("--fight", "cellar", "--at", "3,3", *few, status=2)
    assert "Walls keep the sides apart" in mill("--fight", "cellar", *few, status=2)
    assert "Did you mean “cellar”?" in mill("--fight", "celar", status=2)


def test_a_scene_without_a_map_is_fought_on_open_ground(mill, tmp_path):
    text = MILL.read_text(encoding="utf-8").replace('role = "pedlar"', 'side = "hostile"')
    (file := tmp_path / "mill.toml").write_text(text, encoding="utf-8")
    result = mill("--fight", "yard", "--fights", "2", "--jobs", "1", "--json", file=file)
    assert fighters(result) == {"Ylva", "Jasper"}


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('at = "5,9"', 'at = "6,9"', "The cellar, 6,9, Chest: It is in the rock"),
        ('"3,6", side = "south"', '"5,6", side = "south"', "Door: It is in the rock, or leads"),
        ('"3,7 3,7"', '"3,6 3,6"', "5,9, Chest: No way leads there"),
        ('key = "Cellar key"', 'key = "Celar key"', "No thing is called “Celar key”"),
    ],
)
def test_it_warns_of_slips_that_would_show_only_in_play(mill, tmp_path, old, new, warning):
    assert mill("--json")["warnings"] == []
    text = MILL.read_text(encoding="utf-8").replace(old, new)
    (file := tmp_path / "mill.toml").write_text(text, encoding="utf-8")
    assert warning in mill(file=file) and "in order" not in mill(file=file)
    assert any(warning in line for line in mill("--json", file=file)["warnings"])
