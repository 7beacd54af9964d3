"""A phone's map keeps its player's figure and that figure's enemies in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    SIDEWAYS,
    UPRIGHT,
    Screen,
    ask_for_a_check,
    begin_fight,
    expect_in_view,
    field_with,
    found_fight,
    view_at_rest,
)
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    carry,
    expect_place,
    point,
    throw,
)
from tischrunde.campaign import Role

PLAIN = field_with({(10, 14): "A", (17, 14): "1", (15, 17): "2", (38, 2): "3"})


@pytest.fixture
def rules():
    return "kerr"


@pytest.fixture
def prepared(rules, tmp_path):
    return found_fight(tmp_path, PLAIN, rules)


@pytest.fixture
def table(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    player = phone(server.url + prepared["A"], "en")
    button(player, "Show the map").click()
    expect_in_view(player, "A", least=47)
    return master, player


def drag_far_away(page):
    for _drag in range(2):
        page.mouse.move(300, 200)
        page.mouse.down()
        page.mouse.move(20, 220, steps=3)
        page.mouse.up()


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_the_near_enemies_stay_in_view_and_a_far_one_shrinks_nothing(table):
    master, player = table
    act(master.locator(PRIMARY))
    expect_in_view(player, "A", "1", "2")
    carry(master, player, "1", 8, 10)
    expect_in_view(player, "A", "1", "2")
    screen = Screen(player)
    for shape in (SIDEWAYS[1], UPRIGHT):
        screen.turn_to(shape)
        expect_in_view(player, "A", "1", "2")
    carry(master, player, "1", 11, 14)
    carry(master, player, "2", 11, 15)
    expect_in_view(player, "A", "1", "2", least=40)


def test_they_stay_in_view_when_the_bar_grows(table):
    master, player = table
    carry(master, player, "1", 10, 15)
    carry(master, player, "2", 10, 11)
    begin_fight(master, player)
    ask_for_a_check(master)
    expect(player.locator(".pad .btn")).to_have_count(16)
    expect_in_view(player, "A", "1", "2")


def test_a_view_chosen_by_hand_stays_until_ones_turn_and_its_zoom_after_that(table):
    master, player = table
    act(master.locator(PRIMARY))
    throw(player, 6)
    expect_in_view(player, "A", "1")
    view_at_rest(player)
    button(player, "Zoom in").click()
    drag_far_away(player)
    chosen = view_at_rest(player)
    carry(master, player, "1", 8, 12)
    assert view_at_rest(player) == chosen
    throw(master, 1)
    expect_in_view(player, "A", "1")
    assert view_at_rest(player)[2] == pytest.approx(chosen[2])


def test_a_tapped_hex_stays_under_the_finger_for_the_second_tap(table):
    master, player = table
    begin_fight(master, player)
    expect_in_view(player, "A", "1")
    view_at_rest(player)
    place = point(player, 11, 11)
    player.touchscreen.tap(*place)
    expect(button(player, "Back to the proposal")).to_be_visible()
    view_at_rest(player)
    player.touchscreen.tap(*place)
    expect_place(player, "Al", 11, 11)
    expect(button(player, "Back to the proposal")).to_have_count(0)
    view_at_rest(player)
    expect_in_view(player, "A", "1")
