"""The pages leave out what a rule set without exact odds and character sheets cannot do."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, skirmish


@pytest.fixture
def program():
    return "tests.rulesets.extra"


def test_only_what_needs_neither_is_offered(server, desktop):
    master = skirmish(server, desktop, rules="Kerrling")
    button(master, "Lab").click()
    parts = ["Dice", "Simulation", "Compare rules", "Vary a number", "Playtest report"]
    expect(master.locator(".lab-parts .btn")).to_have_text(parts)

    button(master, "Rules").click()
    button(master, "Paper").click()
    offered = ["Rule book", "The group's tables", "Questions for the authors"]
    expect(master.locator(".paper .heading")).to_have_text(offered)
    with master.expect_download():
        button(master, "The group's tables: Download as PDF").click()
