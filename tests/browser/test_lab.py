"""The lab: odds for everyone, and simulated fights for the game master."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import (
    button,
    close_dialog,
    commit_of,
    fits_sideways,
    join_as_alrik,
    skirmish,
)


def test_the_lab_answers_without_touching_the_table(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    before = commit_of(master)

    button(master, "Lab").click()
    button(master, "Simulation").click()
    master.get_by_label("Number of fights").fill("1000000")
    button(master, "Simulate").click()
    expect(master.locator("progress[value]")).to_be_visible()

    player.locator(".tab-more").click()
    button(player, "Lab").click()
    player.get_by_label("Dice, one expression on each line").fill("2d6+1\n3d6 vs 12")
    button(player, "Show the odds").click()
    expect(player.locator(".lab-results")).to_contain_text("74.1%")
    expect(player.locator(".lab-chart svg")).to_have_count(3)
    expect(button(player, "Simulation")).to_have_count(0)
    expect(button(player, "Vary a number")).to_have_count(0)
    assert fits_sideways(player)

    button(master, "Stop").click()
    expect(master.locator(".lab-verdict")).to_contain_text("of 1,000,000 fights")
    with master.expect_download() as download:
        button(master, "Download as JSON").click()
    data = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert not data["complete"]
    assert sum(data["wins"].values()) + data["draws"] + data["unfinished"] == data["fights"] > 0

    button(master, "Watch").click()
    expect(master.locator(".lab-replay .token").first).to_be_visible()
    button(master, "One step on").click()
    expect(master.locator(".lab-replay-log")).to_contain_text("Initiative")
    assert commit_of(master) == before


def test_danger_is_one_tap_and_a_phone_finds_the_lab_under_more(server, phone):
    master = skirmish(server, phone, rules="Alpha")
    button(master, "Run the game").click()
    button(master, "How dangerous is this?").click()
    expect(master.locator(".lab-estimate")).to_contain_text("So far")
    expect(master.locator(".lab-verdict")).to_contain_text("Played by bots", timeout=120_000)
    expect(master.locator(".lab-verdict")).to_contain_text("enough for ±")
    close_dialog(master)

    master.locator(".tab-more").click()
    button(master, "Lab").click()
    button(master, "Duel").click()
    button(master, "Work out the duel").click()
    expect(master.locator(".lab-verdict")).to_contain_text("of duels")
    assert fits_sideways(master)


def test_a_sweep_shows_its_curve_early_and_keeps_it_when_stopped(server, phone):
    master = skirmish(server, phone)
    before = commit_of(master)
    master.locator(".tab-more").click()
    button(master, "Lab").click()
    button(master, "Vary a number").click()
    master.get_by_label("Figure or rule").fill("Weapons: Sw")
    master.get_by_role("option", name="Weapons: Sword").click()
    expect(master.get_by_label("Number to vary")).to_have_value("Damage (bonus)")
    master.get_by_label("Figure or rule").fill("Ghoul ×")
    master.get_by_role("option", name="Ghoul × 3").click()
    expect(master.get_by_text("At present: 3")).to_be_visible()
    master.get_by_label("To", exact=True).fill("")
    button(master, "Draw the curve").click()
    expect(master.get_by_text("Enter a number.")).to_be_visible()
    master.get_by_label("To", exact=True).fill("99")
    button(master, "Draw the curve").click()
    expect(master.get_by_text("A sweep tries at most 40 values")).to_be_visible()

    master.get_by_label("From", exact=True).fill("1")
    master.get_by_label("To", exact=True).fill("3")
    button(master, "Draw the curve").click()
    expect(master.locator(".lab-estimate tbody tr").last).to_contain_text(re.compile(r"^3\d"))
    button(master, "Stop").click()
    expect(master.locator(".lab-verdict")).to_contain_text("Ghoul: Count")
    expect(master.locator(".lab-chart svg")).to_be_visible()
    with master.expect_download() as download:
        button(master, "Download as JSON").click()
    data = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert ([point["value"] for point in data["points"]], data["complete"]) == ([1, 2, 3], False)
    assert fits_sideways(master)
    assert commit_of(master) == before


def test_each_line_of_alphas_hit_points_can_be_told_apart(server, desktop):
    master = skirmish(server, desktop, rules="Alpha")
    button(master, "Lab").click()
    button(master, "Curves").click()
    charts = master.locator(".lab-chart[aria-label^='Mean hit points']")
    expect(charts.last.locator("svg")).to_be_visible()
    drawn = charts.evaluate_all(
        """charts => charts.map(chart => {
            const lines = chart.querySelectorAll('path[fill=none][stroke-linejoin=bevel]');
            return [...lines].map(line => line.getAttribute('stroke'));
        })"""
    )
    assert [len(set(colours)) for colours in drawn] == [len(colours) for colours in drawn]
    assert all(drawn)
    expect(charts.last).to_have_attribute("aria-label", re.compile(": Fighter$"))
