"""A player comes back without their cookie, in the middle of their roll."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    button,
    close_dialog,
    connected,
    invitation,
    skirmish,
    throw,
    use_real_dice,
    use_tool,
)


def ask(page):
    """Gives the number that the page then shows."""
    page.locator(".taken-character").click()
    return page.locator(".reclaim-status .heading").inner_text().split()[-1].rstrip(".")


def open_notes(page):
    button(page, "Chronicle").click()
    button(page, "Notes").click()
    return page.get_by_label("Notes")


def api(server, page, link, path, body=None):
    """Calls the API as the seat of a table link."""
    headers = {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
    method = "POST" if body else "GET"
    return page.request.fetch(f"{server.url}/api/{path}", method=method, headers=headers, data=body)


def sit_down(master, phone):
    player = phone(link := invitation(master), "en")
    name = player.locator(".free-character .heading").first.inner_text()
    player.locator(".free-character").first.click()
    player.locator(".in-table").wait_for()
    return player, name, link


@pytest.mark.parametrize("rules", ["KERR", "Alpha"])
def test_one_tap_gives_a_new_phone_the_seat_with_its_open_roll(server, desktop, phone, rules):
    master = skirmish(server, desktop, rules=rules)
    old, name, link = sit_down(master, phone)
    use_real_dice(old)
    open_notes(old).fill("Trust nobody")
    expect(old.locator(".chronicle-notes")).to_contain_text("Saved as you type")
    old_link = old.url
    (figure,) = api(server, master, old_link, "view").json()["plays"]
    roll = {"kind": "roll-dice", "figure": figure, "expression": "1d6"}
    assert api(server, master, old_link, "commands", {"command": roll}).ok

    new, question = phone(link, "en"), master.locator(".dialog")
    number = ask(new)
    expect(question).to_contain_text(f"Somebody asks for {name} back")
    expect(question).to_contain_text(f"shows the number {number}")
    expect(question).to_contain_text("The old seat is connected right now")
    old.close()
    expect(question).to_contain_text("The old seat is not connected")
    button(question, "Give it back").click()

    expect(new.locator(".pad")).to_be_visible()
    throw(connected(new), 6)
    new.goto(link)
    expect(open_notes(connected(new))).to_have_value("Trust nobody")
    assert new.request.get(old_link).status == 404
    assert api(server, new, old_link, "view").status == 401
    assert api(server, new, new.url, "view").json()["plays"] == [figure]
    expect(use_tool(master, "Who is here").locator(".seat .heading")).to_have_text(
        [name, "With you"]
    )


def test_two_askers_a_refusal_and_an_old_page_that_is_still_open(server, desktop, phone):
    master = skirmish(server, desktop)
    old, _name, link = sit_down(master, phone)
    rival, new, question = phone(link, "de"), phone(link, "en"), master.locator(".dialog")
    ask(rival)
    button(question, "Decline").click()
    expect(rival.locator(".reclaim-status")).to_contain_text("nicht gegeben")
    expect(question).to_have_count(0)

    rivals_number, number = ask(rival), ask(new)
    expect(question).to_contain_text("2 devices ask for this seat")
    for shown in (rivals_number, number):
        expect(question).to_contain_text(f"shows the number {shown}")
        question.locator(".dialog-head .btn").click()
    asker = use_tool(master, "Who is here").locator(".seat", has_text=f"the number {number}")
    new.context.set_offline(True)
    expect(new.locator("#popup")).to_have_attribute("aria-hidden", "false")
    button(asker, "Give it back").click()
    expect(old.get_by_text("Nobody sits here")).to_be_visible()
    expect(rival.locator(".reclaim-status")).to_contain_text("gilt nicht mehr")
    close_dialog(master)
    new.context.set_offline(False)
    expect(new.locator(".in-table")).to_be_visible()


def test_an_old_page_that_refuses_to_reload_can_no_longer_read_or_write(server, desktop, phone):
    master = skirmish(server, desktop)
    old, _name, link = sit_down(master, phone)
    old.route(old.url, lambda route: route.fulfill(status=204))
    new = phone(link, "en")
    ask(new)
    button(master, "Give it back").click()
    expect(old.locator(".table-page")).to_have_count(0)
    expect(new.locator(".in-table")).to_be_visible()
    open_notes(connected(new)).fill("Trust nobody")
    expect(new.locator(".chronicle-notes")).to_contain_text("Saved as you type")
    answer = old.evaluate(
        """() => new Promise((resolve) => {
            notesOutbox.confirmed = notesOutbox.refused = (_ticket, text) => resolve(text);
            emitEvent("notes", {ticket: 1, base: "", text: "Mine"});
        })"""
    )
    assert answer == "This link is not valid. Ask for a new one."


def test_a_strip_recalls_a_question_that_was_closed_unanswered(server, desktop, phone):
    master = skirmish(server, desktop)
    _old, name, link = sit_down(master, phone)
    new, strip = phone(link, "en"), master.locator(".open-questions")
    ask(new)
    expect(button(master, "Give it back")).to_be_visible()
    expect(strip).to_be_hidden()
    close_dialog(master)
    expect(strip).to_contain_text(f"Somebody asks for {name} back")
    button(strip, "Review").click()
    button(master, "Give it back").click()
    expect(new.locator(".in-table")).to_be_visible()
    expect(strip).to_be_hidden()
