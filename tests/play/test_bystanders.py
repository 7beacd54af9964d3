"""Random fights among allies, bystanders and sleepers, while figures change sides."""

import os
import random
from contextlib import suppress

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.play.settings import random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.bots.driver import view_for
from tischrunde.engine import Aim, Attitude
from tischrunde.engine.bots import Temper
from tischrunde.i18n import Refusal
from tischrunde.tabletop.combat.awareness import SetUnaware
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.game_master.sides import ChangeSide, NameSide
from tischrunde.tabletop.map.placement import Place

FIGHTS = int(os.environ.get("TISCHRUNDE_FIGHTS", "25")) // 5
STEPS = 60


def meddling(world, rng):
    figure, attitude = rng.choice(world.on_map), rng.choice(list(Attitude))
    return rng.choice(
        [
            ChangeSide(figure.id, attitude),
            ChangeSide(figure.id, side=rng.choice(list(world.sides))),
            NameSide("Side", figure.side, attitude),
            SetUnaware(figure.id, not figure.unaware),
            Place(figure.id, rng.choice(world.board.hexes)),
        ]
    )


def aimed_at(command):
    parts = (command, getattr(command, "plan", None), getattr(command, "declaration", None))
    return {getattr(part, "target", None) for part in parts}


def check_whoever_is_due(campaign, rng):
    world, rules = campaign.world, campaign.ruleset
    neutrals = {figure.id for figure in world.on_map if world.is_neutral(figure)}
    for key in rules.to_act(world)[:2]:
        assert not world.stays_out(world.figures[key])
        move = rules.bot(rng.choice(list(Temper))).act(view_for(world, key), key)
        offered = [offer.command for offer in rules.offers(world, key, Aim())]
        assert not [command for command in (move, *offered) if aimed_at(command) & neutrals]


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
@pytest.mark.parametrize("seed", range(FIGHTS))
def test_somebody_can_always_act_and_nothing_proposed_is_aimed_at_a_neutral(rules, seed):
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    campaign.seating.set_preferences(player.seat, real_dice=True)
    for attitude in Attitude:
        campaign.submit(player.seat, AddPeople("One, Two", attitude, unaware=rng.random() < 0.5))
    campaign.submit(player.seat, campaign.ruleset.start_fight())
    for _ in range(STEPS):
        if campaign.world.fight is None:
            break
        check_whoever_is_due(campaign, rng)
        if rng.random() < 0.2:
            with suppress(Refusal):
                campaign.submit(player.seat, meddling(campaign.world, rng))
        else:
            player.step()
    assert worded(*(line for entry in campaign.chronicle(player.seat) for line in entry.lines))
    assert Campaign(campaign.store).world == campaign.world
