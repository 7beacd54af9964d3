from pathlib import Path

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.board import Board
from tischrunde.engine import FOES, PARTY, evolve
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.lab.fights.scenario import SideSetup, scenario_from, scenario_of
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import replay, simulate
from tischrunde.registry import ruleset_named

EXAMPLES = Path(__file__).parents[3] / "examples"
GHOULS = '[[sides]]\nname = "Gruft"\nfigures = ["Ghul", "Ghul"]\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "fight.toml"
        path.write_text(f'rules = "kerr"\n{text}', encoding="utf-8")
        return read_scenario(path)

    return read


def test_a_side_in_a_file_can_be_allied_or_neutral(read):
    more = '[[sides]]\nfigures = ["Ghul"]\n'
    scenario = read(f'{GHOULS}{more}{more}Haltung = "verbündet"\n{more}attitude = "neutral"')
    world = scenario.world
    assert [world.attitude(side) for side in world.sides] == [
        "allied",
        "hostile",
        "allied",
        "neutral",
    ]
    assert list(scenario.tempers) == [PARTY, FOES, "third"]
    with pytest.raises(Refusal, match="two sides"):
        read(f'{GHOULS}{more}attitude = "allied"')
    with pytest.raises(Refusal, match="neutral"):
        read(f'{GHOULS}{more}attitude = "netral"')


def skirmish(rules):
    ruleset = ruleset_named(rules)
    tables = ruleset.load_tables()
    world = ruleset.world_type(tables=tables)
    for event in ruleset.skirmish(tables)[1]:
        world = event.apply(world)
    return ruleset, world


@pytest.mark.parametrize("size", [(20, 15), (20, 14), (7, 3), (9, 2), (12, 1)])
@pytest.mark.parametrize("count", [1, 4, 5])
def test_lined_up_sides_match_under_a_half_turn(size, count):
    kerr = ruleset_named("kerr")
    tables = kerr.load_tables()
    troops = [SideSetup(Name(n, n), [kerr.creature(tables, "Ghul")] * count) for n in "AB"]
    figures = scenario_of(kerr, tables, troops, Board.blank(*size)).fighters
    corner = Hex.at(size[0] - 1, size[1] - 1)
    for west, east in zip(figures[:count], figures[count:], strict=True):
        assert (west.at.q + east.at.q, west.at.r + east.at.r) == corner
        assert (west.facing, east.facing) == (0, 3)
    assert figures[0].at.column == 0
    assert len({figure.name for figure in figures}) == 2 * count


def test_a_german_file_with_terrain_positions_and_a_temper(read):
    scenario = read(
        'Ambiente = "woods"\n[Karte]\n"Gelände" = """\n. # . .\n . . . .\n"""\n'
        '[[Seiten]]\nFiguren = ["Wolf"]\nTemperament = "Vorsichtig"\nPositionen = [[3, 2]]\n'
        '[[Seiten]]\nFiguren = ["Ghul"]\nPositionen = [[1, 2]]\n'
    )
    assert scenario.world.board.rows == (".#..", "....")
    assert scenario.world.scene.ambience == "woods"
    assert scenario.tempers == {PARTY: Temper.CAREFUL, FOES: Temper.BOLD}
    assert [(f.at, f.facing) for f in scenario.fighters] == [(Hex.at(2, 1), 3), (Hex.at(0, 1), 0)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[[sides]]\nname = "Leer"\nfigures = []\n', "“Leer” has no figures"),
        ("", "needs 2 to 4 sides"),
        (GHOULS, "Two sides are called “Gruft”"),
        ('map = {width = 2, height = 1}\n[[sides]]\nfigures = ["Wolf"]\n', "3 figures do not fit"),
        ('map = {width = 0}\n[[sides]]\nfigures = ["Wolf"]\n', "cannot be 0 × 15"),
        ('[[sides]]\nfigures = ["Wolff"]\n', "Did you mean “Wolf”"),
        ('[[sides]]\nfigures = ["nobody.toml"]\n', "There is no file"),
        ('[[sides]]\nfigures = ["Wolf"]\ntemper = "carful"\n', "Did you mean “careful”"),
        ('[[sides]]\nfigures = ["Wolf"]\npositions = [[21, 1]]\n', "Column 21, row 1"),
        ('[[sides]]\nfigures = ["Wolf"]\npositions = [3, 1]\n', "[column, row]"),
        ('[[sides]]\nfigures = ["Wolf"]\npositions = [[1, 1], [2, 2]]\n', "1, not 2"),
    ],
)
def test_bad_scenarios_are_refused(read, text, message):
    with pytest.raises(Refusal) as refused:
        read(text + GHOULS)
    assert message in str(refused.value)
    assert "fight.toml" in str(refused.value)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_prepared_scene_gets_the_party_at_its_entrance_and_its_hidden_foes(rules):
    ruleset, world = skirmish(rules)
    foe = next(f for f in world.on_map if f.side == FOES)
    cave = evolve(world.scene, id="cave", board=Board.blank(9, 9), entrance=Hex.at(2, 2))
    lurking = evolve(foe, scene="cave", at=Hex.at(7, 7), hidden=True)
    scenario = scenario_from(ruleset, world.with_scene(cave).with_figure(lurking), "cave")
    party = [f for f in scenario.fighters if f.side == PARTY]
    assert len(party) == len(scenario.fighters) - 1 >= 3
    assert all(distance(f.at, cave.entrance) <= 1 for f in party)
    assert simulate(scenario, 2, jobs=1).unfinished == 0


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_running_fight_is_taken_up_where_it_stands(rules):
    ruleset, world = skirmish(rules)
    moments = replay(scenario_from(ruleset, world), 1, 1).moments
    running = next(m.world for m in moments if m.world.fight.turn == 3)
    result = simulate(scenario_from(ruleset, running), 3, jobs=1)
    assert result.fights == 3
    assert min(result.turns) >= 3


def test_a_scene_without_foes_is_refused():
    ruleset, world = skirmish("kerr")
    empty = world.with_scene(evolve(world.scene, id="empty"))
    with pytest.raises(Refusal, match="two sides"):
        scenario_from(ruleset, empty, "empty")


@pytest.mark.parametrize("name", ["swords", "ruins", "ambush"])
def test_the_example_characters_are_legal(name):
    scenario = read_scenario(EXAMPLES / f"{name}.toml")
    for figure in (f for f in scenario.fighters if not f.creature):
        assert scenario.ruleset.sheet_data(scenario.world.tables, figure, ENGLISH)["warnings"] == []
