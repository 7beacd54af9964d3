"""The ready skirmishes by night, in the hands of bots and in the lab."""

import random

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY, evolve
from tischrunde.engine.bots import Temper
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.fog import SetDarkness

pytestmark = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)


def by_night(rules, seed=1, torches=False):
    ruleset = ruleset_named(rules)
    name, events = ruleset.skirmish(ruleset.load_tables())
    for number, event in enumerate(events):
        if torches and isinstance(event, FigureAdded) and event.added.side == PARTY:
            events[number] = FigureAdded(evolve(event.added, lit="torch", lights={"torch": 60}))
    campaign = Campaign.create(None, ruleset, name, events, random.Random(seed))
    campaign.submit(campaign.seats.game_master.id, SetDarkness(campaign.world.shown, dark=True))
    return campaign


@pytest.mark.parametrize("torches", [False, True])
def test_bots_fight_to_the_end(rules, torches):
    campaign = by_night(rules, torches=torches)
    master = campaign.seats.game_master.id
    for figure in campaign.world.figures:
        campaign.bots.assign_figure(master, figure, Temper.BOLD)
    campaign.submit(master, campaign.ruleset.start_fight())
    while campaign.bots.step():
        pass
    assert campaign.world.fight is None


def test_the_lab_lifts_the_fog_and_leaves_the_dark(rules):
    campaign = by_night(rules)
    assert any(map(campaign.world.fogged, campaign.world.on_map))
    world = scenario_from(campaign.ruleset, campaign.world).world
    assert world.scene.dark
    assert not any(map(world.fogged, world.on_map))
