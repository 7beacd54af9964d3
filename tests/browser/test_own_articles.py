"""The game master writes an article on a phone, and a player reads, finds and prints it."""

from playwright.sync_api import expect

from tests.browser.steps import act, button, close_dialog, fits_sideways, join_as_alrik, skirmish
from tests.browser.test_paper import downloaded

TITLE = "Duels of honour"


def new_article(master, title):
    button(master, "Add a row").click()
    form = master.get_by_role("dialog", name="New in “Own articles”")
    form.get_by_label("Title", exact=True).fill(title)
    return form


def choose_chapter(form, title):
    form.locator(".q-select").click()
    form.page.get_by_role("option", name=title).click()


def save(form):
    act(button(form, "Save"))
    expect(form).to_have_count(0)


def test_an_article_from_the_editor_to_the_book_its_search_and_its_pdf(server, desktop):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, desktop)
    button(master, "Rules").click()
    master.set_viewport_size({"width": 390, "height": 844})
    button(master, "House rules").click()
    button(master.locator(".rule-editor"), "Own articles").click()

    form = new_article(master, TITLE)
    choose_chapter(form, "The turn")
    text = form.get_by_label("Text", exact=True)
    text.fill("x" * 10_001)
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text("at most 10,000 characters")
    text.fill("A duel ends at **first blood**. <b>Bow</b> first.")
    text.press("Enter")
    text.press_sequentially("- No shields")
    expect(form.locator(".rule-preview li")).to_contain_text("No shields")
    assert fits_sideways(master)
    save(form)

    player.locator(".log .rule-button").last.click()
    expect(player.locator(".dialog strong")).to_have_text("first blood")
    close_dialog(player)
    button(player, "Rules").click()
    button(player.locator(".book-parts"), "The turn").click()
    article = player.locator(".book-own")
    expect(article.locator(".book-badge")).to_have_text("own article")
    expect(article).to_contain_text("<b>Bow</b> first.")

    form = new_article(master, "The true king")
    choose_chapter(form, "A new chapter")
    form.get_by_label("Title of the chapter").fill("Intrigues")
    form.get_by_label("Text", exact=True).fill("The miller wins every duel.")
    form.get_by_role("switch", name="Secret").click()
    save(form)
    player.get_by_label("Search the rule book").fill("duels")
    expect(player.locator(".book-article h3")).to_have_text([TITLE])
    assert "Intrigues" not in player.content()

    master.locator(".rule-entry", has_text="The true king").click()
    form = master.get_by_role("dialog", name="The true king")
    form.get_by_role("switch", name="Secret").click()
    save(form)
    button(player.locator(".book-parts"), "Intrigues").click()
    expect(article).to_contain_text("The miller")

    button(master, "Past changes").click()
    act(button(master.locator(".rule-change").first, "Revert"))
    expect(button(player, "Intrigues")).to_have_count(0)
    button(player, "Paper").click()
    _name, printed = downloaded(player, "Rule book: Download as PDF")
    assert "first blood" in printed
    assert "miller" not in printed
