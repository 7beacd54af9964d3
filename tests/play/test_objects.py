"""Random handling of doors, chests and lamps, in and between fights."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.play.objects import furnishing, offers_for_object
from tests.play.random_play import RandomPlayer, worded
from tests.play.settings import random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.i18n import Refusal
from tischrunde.tabletop.objects.validation import check_scene


def furnish(campaign, seat, figure, rng):
    for command in furnishing(figure, rng):
        with suppress(Refusal):
            campaign.submit(seat, command)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_what_a_player_is_offered_for_an_object_is_accepted_and_can_be_undone(rules):
    played = Counter()
    for seed in range(6):
        rng = random.Random(seed)
        master = RandomPlayer(campaign := random_campaign(rules, rng), rng)
        player = campaign.seating.join().id
        campaign.seating.claim(player, hero := campaign.seating.free_characters(master.seat)[0])
        for number in range(60):
            if campaign.asked(master.seat) or (campaign.world.fight and number % 3):
                master.step()
                continue
            if number > 40 and not campaign.ruleset.start_fight().refusal(campaign.world):
                campaign.submit(master.seat, campaign.ruleset.start_fight())
            if (figure := campaign.world.figures.get(hero)) is None or figure.at is None:
                break
            if number % 4 == 0:
                furnish(campaign, master.seat, figure, rng)
            keys = list(campaign.view(player).scene.objects)[-3:]
            offers = [o for key in keys for o in offers_for_object(campaign, player, hero, key)]
            if not offers:
                continue
            assert worded(*offers)
            before, command = campaign.world, rng.choice(offers).command
            campaign.submit(player, command)
            played[command.kind, bool(before.fight)] += 1
            check_scene(campaign.world, campaign.world.scene)
            if rng.random() < 0.2:
                campaign.rewinder.undo(master.seat)
                assert campaign.world == before
        assert worded(*(line for entry in campaign.chronicle(player) for line in entry.lines))
        assert Campaign(campaign.store).world == campaign.world
    assert {"open", "shut", "break-open", "take-out", "put-in"} <= {kind for kind, _ in played}
    assert any(fighting for _kind, fighting in played)
