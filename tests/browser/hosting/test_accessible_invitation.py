"""Invite has more to show once phones are let in, which needs a network."""

from playwright.sync_api import expect

from tests.browser.steps import button
from tests.browser.test_accessibility import faults


def test_axe_finds_no_serious_fault_with_the_qr_code_and_several_addresses(room):
    button(room.master, "Invite").click()
    button(room.master, "Let phones in").click()
    expect(room.master.locator(".invitation-qr")).to_be_visible()
    room.master.locator(".dialog details").evaluate_all("all => all.forEach(d => d.open = true)")
    assert faults(room.master) == []
