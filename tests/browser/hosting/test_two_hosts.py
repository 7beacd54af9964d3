"""A phone joins over a real link, which then fails and changes."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from tests.browser.hosting.namespaces import WIFI
from tests.browser.steps import (
    PRIMARY,
    button,
    close_dialog,
    commit_of,
    connected,
    start_with_the_party_first,
    tap,
    throw,
    use_real_dice,
)


def scan(master):
    """What a camera reads from the screen."""
    picture = Image.open(io.BytesIO(master.get_by_alt_text("QR code").screenshot()))
    return zxingcpp.read_barcode(picture).text


def let_in_and_join(room):
    master, player = room.master, room.player
    button(master, "Invite").click()
    button(master, "Let phones in").click()
    expect(master.get_by_text("No device has got through yet.")).to_be_visible()
    player.goto(link := scan(master))
    connected(player).locator(".free-character", has_text="Alrik").click()
    player.locator(".in-table").wait_for()
    expect(master.get_by_text("One device has got through.")).to_be_visible()
    close_dialog(master)
    return link


def shows_the_same(room):
    commit = str(commit_of(room.master))
    expect(room.player.locator(".table-page")).to_have_attribute("data-commit", commit)


def test_a_phone_joins_by_the_code_loses_the_link_in_mid_turn_and_catches_up(room):
    master, player = room.master, room.player
    with pytest.raises(Error, match="CONNECTION_REFUSED"):
        player.context.browser.new_page().goto(f"http://10.7.0.2:{room.server.port}")
    assert let_in_and_join(room).startswith(f"http://10.7.0.2:{room.server.port}/join/")
    use_real_dice(player)
    start_with_the_party_first(master, player)
    tap(player, player.locator(PRIMARY))
    button(master, "More\u00a0…").click()
    master.locator(".offer-row", has_text="The rest do nothing").click()
    expect(player.locator(".pad .tone-good").first).to_be_visible()

    # The laptop's end goes down, so the phone gets no word of it, as when the router is off.
    room.laptop.ip(f"link set {WIFI} down")
    player.locator(".pad").get_by_role("button", name="10", exact=True).click()
    master.get_by_label("Message or dice").fill("Are you still there?")
    master.keyboard.press("Enter")
    expect(player.get_by_text("Are you still there?")).to_have_count(0)
    expect(player.locator("#popup")).to_have_attribute("aria-hidden", "false")
    expect(master.locator(".actions")).to_contain_text("Waiting for Alrik (not connected)")
    expect(master.locator(".party-card", has_text="not connected")).to_contain_text("Alrik")

    room.laptop.join("10.7.0.2", router="10.7.0.3")
    expect(player.get_by_text("Are you still there?").first).to_be_attached()
    expect(player.locator("#popup")).to_have_attribute("aria-hidden", "true")
    expect(player.locator(".actions")).to_contain_text("Roll the damage")
    expect(master.get_by_text("not connected")).to_have_count(0)
    throw(player, 5)
    expect(master.locator(".log .log-card", has_text="10 against 11")).to_have_count(1)
    shows_the_same(room)


def test_a_phone_is_shut_out_and_let_in_again_without_a_restart(room):
    master, player = room.master, room.player
    link = let_in_and_join(room)
    button(master, "Invite").click()
    button(master, "192.168.56.1 · eth0").click()
    expect(master.locator(".invitation-short")).to_contain_text("192.168.56.1")
    assert scan(master) == link.replace("10.7.0.2", "192.168.56.1")

    button(master, "Shut phones out").click()
    expect(player.get_by_text("The game master has shut this device out")).to_be_visible()
    expect(master.get_by_alt_text("QR code")).to_have_count(0)
    close_dialog(master)
    tap(master, master.locator(PRIMARY))
    with pytest.raises(Error, match="CONNECTION_REFUSED"):
        player.context.browser.new_page().goto(link)
    assert commit_of(player) < commit_of(master)

    button(master, "Invite").click()
    button(master, "Let phones in").click()
    expect(player.locator(".farewell")).to_have_count(0)
    shows_the_same(room)


def test_the_next_start_lets_the_phones_back_in_with_one_tap(room):
    let_in_and_join(room)
    with room.master.expect_event("load"):
        room.server.kill()
        room.server.start()
    expect(connected(room.master).locator(".hosting-banner")).to_contain_text("cannot reach")
    with room.player.expect_event("load"):
        button(room.master, "Let phones in").click()
    expect(room.master.locator(".hosting-banner")).to_be_hidden()
    expect(room.player.locator(".whose-title")).to_have_text("Alrik")


def test_in_another_network_the_player_scans_again_and_gets_the_character_back(room):
    master, player = room.master, room.player
    let_in_and_join(room)
    room.laptop.join("10.8.0.2", router="10.8.0.3")
    room.phone.join("10.8.0.3", router="10.8.0.2")
    expect(master.locator(".hosting-banner")).to_contain_text("The table has a new address")
    button(master, "Show the code").click()
    expect(master.locator(".invitation-short")).to_contain_text("10.8.0.2")
    assert master.locator(".reach-status").inner_text() == "No device has got through yet."
    expect(player.locator("#popup")).to_have_attribute("aria-hidden", "false")
    player.goto(scan(master))
    expect(player).to_have_url(re.compile(r"http://10\.8\.0\.2:\d+/t/"))
    close_dialog(master)
    expect(master.locator(".hosting-banner")).to_be_hidden()
    button(connected(player), "I already have a character").click()
    expect(player.locator(".taken-character")).to_be_in_viewport()
    player.locator(".taken-character", has_text="Alrik").click()
    button(master, "Give it back").click()
    expect(player.locator(".whose-title")).to_have_text("Alrik")


def test_the_television_stays_in_the_room_and_a_campaign_counts_its_own_devices(room):
    master = room.master
    let_in_and_join(room)
    master.goto(room.server.host_link)
    connected(master).locator(".skirmish", has_text="Alpha").locator(".btn-primary").click()
    master.locator(".table-page").wait_for()
    button(connected(master), "Invite").click()
    expect(master.locator(".reach-status")).to_have_text("No device has got through yet.")

    master.get_by_text("A friend far away").click()
    master.get_by_label("Outside address").fill("table.example.org")
    button(master, "Use this address").click()
    expect(master.locator(".invitation-short")).to_contain_text("https://table.example.org/j/")
    button(master, "Television").click()
    expect(master.get_by_text("Invite your players")).to_have_count(0)
    assert scan(master).startswith(f"http://10.7.0.2:{room.server.port}/tv/")
