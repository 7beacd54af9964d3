"""Seeded random fights under every rule set. TISCHRUNDE_FIGHTS sets how many."""

import os
import random
import shutil

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.play.settings import ALL_RULE_SETS, random_campaign
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Aim
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.tabletop.free_rolls import RollDice

FIGHTS = int(os.environ.get("TISCHRUNDE_FIGHTS", "25"))
LONGEST_FIGHT = 3000

pytestmark = pytest.mark.parametrize("rules", ALL_RULE_SETS)


def fight(player):
    """Yields after each command, until the fight is over."""
    while player.campaign.world.fight is None:
        player.step()
    for _ in range(LONGEST_FIGHT):
        yield
        if player.campaign.world.fight is None:
            return
        player.step()
    raise AssertionError("The fight does not end.")


def state(campaign):
    seat = campaign.seats.game_master.id
    return campaign.world, [(asked.id, asked.prompt) for asked in campaign.asked(seat)]


def offers_off_the_map(campaign):
    """Random taps alone may meet no refusal in a short fight."""
    rules, world = campaign.ruleset, campaign.world
    return [o for f in rules.to_act(world)[:1] for o in rules.offers(world, f, Aim(Hex(-9, -9)))]


def test_fights_end_and_the_folded_log_is_the_live_world(rules):
    for seed in range(FIGHTS):
        rng = random.Random(seed)
        campaign = random_campaign(rules, rng)
        player = RandomPlayer(campaign, rng)
        folded, seen = campaign.world, campaign.history.head.id
        for _ in fight(player):
            for commit_id in range(seen + 1, campaign.history.head.id + 1):
                for step in campaign.history.commit(commit_id).steps:
                    for event in step.events:
                        folded = event.apply(folded)
            seen = campaign.history.head.id
            assert folded == campaign.world, f"seed {seed}"
        assert Campaign(campaign.store).world == campaign.world, f"seed {seed}"


@pytest.mark.parametrize("seed", range(6))
def test_a_refused_offer_is_refused_and_changes_nothing(rules, seed):
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    refused = 0
    for _ in fight(player):
        before = state(campaign), campaign.history.head.id
        for offer in (*player.offers(), *offers_off_the_map(campaign)):
            if offer.refusal:
                refused += 1
                with pytest.raises(Refusal):
                    campaign.submit(player.seat, offer.command)
        assert (state(campaign), campaign.history.head.id) == before
    assert refused


@pytest.mark.parametrize("seed", range(4))
def test_undo_restores_an_earlier_state_and_redo_the_later(rules, seed):
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    states = {campaign.history.head.id: state(campaign)}
    for _ in fight(player):
        now = states[campaign.history.head.id] = state(campaign)
        if campaign.rewinder.undo_target in states and rng.random() < 0.3:
            earlier = states[campaign.rewinder.undo_target]
            campaign.undo(player.seat)
            assert state(campaign) == earlier
            campaign.redo(player.seat)
            assert state(campaign) == now


def roll_a_die(campaign):
    """Something to do once the fight is decided."""
    seat = campaign.seats.game_master.id
    campaign.submit(seat, RollDice("1d6"))


@pytest.mark.parametrize("seed", range(3))
def test_a_twin_reloaded_after_every_answer_plays_the_same(rules, seed, tmp_path):
    rng = random.Random(seed)
    live = random_campaign(rules, rng, tmp_path / "live")
    live.seating.set_preferences(live.seats.game_master.id, real_dice=True)
    shutil.copy(tmp_path / "live", tmp_path / "twin")
    twin, player = Campaign(Store(tmp_path / "twin")), RandomPlayer(live, rng)
    for _ in range(60):
        goes_on = len(live.world.sides_standing) > 1 or live.asked(player.seat)
        move = player.move() if goes_on else roll_a_die
        move(live)
        move(twin)
        twin = Campaign(twin.store)
        assert state(twin) == state(live)


@pytest.mark.parametrize("seed", range(4))
def test_all_that_a_screen_shows_can_be_worded_for_every_seat(rules, seed):
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    guest = campaign.seating.join().id
    campaign.seating.claim(guest, campaign.seating.free_characters(guest)[0])
    shown = []
    for _ in fight(player):
        shown += worded(*player.offers())
        for seat in (player.seat, guest):
            view = campaign.view(seat)
            shown += worded(*(campaign.ruleset.card(view, figure) for figure in view.figures))
            shown += worded(*(asked.prompt for asked in campaign.asked(seat)))
    for seat in (player.seat, guest):
        shown += worded(*(line for entry in campaign.chronicle(seat) for line in entry.lines))
    assert shown
    assert not [text for text in shown if "{" in text or "None" in text]
