"""The pages leave out what a rule set without exact odds and character sheets cannot do."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, skirmish


@pytest.fixture
def program():
    return "tests.rulesets.extra"


def test_simulations_and_tables_remain(server, desktop):
    master = skirmish(server, desktop, rules="Kerrling")
    button(master, "Lab").click()
    expect(master.locator(".lab-parts .btn")).to_have_text(["Dice", "Simulation", "Compare rules"])
    button(master, "Simulation").click()
    master.get_by_label("Number of fights").fill("4")
    button(master, "Simulate").click()
    expect(master.locator(".lab-verdict")).to_contain_text("Fights: 4")

    button(master, "Rules").click()
    button(master, "Paper").click()
    offered = ["The group's tables", "Questions for the authors"]
    expect(master.locator(".paper .heading")).to_have_text(offered)
    with master.expect_download():
        button(master, "The group's tables: Download as PDF").click()
