"""Every command that a seat can send, with sensible and senseless values, in and between fights."""

import random
from contextlib import suppress

import pytest

from tests.play.any_command import CommandMaker
from tests.play.exploring import NEEDS, explore
from tests.play.objects import handle_an_object
from tests.play.random_play import RandomPlayer, worded
from tests.play.settings import random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.objects.handling import Direction, Handling

TRIES, ROUNDS, MOST_GAMES = 150, 25, 50
ANSWERS = dict.fromkeys(("allow-deed", "turn-down-deed", "withdraw-deed"), "propose-deed")


def clear_a_battlefield(player):
    """Chance seldom shows a scene without a map. Afterwards the game goes on where it was."""
    campaign, commands = player.campaign, player.campaign.history.codec.commands
    shown = campaign.world.shown
    with suppress(Refusal):
        campaign.submit(player.seat, commands["prepare-scene"](Name("Dorf", "Village")))
        campaign.submit(player.seat, commands["show-scene"](list(campaign.world.scenes)[-1]))
        campaign.submit(player.seat, commands["come-to-blows"]())
        campaign.submit(player.seat, commands["clear-battlefield"]())
        return bool(campaign.submit(player.seat, commands["show-scene"](shown)))
    return False


def look_after_a_scout(player):
    """Chance seldom splits the party. Afterwards all are together again."""
    campaign, commands = player.campaign, player.campaign.history.codec.commands
    shown, scouts = campaign.world.shown, tuple(f.id for f in campaign.world.party_with()[:1])
    with suppress(Refusal):
        campaign.submit(player.seat, commands["prepare-scene"](Name("Dorf", "Village")))
        village = list(campaign.world.scenes)[-1]
        campaign.submit(player.seat, commands["send-figures"](scouts, village))
        campaign.submit(player.seat, commands["move-spotlight"](village))
        return bool(campaign.submit(player.seat, commands["show-scene"](shown)))
    return False


def try_to_play(player, kind):
    """Anything but a refusal fails the test."""
    if earlier := ANSWERS.get(kind.kind):
        try_to_play(player, player.campaign.history.codec.commands[earlier])
    if kind.kind == "clear-battlefield":
        return clear_a_battlefield(player)
    if kind.kind == "move-spotlight" and look_after_a_scout(player):
        return True
    if kind.kind in NEEDS and player.rng.random() < 0.5:
        with suppress(Refusal):
            return bool(explore(player.campaign, player.rng, kind.kind))
    if issubclass(kind, Handling | Direction) and handle_an_object(player, kind):
        return True
    maker = CommandMaker(player.campaign.world, player.rng)
    for _ in range(TRIES):
        command = maker.make(kind)
        try:
            command.check(player.campaign.world)
            player.campaign.submit(player.seat, command)
        except Refusal:
            continue
        return True
    return False


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_random_play_reaches_every_command_and_none_breaks_the_game(rules):
    unplayed = None
    for seed in range(MOST_GAMES):
        rng = random.Random(seed)
        player = RandomPlayer(campaign := random_campaign(rules, rng, mechanisms=seed % 2), rng)
        kinds = [k for k in campaign.history.codec.commands.values() if k.sender != "rules"]
        unplayed = list(kinds) if unplayed is None else unplayed
        for number in range(ROUNDS):
            for kind in (*rng.sample(kinds, 3), *rng.sample(unplayed, min(4, len(unplayed)))):
                if campaign.world.figures and try_to_play(player, kind) and kind in unplayed:
                    unplayed.remove(kind)
            if campaign.asked(player.seat) or campaign.world.fight:
                player.step()
                played = [type(step.command) for step in campaign.history.head.steps]
                unplayed = [kind for kind in unplayed if kind not in played]
            elif number > ROUNDS // 3:
                try_to_play(player, campaign.history.codec.commands["start-fight"])
        assert worded(*(line for entry in campaign.chronicle(player.seat) for line in entry.lines))
        assert Campaign(campaign.store).world == campaign.world
        if not unplayed and seed >= 2:
            return
    pytest.fail(f"Never played: {[kind.kind for kind in unplayed]}")
