"""What all forms share: numbers in the seat's language, untouched fields, and Enter."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import act, button
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import evolve
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables


@pytest.fixture
def prepared(tmp_path):
    ready = party(load_tables())
    gropp = evolve(ready["G"], money=Decimal("63.375"), story={})
    return found(tmp_path, "G . Y", {"G": gropp, "Y": evolve(ready["Y"], money=Decimal(0))})


def open_sheet(master):
    button(master, "Figures").click()
    master.locator(".figures-list .btn", has_text="Gropp").click()
    expect(master.locator(".folder-title h1")).to_contain_text("Gropp")
    return master.locator(".purse"), master.get_by_role("dialog")


def save(form, label="Keep the changes"):
    act(button(form, label))
    expect(form).to_have_count(0)


def test_an_untouched_purse_stays_and_numbers_are_read_in_english(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    purse, form = open_sheet(master)
    button(master, "Change values").click()
    button(form, "DX +").click()
    save(form)
    expect(purse).to_have_text("63.375 Ss")

    button(master, "Grant").click()
    form.get_by_label("Money").fill("1.500")
    save(form, "Grant")
    expect(purse).to_have_text("64.875 Ss")


def test_a_price_in_the_rules_is_read_in_english(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    button(master, "Rules").click()
    button(master, "House rules").click()
    button(master.locator(".rule-editor"), "Weapons").click()
    master.locator(".rule-editor .btn", has_text="Knife").first.click()
    price = master.get_by_role("dialog").get_by_label("Price", exact=True)
    price.fill("1.500")
    expect(master.locator(".rule-preview")).to_contain_text("→ 1.5")
    price.press("Enter")
    expect(master.get_by_role("dialog")).to_have_count(0)
    expect(master.locator(".rule-editor .btn", has_text="Knife").first).to_contain_text("1.5")


def test_a_form_that_was_left_open_keeps_what_others_changed(server, prepared, desktop):
    master, other = (desktop(server.url + prepared[Role.GAME_MASTER], "en") for _page in range(2))
    (_purse, stale), (_purse, fresh) = open_sheet(master), open_sheet(other)
    for page in (master, other):
        button(page, "Write the story").click()
    stale.get_by_label("Quirks").fill("Hums")
    fresh.get_by_label("Motives").fill("Gold")
    save(fresh)
    save(stale)
    expect(master.locator(".story-words")).to_have_text(["Gold", "Hums"])


def test_enter_sends_a_form(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    purse, form = open_sheet(master)
    button(player, "Bogen").click()
    button(player, "Geld geben").click()
    player.get_by_label("Betrag").fill("1,125")
    player.keyboard.press("Enter")
    expect(player.get_by_role("dialog")).to_have_count(0)
    expect(purse).to_have_text("62.25 Ss")

    button(master, "Write the story").click()
    form.get_by_label("Quirks").fill("Hums")
    master.keyboard.press("Enter")
    master.keyboard.type("loudly")
    expect(form.get_by_label("Quirks")).to_have_value("Hums\nloudly")
    master.keyboard.press("Control+Enter")
    expect(master.locator(".story-words")).to_have_text("Hums loudly")
    expect(form).to_have_count(0)

    button(master, "Change values").click()
    button(form, "DX +").focus()
    master.keyboard.press("Enter")
    expect(form.get_by_role("group", name="DX", exact=True)).to_contain_text("12")
    button(form, "ST +").click()
    master.keyboard.press("Enter")
    expect(form).to_have_count(0)
    expect(master.locator(".folder-title")).to_contain_text("ST 15/15")
