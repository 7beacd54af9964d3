"""A blind check, haggling, and a deed in a player's own words."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found_village
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    fits_sideways,
    party_begins,
    throw,
    use_real_dice,
)
from tischrunde.campaign import Role


@pytest.fixture
def prepared(tmp_path):
    return found_village(tmp_path)


def test_a_blind_check_haggling_and_something_else(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    player = phone(server.url + prepared[Role.PLAYER], "en")
    dialog, log = master.locator(".dialog"), player.locator(".log")
    button(master, "Ask for a check").click()
    button(dialog, "DX").click()
    act(button(dialog, "Roll blind"))
    blind = master.locator(".log .log-card", has_text="Blind check: DX")
    expect(blind.locator(".log-line")).to_have_count(2)
    expect(log).not_to_contain_text("check")

    master.locator(".person-select").click()
    button(master, "Check against Jasper").click()
    button(dialog, "Haggling").click()
    expect(dialog).to_contain_text("Runa prevails: 28.2%")
    act(button(dialog, "Ask for the check"))
    act(player.locator(PRIMARY))
    expect(log).to_contain_text("Runa haggles with Jasper")

    for page in (master, player):
        use_real_dice(page)
    button(master, "Fight").click()
    act(button(dialog, "Start the fight"))
    party_begins(master, player)
    for words, answer in (
        ("I faint", None),
        ("I fly", "Turn down"),
        ("I tip the cart", "Allow it"),
    ):
        button(player, "Something else\u00a0…").click()
        player.get_by_label("In your own words").fill(words)
        act(button(player, "Ask the game master"))
        expect(player.locator(".actions")).to_contain_text("Waiting for the game master")
        expect(dialog).to_contain_text(words)
        button(dialog, "ST").click()
        act(button(dialog, answer) if answer else button(player, "Withdraw it"))
        expect(dialog).to_have_count(0)
        assert fits_sideways(player)
    throw(player, 12)
    card = master.locator(".log .log-card", has_text="I tip the cart")
    expect(card).to_contain_text("against 11 · failure")
