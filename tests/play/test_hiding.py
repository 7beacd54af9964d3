"""Figures that vanish, appear and brawl at any moment of a fight break nobody's screen."""

import random
from contextlib import suppress

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.play.settings import ALL_RULE_SETS, random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.i18n import Refusal
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret

MOVES = 80


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", ALL_RULE_SETS)
def test_a_player_can_be_shown_everything_whoever_is_hidden_meanwhile(rules, seed):
    rng = random.Random(seed)
    master = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    seat, brawl = campaign.seating.join().id, campaign.history.codec.commands.get("brawl")
    for figure in campaign.seating.free_characters(seat):
        campaign.seating.claim(seat, figure)
    assert brawl or rules not in COMPLETE_RULE_SETS
    while campaign.world.fight is None:
        master.step()
    for _ in range(MOVES):
        one, other = rng.sample(list(campaign.world.figures), 2)
        on = rng.random() < 0.4
        brawls = [brawl(one, other)] if brawl else []
        word = rng.choice([SetHidden(one, on)] * 6 + [SetSecret(one, on), *brawls])
        with suppress(Refusal):
            campaign.submit(master.seat, word)
        view = campaign.view(seat)
        assert not any(f.hidden for f in view.figures.values() if f.side != "party")
        worded(*(asked.prompt for asked in campaign.asked(seat)))
        for figure in view.figures:
            worded(campaign.ruleset.card(view, figure))
        if campaign.world.fight is None:
            break
        master.step()
    assert worded(*(line for entry in campaign.chronicle(seat) for line in entry.lines))
