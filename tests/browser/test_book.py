from playwright.sync_api import expect

from tests.browser.steps import button, close_dialog, skirmish, start_with_the_party_first


def test_from_the_log_and_a_refusal_into_the_book_and_searching_it(server, desktop):
    master = skirmish(server, desktop)
    start_with_the_party_first(master)
    master.locator(".log .rule-button").last.click()
    expect(master.locator(".dialog")).to_contain_text("each side throws 1d6")
    close_dialog(master)

    button(master, "More\u00a0…").click()
    master.locator(".offer-row.refused").first.click()
    master.locator(".toast [data-link]").click()
    expect(master.locator(".dialog .book-text").first).to_be_visible()

    master.reload()
    button(master, "Rules").click()
    master.get_by_label("Search the rule book").fill("KEULE")
    master.locator(".book-table tr", has_text="5\u00a0Ss").filter(
        has=master.get_by_role("rowheader", name="Club", exact=True)
    ).locator(".book-mark").last.click()
    expect(master.locator(".dialog")).to_contain_text("Club: Price")
