import pytest

from tests.tabletop.map_files.drawn import (
    EAST,
    HALL,
    connected,
    one_page_dungeon,
    two_rooms,
    universal_vtt,
)
from tischrunde.i18n import Refusal
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import simulate
from tischrunde.tabletop.map_files.reading import read_map

FOES = {"kerr": "Ghul", "alpha": "Goblin"}


def scenario_with(tmp_path, data, keys='file = "maps\\\\crypt.json"', rules="kerr"):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "crypt.json").write_bytes(data)
    path = tmp_path / "fight.toml"
    sides = 2 * f'[[sides]]\nfigures = ["{FOES[rules]}", "{FOES[rules]}"]\n'
    path.write_text(f'rules = "{rules}"\nmap = {{ {keys} }}\n{sides}', encoding="utf-8")
    return read_scenario(path)


@pytest.mark.parametrize("data", [two_rooms(6), universal_vtt([HALL])], ids=["secret", "walled"])
def test_the_sides_line_up_where_they_can_reach_each_other(tmp_path, data):
    scenario, dungeon = scenario_with(tmp_path, data), read_map(data).dungeon
    assert scenario.world.board.walls == dungeon.board.walls
    assert all(connected(dungeon.board, dungeon.entrance, f.at) for f in scenario.fighters)
    assert simulate(scenario, 3, jobs=1).unfinished == 0


@pytest.mark.parametrize("rules", FOES)
@pytest.mark.parametrize("length", [10, 150])
def test_the_sides_meet_through_shut_doors_however_long_the_dungeon_is(tmp_path, rules, length):
    doors = [(5, 0, EAST, 1), (7, 0, EAST, 4)]
    data = one_page_dungeon([(0, -1, 5, 3), (6, 0, 1, 1), (8, -1, length, 3)], doors)
    assert simulate(scenario_with(tmp_path, data, rules=rules), 2, jobs=1).unfinished == 0


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('Datei = "crypt.json"', "There is no file"),
        ('file = "fight.toml"', "no map file"),
        ('file = "maps/crypt.json", width = 9', "without a size"),
    ],
)
def test_a_wrong_map_is_refused(tmp_path, keys, cause):
    with pytest.raises(Refusal, match=cause):
        scenario_with(tmp_path, two_rooms(), keys)
