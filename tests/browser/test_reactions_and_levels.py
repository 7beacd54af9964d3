"""Under the Alpha rules: rolling a level from the sheet, and being asked to go first."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    fits_sideways,
    rest_do_nothing,
    throw,
    use_tool,
)
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import evolve
from tischrunde.rulesets.alpha.rules.character.creatures import creature_named
from tischrunde.rulesets.alpha.skirmish import party
from tischrunde.rulesets.alpha.tables import load_tables


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    ready, goblin = party(tables), creature_named(tables, "goblin")
    musketeer = evolve(ready["B"], weapon="musket").with_items("musket", 1)
    figures = {"O": ready["O"], "B": musketeer, "g": goblin, "w": creature_named(tables, "wolf")}
    return found(tmp_path, "O # g B w", figures, rules="alpha", apart=True)


def test_the_button_rolls_the_level_and_a_cancel_spares_the_others(
    server, prepared, desktop, phone
):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    brandt = phone(server.url + prepared["B"], "en")
    button(brandt, "Settings").click()
    brandt.get_by_role("switch").first.click()
    expect(brandt.get_by_role("switch").first).not_to_be_checked()
    close_dialog(brandt)
    button(brandt, "Sheet").click()

    use_tool(master, "Award experience")
    master.get_by_label("Experience points for each").fill("2500")
    act(button(master, "Award"))
    act(button(master.locator(".awaited-row", has_text="Osk"), "Cancel the action"))
    expect(master.locator(".awaited-row")).to_contain_text(["Brandt reaches level 3"])
    act(brandt.locator(".sheet-due .btn-primary"))
    expect(master.locator(".log")).to_contain_text("Brandt reaches level 3")
    expect(master.locator(".awaited-row")).to_have_count(0)
    expect(brandt.locator(".sheet-due .btn")).to_have_count(0)


def test_a_standing_order_asks_before_whom_to_go(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    brandt = phone(server.url + prepared["B"], "de")
    button(brandt, "Bogen").click()
    act(brandt.locator(".order", has_text="Unterbrechen").locator(".btn").first)
    button(brandt, "Tisch").click()
    act(master.locator(PRIMARY))
    expect(brandt.locator(".whose-where")).to_contain_text("geladen")
    rest_do_nothing(master)
    throw(brandt, 1)
    throw(master, 6)
    rest_do_nothing(master)

    expect(brandt.locator(".actions .caption").last).to_contain_text("Will Brandt zuerst handeln?")
    assert fits_sideways(brandt)
    act(brandt.locator(".answers .btn", has_text="Vor Wolf"))
    throw(brandt, 4)
    throw(master, 1)
    expect(master.locator(".log")).to_contain_text("Reflexes, Brandt against Wolf")
    expect(brandt.locator(".whose-calls")).to_contain_text("Brandt")
