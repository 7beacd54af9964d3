"""Random Alpha fights in which everyone has a standing order to interrupt."""

import random

import pytest

from tests.play.random_play import RandomPlayer
from tests.play.settings import random_campaign
from tests.play.test_random_play import fight
from tischrunde.engine import Order
from tischrunde.rulesets.alpha.rules.combat.interrupt_orders import InterruptAsked
from tischrunde.tabletop.figures.roster import GiveOrder


@pytest.mark.parametrize("seed", range(3))
def test_fights_end_although_everyone_may_interrupt(seed):
    rng = random.Random(seed)
    campaign = random_campaign("alpha", rng)
    for figure in campaign.world.figures:
        order = rng.choice([Order.ASK, Order.ASK, Order.ALWAYS])
        campaign.submit(campaign.seats.game_master.id, GiveOrder(figure, "interrupt", order))
    for _ in fight(RandomPlayer(campaign, rng)):
        deciding = campaign.world.fight.deciding if campaign.world.fight else ()
        assert campaign.history.head.open_actions or not deciding
    steps = (step for commit in campaign.history.backwards() for step in commit.steps)
    assert any(isinstance(event, InterruptAsked) for step in steps for event in step.events)
