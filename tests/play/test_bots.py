"""Bots under random switches, gear and secrets."""

import random

import pytest

from tests.play.settings import ALL_RULE_SETS, random_campaign
from tischrunde.engine.bots import Temper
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
