"""A pedlar is stocked, haggled with and bought from, and then the party travels on."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found_village
from tests.browser.steps import act, button, close_dialog, fits_sideways
from tischrunde.campaign import Role
from tischrunde.tabletop.map.scenes import SetShop


@pytest.fixture
def prepared(tmp_path):
    return found_village(tmp_path, SetShop("village", open=False))


def test_a_pedlar_and_a_journey(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    player = phone(server.url + prepared[Role.PLAYER], "en")
    master.locator(".person-select").click()
    button(master, "Make a merchant").click()
    master.get_by_label("Or type").fill("2 rations, Silver comb (12), Stolen ring (40)")
    act(button(master, "Add to the stock"))
    act(button(master.locator(".ware", has_text="Stolen ring"), "On show"))
    close_dialog(master)

    button(player, "Shop").click()
    expect(player.locator(".shop-notice")).to_have_text("There is no shop in this scene.")
    button(player, "Trade with Jasper").click()
    stall = player.locator(".dialog")
    expect(stall.locator(".ware")).to_have_count(2)
    act(button(master, "Prices −10%"))
    act(stall.locator(".ware", has_text="Silver comb").locator(".ware-price", has_text="10.8"))
    expect(stall.locator(".shop-head .purse")).to_contain_text("89.2")
    assert fits_sideways(player)

    stall.locator(".ware", has_text="ration").locator(".ware-open").click()
    expect(player.locator(".dialog")).to_have_count(2)
    act(button(master, "Prices +10%"))
    buy = button(player.locator(".dialog").last, "Buy")
    buy.click()
    expect(player.get_by_text("The price has just changed.")).to_be_visible()
    act(buy)

    for label in ("Travel", "Barrow", "2 days"):
        button(master.locator(".talk-bar, .dialog"), label).click()
    expect(master.locator(".dialog")).to_contain_text("Pim: no food for 2 days")
    act(button(master, "Set out"))
    expect(stall).to_contain_text("The merchant is gone.")
    expect(master.locator(".log")).to_contain_text("Journey: 2 days to Barrow")
