"""A letter and a treasure, from the game master's desk to two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.steps import act, button, close_dialog, fits_sideways
from tischrunde.campaign.seats.seat import Role
from tischrunde.rulesets.kerr import skirmish, tables


@pytest.fixture
def prepared(tmp_path):
    party = skirmish.party(tables.load_tables())
    return found(tmp_path, ". A G .", {mark: party[mark] for mark in "AG"}, apart=True)


def test_a_letter_is_handed_on_and_a_treasure_is_shared(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    first, second = (phone(server.url + prepared[mark], "en") for mark in "AG")
    form = master.get_by_role("dialog")

    button(master, "Give something").click()
    form.get_by_label("A new thing").fill("Letter <b>sealed</b>")
    form.get_by_label("Description").fill("Come **alone**.")
    form.get_by_label("Note, only for you").fill("A forgery")
    act(button(form, "Grant"))
    first.locator(".gain", has_text="New in your possession").click()
    expect(first.locator(".dialog")).to_contain_text("Letter <b>sealed</b>")
    expect(first.locator(".thing-description")).to_have_text("Come alone.")
    assert "forgery" not in first.content()
    act(first.get_by_role("group", name="Hand over to").get_by_role("button"))
    expect(first.locator(".gain")).to_have_count(0)
    expect(second.locator(".gain")).to_contain_text("Letter")

    button(master, "Give something").click()
    button(form, "Treasure, unseen").click()
    form.get_by_label("A new thing").fill("Pearl")
    expect(form.get_by_label("Note, only for you")).to_have_value("")
    form.get_by_label("How many").fill("3")
    form.get_by_label("Money").fill("41")
    act(button(form, "Grant"))
    assert "Pearl" not in first.content()
    act(button(master, "Lay out the treasure"))
    act(button(first.locator(".treasure .ware", has_text="Pearl"), "Take"))
    act(button(second, "Share"))
    expect(first.locator(".treasure .ware-gone")).to_have_text("41 Ss", use_inner_text=True)
    assert fits_sideways(first)
    act(button(second, "Take all"))
    expect(master.locator(".treasure .ware")).to_have_count(0)
    button(second, "Sheet").click()
    second.locator(".belongings .ware-open", has_text="Pearl").click()
    expect(second.locator(".dialog-head")).to_contain_text("2 × Pearl")
    close_dialog(second)
