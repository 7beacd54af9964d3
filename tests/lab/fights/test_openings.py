import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from tischrunde.engine import FOES, PARTY
from tischrunde.engine.bots import Temper
from tischrunde.lab.fights import openings
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.series import play_numbered_fight
from tischrunde.lab.fights.simulation import replay
from tischrunde.rulesets.kerr.bot.tactics import KerrBot

EXAMPLES = Path(__file__).parents[3] / "examples"


def assert_same_as_watched(scenario, numbers):
    for number in numbers:
        assert play_numbered_fight(scenario, 1, number) == replay(scenario, 1, number).outcome


@pytest.fixture
def decisions(monkeypatch):
    """The turn of each decision that a KERR bot makes."""
    made, act = [], KerrBot.act

    def counted(bot, view, figure):
        made.append(view.fight.turn)
        return act(bot, view, figure)

    monkeypatch.setattr(KerrBot, "act", counted)
    return made


@pytest.mark.parametrize(("name", "fights"), [("swords", 25), ("ambush", 8), ("ruins", 2)])
def test_a_fight_ends_as_if_every_step_had_been_played(name, fights):
    scenario = read_scenario(EXAMPLES / f"{name}.toml")
    assert_same_as_watched(scenario, [*range(1, fights + 1), 1, 2])


def test_a_fight_that_is_taken_up_in_its_first_turn_does_too():
    swords = read_scenario(EXAMPLES / "swords.toml")
    begun = replay(swords, 5, 1).moments[2].world
    assert begun.fight.intents
    assert_same_as_watched(scenario_from(swords.ruleset, begun), range(1, 8))


def test_other_tempers_do_not_inherit_the_openings():
    swords = read_scenario(EXAMPLES / "swords.toml")
    play_numbered_fight(swords, 1, 1)
    others = replace(swords, tempers={PARTY: Temper.PLAIN, FOES: Temper.CAREFUL})
    assert_same_as_watched(others, [1])


def test_a_known_opening_is_not_played_again(decisions):
    swords = read_scenario(EXAMPLES / "swords.toml")
    play_numbered_fight(swords, 1, 1)
    assert decisions.count(1) >= 8
    decisions.clear()
    play_numbered_fight(swords, 1, 1)
    assert decisions
    assert 1 not in decisions


def test_openings_are_neither_kept_without_bound_nor_sent_to_other_processes(
    monkeypatch, decisions
):
    swords = read_scenario(EXAMPLES / "swords.toml")
    play_numbered_fight(swords, 1, 1)
    sent = pickle.loads(pickle.dumps(swords))
    monkeypatch.setattr(openings, "MAX_REMEMBERED_FIGURES", 0)
    for _time in range(2):
        decisions.clear()
        assert play_numbered_fight(sent, 1, 1) == play_numbered_fight(swords, 1, 1)
        assert 1 in decisions
