"""A rule set with no pages, lab, paper or bot of its own, at the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PRIMARY,
    button,
    close_dialog,
    invitation,
    skirmish,
    tap,
    throw,
    use_real_dice,
    use_tool,
)


@pytest.fixture
def program():
    return "tests.rulesets.extra"


@pytest.fixture
def serve_options(tmp_path):
    """Two hits fell anybody."""
    file = tmp_path / "house.toml"
    file.write_text('rules = "kerrling"\n[rulings]\ndamage = 9', encoding="utf-8")
    return "--house-rules", str(file)


def join_as_ada(master, phone):
    """In German, with real dice."""
    player = phone(invitation(master), "de")
    player.locator(".free-character", has_text="Ada").click()
    player.locator(".in-table").wait_for()
    button(player, "Einstellungen").click()
    player.get_by_role("switch").first.click()
    expect(player.get_by_role("switch").first).to_be_checked()
    close_dialog(player)
    return player


def test_a_fight_is_played_to_its_end(server, desktop, phone):
    master = skirmish(server, desktop, rules="Kerrling")
    player = join_as_ada(master, phone)
    use_real_dice(master)
    tap(master, button(master, "Start the fight"))

    expect(player.locator(PRIMARY)).to_contain_text("Heranrücken")
    tap(player, player.locator(PRIMARY))
    for ada_strikes_first in (False, True):
        expect(master.locator(PRIMARY)).to_contain_text("Lash out")
        if ada_strikes_first:
            tap(player, player.locator(PRIMARY))
            throw(player, 8)
        tap(master, master.locator(PRIMARY))
        throw(master, 8)
    expect(player.locator(PRIMARY)).to_contain_text("72")
    tap(player, player.locator(PRIMARY))
    throw(player, 3)

    expect(master.locator(".log")).to_contain_text("Victory: Party")
    expect(master.locator(".log").get_by_text("Ada lashes out")).to_have_count(2)


def test_every_tab_and_tool_opens(server, desktop):
    master = skirmish(server, desktop, rules="Kerrling")
    tabs = master.locator(".tabs .btn").filter(visible=True)
    expect(tabs).to_have_text(["Table", "Figures", "Scenes", "Chronicle", "Rules", "Lab"])
    for tab in reversed(tabs.all()):
        tab.click()
        expect(tab).to_have_attribute("aria-pressed", "true")

    button(master, "Run the game").click()
    tools = master.locator(".toolbox .btn")
    expect(tools.filter(has_text="Heal")).to_have_count(1)
    expect(tools.filter(has_text="Brawl")).to_have_count(0)
    close_dialog(master)
    for name in ("Heal", "Hide, conditions, dice"):
        expect(use_tool(master, name)).to_contain_text("Goose")
        close_dialog(master)
