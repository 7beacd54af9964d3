"""Shopping and packing on a phone, where a row that moves is a wrong purchase."""

import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.steps import act, button, close_dialog, fits_sideways
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import evolve
from tischrunde.rulesets.alpha import skirmish as alpha
from tischrunde.rulesets.alpha import tables as alpha_tables
from tischrunde.rulesets.kerr import skirmish as kerr
from tischrunde.rulesets.kerr import tables as kerr_tables

BARE = {"weapon": None, "armour": None, "shield": None, "money": Decimal(5000)}
PLACES = """() => [...document.querySelectorAll('.ware')]
    .map(row => Math.round(row.getBoundingClientRect().top))"""


@pytest.fixture
def prepared(tmp_path, rules):
    if rules == "kerr":
        figure = evolve(kerr.party(kerr_tables.load_tables())["A"], items={"torch": 8})
    else:
        brandt = alpha.party(alpha_tables.load_tables())["B"]
        figure = evolve(brandt, might=10, items={"torch": 8}, oddments=("Ein Schlüssel",))
    return found(tmp_path, ". A .", {"A": evolve(figure, **BARE)}, rules=rules)


def tap_without_a_shift(target):
    page = target.page
    target.evaluate("button => button.scrollIntoView({block: 'center'})")
    before = page.evaluate(PLACES)
    act(target)
    assert page.evaluate(PLACES) == pytest.approx(before, abs=1)


@pytest.mark.parametrize("rules", ["alpha"])
def test_the_shop_shows_the_load_and_warns_of_the_purchase_as_made(server, prepared, phone):
    player = phone(server.url + prepared[Role.PLAYER], "en")
    button(player, "Shop").click()
    torch = player.locator(".ware", has_text="Torch")
    torch.locator(".ware-open").click()
    player.get_by_label("How many").fill("7")
    expect(player.locator(".dialog")).to_contain_text("Slows you from 8 to 4")
    expect(player.locator(".dialog")).to_contain_text("Items: 16 · load points: 3")
    close_dialog(player)

    expect(player.locator(".shop-head")).to_contain_text("Items: 9 · load points: 1 · move 8")
    expect(torch).not_to_contain_text("Slows")
    act(torch.locator(".ware-price"))
    expect(torch).to_contain_text("Slows you from 8 to 6")
    expect(player.locator(".shop-head")).to_contain_text("Items: 10")


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_no_row_moves_under_the_finger(server, prepared, phone, rules):
    blade = "Messer" if rules == "kerr" else "Dolch"
    player = phone(server.url + prepared[Role.PLAYER], "de")

    def row(name):
        return player.locator(".ware", has_text=name).first

    button(player, "Laden").click()
    for name in ("Fackel", "Fackel", "Laterne|Öllampe"):
        tap_without_a_shift(row(re.compile(name)).locator(".ware-price"))
    expect(player.locator(".toast")).to_contain_text([re.compile("Laterne|Öllampe")])
    assert player.locator(".toast").count() == 1
    for shelf, name in (("Rüstung", "Leder"), ("Waffen", blade)):
        button(player, shelf).click()
        tap_without_a_shift(row(name).locator(".ware-price"))
    assert fits_sideways(player)

    button(player, "Bogen").click()
    expect(player.locator(".belongings")).to_be_visible()
    for name in ("Fackel", "Fackel", "Leder", blade, "Leder", blade):
        tap_without_a_shift(row(name).locator(".btn-plain"))

    button(player, "Laden").click()
    button(player, "Verkaufen").click()
    row("Leder").locator(".ware-sell").click()
    before = player.evaluate(PLACES)
    act(button(player.locator(".dialog"), "Verkaufen"))
    assert player.evaluate(PLACES) == pytest.approx(before, abs=1)
    expect(row("Leder").locator(".ware-sell")).to_be_disabled()
