"""Whatever is played in one scene of a split party leaves the other as it was."""

import os
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.play.any_command import CommandMaker
from tests.play.random_play import RandomPlayer
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.split_party import Split
from tischrunde.i18n import Refusal
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.map.sending import SendFigures

SEEDS = range(int(os.environ.get("TISCHRUNDE_SPLITS", "1")))
TRIES = 25


@pytest.fixture(params=[(rules, seed) for rules in COMPLETE_RULE_SETS for seed in SEEDS], ids=str)
def game(request):
    """The hero and the third stay with most enemies. The others are hurt, and in the cellar."""
    table, rng = Split(request.param[0]), random.Random(request.param[1])
    going = (*(key for key in table.party if key not in (table.hero, table.third)), table.foes[0])
    for figure in (*going, table.hero):
        table.do(SetHealth(figure, table[figure].health - 1))
    return table.do(SendFigures(going, table.cellar)), rng


def all_of(table, seat):
    campaign = table.campaign
    return table.view(seat), table.log(seat), campaign.asked(seat), campaign.waiting_for(seat)


def play_each_own_command(table, rng, scene):
    """The game master tries every command of a player, for the figures in the scene."""
    kinds = [k for k in table.campaign.history.codec.commands.values() if k.sender == "player"]
    played = set()
    for kind in rng.sample(kinds, len(kinds)):
        for _ in range(TRIES):
            command = replace(CommandMaker(table.world, rng).make(kind), overrule=False)
            actor = table.world.figures.get(command.actor)
            if actor and actor.scene == scene:
                with suppress(Refusal):
                    table.do(command)
                    played.add(kind.kind)
                    break
        while (asked := table.campaign.asked(table.master)) and not table.world.fight:
            table.campaign.cancel(table.master, asked[0].action)
    return played


@pytest.mark.parametrize("fighting", [False, True])
def test_nothing_done_elsewhere_reaches_the_spotlight(game, fighting):
    table, rng = game
    if fighting:
        table.start_fight()
    before = all_of(table, table.stays), all_of(table, table.television), table.world.fight
    assert len(play_each_own_command(table, rng, table.cellar)) > 3
    assert before == (
        all_of(table, table.stays),
        all_of(table, table.television),
        table.world.fight,
    )


def test_nothing_done_in_the_spotlight_reaches_the_others(game):
    table, rng = game
    before = all_of(table, table.away)
    assert len(play_each_own_command(table, rng, table.field)) > 3
    assert all_of(table, table.away) == before
    player = RandomPlayer(table.start_fight().campaign, rng)
    for _ in range(60):
        if table.world.fight:
            player.step()
            assert all_of(table, table.away) == before
