"""A wounded Alrik goes shopping, learns to ride and rests."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import act, button, fits_sideways, throw, use_tool
from tischrunde.engine import evolve
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

ATTEMPTS = [
    ("4W6 gegen 11", 11, "Phase 1 · ●○○"),
    ("4W6 gegen 11", 12, "Phase 1 · ●○○"),
    ("4W6 gegen 11", 10, "Phase 1 · ●●○"),
    ("4W6 gegen 11", 10, "Phase 1 · ●●●"),
    ("3W6 gegen 8", 8, "Phase 2 · ●○○"),
    ("3W6 gegen 8", 7, "Phase 2 · ●●○"),
    ("3W6 gegen 8", 8, "Alrik hat Reiten gelernt!"),
]


@pytest.fixture
def prepared(tmp_path):
    alrik = evolve(party(load_tables())["A"], health=6, money=Decimal(10), shield_slung=True)
    return found(tmp_path, ". A .", {"A": alrik.with_items("ration", 3)})


def pick_riding(form):
    form.get_by_role("combobox").fill("Riding")
    form.page.get_by_role("option", name="Riding").click()


def go_shopping(player):
    button(player, "Laden").click()
    player.get_by_label("Im Laden suchen").fill("Wein")
    wine = player.locator(".ware", has_text="Wein (1 l)")
    expect(player.locator(".ware")).to_have_count(1)
    expect(wine.locator(".ware-price")).to_have_text("7,5 Ss")
    act(wine.locator(".ware-price"))
    expect(player.locator(".purse")).to_have_text("2,5 Ss")

    wine.locator(".ware-price").click()
    refusal = "Das kostet 7,5 Ss, und Alrik hat nur 2,5 Ss."
    expect(player.locator(".dialog", has_text=refusal)).to_be_visible()
    player.get_by_role("button", name="Dann nicht").click()
    expect(player.locator(".purse")).to_have_text("2,5 Ss")
    expect(wine.locator(".ware-badge")).to_have_text("hat 1")
    assert fits_sideways(player)
    button(player, "Tisch").click()


def learn_to_ride(master, player):
    form = use_tool(master, "Trial and error")
    pick_riding(form)
    act(button(form, "Allow learning"))
    for asked, total, outcome in ATTEMPTS:
        form = use_tool(master, "Ask for a check")
        button(form, "A skill").click()
        pick_riding(form)
        act(button(form, "Ask for the check"))
        expect(player.locator(".actions .question")).to_contain_text(asked)
        throw(player, total)
        expect(player.locator(".log .log-card").last).to_contain_text(outcome)


def rest(master, player):
    form = use_tool(master, "Let time pass")
    form.get_by_label("How long").fill("2")
    button(form, "Days").click()
    form.get_by_role("switch", name="Everyone rests").click()
    expect(form).to_contain_text("Alrik: +2 ST, now 8")
    act(button(form, "Let time pass"))
    expect(player.locator(".log")).to_contain_text("Rast: 2 Tage")
    expect(master.locator(".party-card")).to_contain_text("8/11")


def test_shopping_learning_to_ride_and_resting(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    go_shopping(player)
    learn_to_ride(master, player)
    rest(master, player)
    button(player, "Laden").click()
    player.locator(".ware").last.scroll_into_view_if_needed()
    button(player, "Bogen").click()
    expect(player.locator(".folder-title h1")).to_be_in_viewport()
    expect(player.locator(".skill-row", has_text="Reiten")).to_contain_text("3W6 gegen 11")
    expect(player.locator(".learning-row")).to_have_count(0)
