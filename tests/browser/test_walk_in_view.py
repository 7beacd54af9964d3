"""A phone's map shows an explorer whom they meet, whatever the bar does."""

import pytest

from tests.browser.screens import Screen, expect_in_view, field_with, found_fight, view_at_rest
from tests.browser.steps import act, button, carry, tap_hex, until
from tischrunde.board import Board, Fog
from tischrunde.campaign import Role
from tischrunde.tabletop.map.fog import MAX_SIGHT

CORNER = field_with({(10, 14): "A", (17, 12): "1"} | {(11, row): "#" for row in range(13, 18)})


@pytest.fixture
def prepared(tmp_path):
    fog = Fog.over(Board.drawn(CORNER))
    return found_fight(tmp_path, CORNER, "kerr", fog=fog, sight=MAX_SIGHT)


@pytest.fixture
def player(server, prepared, desktop, phone):
    """The phone of one who has just walked round the corner and met a creature."""
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    player = phone(server.url + prepared["A"], "en")
    button(player, "Show the map").click()
    carry(master, player, "A", 10, 15)
    until(player, "parts.tokens.length === 1 && parts.seen.length")
    view_at_rest(player)
    tap_hex(player, 10, 11)
    act(button(player, "Walk there"))
    until(player, "parts.tokens.length === 2")
    view_at_rest(player)
    return player


def test_whom_a_walk_reveals_stays_in_view_when_the_bar_changes(player):
    expect_in_view(player, "A", "1", least=20)
    screen = Screen(player)
    for height in (600, 800):
        screen.turn_to((390, height))
        view_at_rest(player)
        expect_in_view(player, "A", "1", least=20)


def test_a_view_chosen_by_hand_after_the_meeting_stays(player):
    screen = Screen(player)
    player.mouse.move(300, 300)
    player.mouse.down()
    player.mouse.move(110, 300, steps=3)
    player.mouse.up()
    expect_in_view(player, "1", least=20)
    chosen = view_at_rest(player)
    screen.turn_to((390, 780))
    assert view_at_rest(player) == chosen
