"""A player with two characters chooses one, and every part of the page goes along."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import act, button, connected, throw, use_tool
from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha import skirmish as alpha
from tischrunde.rulesets.alpha import tables as alpha_tables
from tischrunde.rulesets.kerr import skirmish as kerr
from tischrunde.rulesets.kerr import tables as kerr_tables


@pytest.fixture(params=["kerr", "alpha"])
def prepared(tmp_path, request):
    skirmish, tables = (kerr, kerr_tables) if request.param == "kerr" else (alpha, alpha_tables)
    model = next(iter(skirmish.party(tables.load_tables()).values()))
    figures = {
        name[0]: evolve(model, name=Name(name, name), money=Decimal(money))
        for name, money in (("Arne", 100), ("Berta", 200))
    }
    return found(tmp_path, ". A B .", figures, rules=request.param)


def test_the_chosen_figure_lasts_across_tabs_a_request_and_a_restart(
    server, prepared, desktop, phone
):
    master, player = sit_down(server, prepared, desktop, phone)
    header, purse = player.locator(".whose-title"), player.locator(".shop-head .purse")
    button(player, "Bogen").click()
    player.locator(".figures-list .btn", has_text="Berta").click()
    button(player, "Laden").click()
    expect(purse).to_have_text("200 Ss")
    expect(header).to_have_text("Berta")

    form = use_tool(master, "Hurt")
    button(form, "Arne").click()
    form.get_by_role("group", name="A roll to lessen it").get_by_role("button").last.click()
    form.get_by_label("Dice or a number").fill("1")
    act(button(form, "Deal the damage"))
    expect(header).to_contain_text("Arne")
    expect(purse).to_have_text("200 Ss")
    throw(player, 3)
    expect(header).to_have_text("Berta")

    act(player.locator(".ware-price"))
    expect(master.locator(".log")).to_contain_text("Berta buys")
    button(player, "Tisch").click()
    expect(player.locator(".rolls h2")).to_contain_text("Berta")

    server.kill()
    player.goto("about:blank")
    master.goto("about:blank")
    server.start()
    player.goto(server.url + next(iter(prepared.values())))
    expect(connected(player).locator(".whose-title")).to_have_text("Berta")
    button(player, "Chronik").click()
    field = player.get_by_label("Nachricht oder Würfel").filter(visible=True)
    field.fill("/w 2W6")
    field.press("Enter")
    throw(player, 7)
    expect(player.locator(".chronicle-log")).to_contain_text("Berta würfelt 2W6")

    button(player, "Laden").click()
    button(player, "Arne").click()
    expect(header).to_have_text("Arne")
    button(player, "Bogen").click()
    expect(player.locator(".folder-title h1")).to_have_text("Arne")
