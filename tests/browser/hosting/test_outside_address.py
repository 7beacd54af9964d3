"""Entering a tunnel's or VPN's address. Nothing connects to it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, skirmish

TUNNEL = "https://table.example.org"


@pytest.fixture
def master(server, desktop):
    page = skirmish(server, desktop)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Invite").click()
    page.get_by_text("A friend far away").click()
    return page


def paste(page, text):
    page.get_by_label("Outside address").click()
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+V")


def test_a_pasted_url_counts_at_once_and_phones_can_still_be_let_in(master):
    paste(master, TUNNEL)
    expect(master.locator(".invitation-short")).to_contain_text(TUNNEL)
    assert master.get_by_label("Invitation link").input_value().startswith(f"{TUNNEL}/join/")
    master.get_by_text("A friend far away").click()
    expect(button(master, "Let phones in")).to_be_visible()
    expect(master.locator(".way-in")).to_be_hidden()


def test_a_pasted_name_waits_for_its_port_and_then_for_phones_to_be_let_in(server, master):
    paste(master, "laptop.example.org")
    master.keyboard.type(f":{server.port}", delay=50)
    button(master, "Use this address").click()
    expect(master.get_by_label("Outside address")).to_have_value(
        f"http://laptop.example.org:{server.port}"
    )
    expect(master.locator(".way-in")).to_contain_text("cannot reach the table yet")
    expect(button(master, "Let phones in")).to_have_count(1)
