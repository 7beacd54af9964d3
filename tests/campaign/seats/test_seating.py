import random

import pytest

from tests.play.random_play import RandomPlayer
from tests.play.settings import random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.tabletop.figures.absence import ComeBack
from tischrunde.tabletop.free_rolls import RollDice


def test_a_withdrawn_link_opens_nothing_and_frees_its_figures(table):
    token = table.campaign.seats[table.player].token
    table.campaign.seating.withdraw(table.master, table.player)
    with pytest.raises(Refusal, match="not valid"):
        table.campaign.view(table.player)
    table.restart()
    assert table.library.seat(token) is None
    assert table.alrik in table.campaign.seating.free_characters(table.master)
    with pytest.raises(Refusal, match="own seat"):
        table.campaign.seating.withdraw(table.master, table.master)


def test_a_renewed_invitation_ends_the_old_one_and_keeps_the_seats(table):
    old = table.campaign.seating.invitation
    table.campaign.seating.renew_invitation(table.master)
    new = table.campaign.seating.invitation
    table.restart()
    assert table.library.invited_to(old) is None
    assert table.library.invited_to(new) is table.campaign
    assert table.campaign.seats[table.player].figures == (table.alrik,)


def test_only_the_game_master_looks_after_the_seats(table):
    campaign, player = table.campaign, table.player
    for attempt in (
        lambda: campaign.seating.withdraw(player, player),
        lambda: campaign.seating.renew_invitation(player),
        lambda: campaign.seating.screen(player),
        lambda: campaign.seating.sit_out(player, table.alrik),
    ):
        with pytest.raises(Refusal, match="Only the game master"):
            attempt()


def test_the_screen_sends_nothing_and_holds_no_figure(table):
    campaign = table.campaign
    screen = campaign.seating.screen(table.master).id
    assert campaign.seating.screen(table.master).id == screen
    for attempt in (
        lambda: campaign.submit(screen, RollDice("1d6", None)),
        lambda: campaign.seating.claim(screen, campaign.seating.free_characters(screen)[0]),
        lambda: campaign.seating.hand_over(table.master, table.alrik, screen),
        lambda: campaign.seating.set_preferences(screen, real_dice=True),
    ):
        with pytest.raises(Refusal, match="only watches"):
            attempt()
    with pytest.raises(Refusal):
        campaign.journal.say(screen, "Hello")
    assert campaign.seats[table.player].figures == (table.alrik,)


def test_one_seat_holds_several_characters(table):
    second = table.campaign.seating.free_characters(table.player)[0]
    table.campaign.seating.claim(table.player, second)
    table.restart()
    table.start_fight()
    assert table.campaign.seats[table.player].figures == (table.alrik, second)
    assert {table.alrik, second} <= set(table.campaign.waiting_for(table.player))


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_at_any_point_of_a_fight_nobody_waits_for_a_figure_that_sits_out(rules, seed):
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    master = campaign.seats.game_master.id
    campaign.seating.set_preferences(master, real_dice=True)
    campaign.submit(master, campaign.history.codec.commands["start-fight"]())

    def play(steps):
        for _ in range(steps):
            if campaign.world.fight:
                player.step()

    play(rng.randrange(10))
    for _ in range(6):
        figure = rng.choice(campaign.waiting_for(master) or list(campaign.world.figures))
        if campaign.world.figure(figure).at is None:
            continue
        campaign.seating.sit_out(master, figure)
        assert Campaign(campaign.store).world == campaign.world
        for _ in range(3):
            assert campaign.world.figure(figure).at is None
            assert figure not in campaign.waiting_for(master)
            play(1)
        campaign.submit(master, ComeBack(figure))
        assert campaign.world.figure(figure) in campaign.world.on_map
        play(rng.randrange(5))


def test_a_figure_that_has_moved_gets_no_second_move_by_sitting_out(table):
    campaign = table.campaign
    table.start_fight()
    campaign.submit(table.player, Run(table.alrik))
    campaign.seating.sit_out(table.master, table.alrik)
    campaign.submit(table.master, ComeBack(table.alrik))
    assert campaign.world.fight.side == campaign.world.figure(table.alrik).side
    assert table.alrik not in campaign.waiting_for(table.player)


@pytest.mark.parametrize("way", ["hand_over", "release"])
def test_a_figure_that_the_game_master_has_taken_is_not_offered_to_players(table, way):
    own_seat = [table.master] if way == "hand_over" else []
    getattr(table.campaign.seating, way)(table.master, table.alrik, *own_seat)
    table.restart()
    campaign = table.campaign
    assert table.alrik not in campaign.seating.free_characters(table.player)
    assert table.alrik in campaign.viewer(table.master).figures
    with pytest.raises(Refusal, match="not free"):
        campaign.seating.claim(table.player, table.alrik)

    campaign.seating.offer(table.master, table.alrik)
    assert table.alrik in campaign.seating.free_characters(table.player)
    campaign.seating.hand_over(table.master, table.alrik, table.master)
    campaign.seating.hand_over(table.master, table.alrik, table.player)
    campaign.seating.release(table.player, table.alrik)
    assert table.alrik in campaign.seating.free_characters(table.player)
