"""Bots under random switches, gear and secrets."""

import random

import pytest

from tests.play.settings import ALL_RULE_SETS, random_campaign
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import Morale
from tischrunde.lab.fights.fight import play_fight


@pytest.mark.parametrize("rules", ALL_RULE_SETS)
def test_bots_send_only_legal_commands_and_mostly_finish(rules):
    finished = []
    for seed in range(24):
        rng = random.Random(seed)
        campaign = random_campaign(rules, rng)
        bots = {
            side: campaign.ruleset.bot(rng.choice(list(Temper))) for side in campaign.world.sides
        }
        finished.append(play_fight(campaign.ruleset, campaign.world, bots, rng).finished)
    assert sum(finished) >= 20


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_so_do_bots_that_flee_and_surrender(rules):
    ends, finished = [], 0
    for seed in range(24):
        rng = random.Random(seed)
        campaign = random_campaign(rules, rng)
        ruleset, world = campaign.ruleset, campaign.world
        bots = {
            side: ruleset.bot_with_morale(rng.choice(list(Temper)), rng.choice(list(Morale)))
            for side in world.sides
        }
        outcome = play_fight(ruleset, world, bots, rng)
        ends += [outcome.world.figures[figure.id] for figure in world.on_map]
        finished += outcome.finished
    assert finished >= 20
    assert any(figure.at is None for figure in ends)
    assert any(figure.surrendered for figure in ends)
