from contextlib import closing

from playwright.sync_api import expect

from tests.browser.steps import (
    button,
    close_dialog,
    connected,
    fits_sideways,
    join_as_alrik,
    skirmish,
)
from tischrunde.campaign import Library

DARK_GROUND = "rgba(23, 20, 15, 0.91)"


def type_in(page, line):
    field = page.get_by_label("Message or dice").filter(visible=True)
    field.fill(line)
    field.press("Enter")
    expect(field).to_have_value("")


def test_what_is_said_has_a_dark_ground_over_a_phones_map(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    button(player, "Show the map").click()
    for line, card in (("Mind the river", ".log-chat"), ("/t Alrik It lies", ".log-whisper")):
        type_in(master, line)
        expect(player.locator(f".newest {card}")).to_have_css("background-color", DARK_GROUND)


def test_talk_secrets_handouts_notes_and_the_record(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    type_in(master, "/s 1d6+77")
    type_in(master, "/t Alrik The <b>host</b> lies")
    expect(player.locator(".toast")).to_contain_text("A whisper for you")
    button(player, "Chronicle").click()
    expect(player.locator(".chronicle .log-whisper")).to_contain_text("The <b>host</b> lies")
    type_in(player, "Good evening")
    expect(master.locator(".log .log-chat")).to_have_text("AlrikGood evening")
    assert "1d6+77" not in player.content()

    button(master, "Chronicle").click()
    master.get_by_label("Search the chronicle").fill("secret")
    expect(master.locator(".chronicle-row")).to_have_count(1)
    expect(button(master, "Go back to here")).to_have_count(1)
    button(master, "New handout").click()
    master.get_by_label("Title", exact=True).fill("A letter")
    close_dialog(master)
    button(master, "New handout").click()
    expect(master.get_by_label("Title", exact=True)).to_have_value("A letter")
    master.get_by_label("Text", exact=True).fill("Come at midnight")
    button(master, "Hand it out").click()
    expect(player.locator(".dialog")).to_contain_text("Come at midnight")
    close_dialog(player)

    button(player, "Notes").click()
    player.get_by_label("Notes").fill("Ask the host")
    button(player, "Record").click()
    with player.expect_download() as download:
        button(player, "Download as Markdown").click()
    record = download.value.path().read_text(encoding="utf-8")
    assert "Good evening" in record
    assert "1d6+77" not in record
    assert fits_sideways(player)
    player.reload()
    button(player, "Chronicle").click()
    expect(player.get_by_label("Notes")).to_have_value("Ask the host")


def pressed(page, name):
    expect(button(page, name)).to_have_attribute("aria-pressed", "true")


def finish_dialog(page, name):
    button(page, name).click()
    expect(page.locator(".dialog")).to_have_count(0)


def test_a_kept_handout_goes_to_its_reader_and_a_removed_one_comes_back(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    button(master, "Chronicle").click()
    button(master, "New handout").click()
    dialog, row = master.locator(".dialog"), master.locator(".handout-row")
    master.get_by_label("Title", exact=True).fill("A letter")
    button(dialog, "Alrik").click()
    pressed(dialog, "Alrik")
    finish_dialog(master, "Keep for later")
    row.click()
    pressed(dialog, "Alrik")
    master.get_by_label("Text", exact=True).fill("Come at midnight")
    button(dialog, "Close").click()
    button(
        master.locator(".dialog", has_text="What you have typed will be lost"), "Keep it"
    ).click()
    finish_dialog(master, "Save")
    expect(row).to_contain_text("Not shown yet · for Alrik")
    assert "midnight" not in player.content()

    row.click()
    button(dialog, "Alrik").click()
    button(dialog, "Hand it out").click()
    expect(master.locator(".toast")).to_contain_text("Choose who gets it")
    button(dialog, "Alrik").click()
    finish_dialog(master, "Hand it out")
    expect(row).to_contain_text("Shown to Alrik")
    expect(player.locator(".dialog")).to_contain_text("Come at midnight")
    close_dialog(player)

    button(player, "Chronicle").click()
    expect(player.locator(".chronicle .log-handout")).to_have_count(1)
    row.click()
    finish_dialog(master, "Remove")
    expect(player.locator(".chronicle .log-handout")).to_have_count(0)
    master.get_by_text("Removed handouts", exact=True).click()
    button(master, "Bring it back").click()
    expect(row).to_contain_text("Shown to Alrik")
    expect(player.locator(".chronicle .log-handout")).to_contain_text("Come at midnight")


def test_whispering_lasts_until_it_is_changed(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    field = master.get_by_label("Message or dice").filter(visible=True)
    mode = master.locator(".chat-mode").filter(visible=True)
    button(master, "Chronicle").click()
    expect(master.locator(".chronicle")).to_be_visible()
    button(master, "Who hears it").click()
    finish_dialog(master, "Whisper to Alrik")
    for tab, line in (("Table", "first"), ("Chronicle", "second")):
        button(master, tab).click()
        expect(master.locator(".chronicle")).to_have_count(int(tab == "Chronicle"))
        expect(field).to_have_attribute("placeholder", "Whisper to Alrik")
        expect(mode).to_contain_text("Whispering to Alrik")
        type_in(master, line)
        expect(player.locator(".log .log-whisper").last).to_contain_text(line)
    type_in(master, "1d6+77 # trap")
    expect(master.locator(".chronicle-row").last).to_contain_text("Secret roll")

    seat = player.url.rpartition("/")[2]
    player.close()
    field.fill("half typed")
    server.kill()
    with closing(Library(server.data)) as library:
        campaign, listener = library.seat(seat)
        campaign.seating.withdraw(campaign.seats.game_master.id, listener.id)
    server.start()
    expect(mode).to_contain_text("Alrik has left the table")
    button(connected(master), "Chronicle").click()
    expect(field).to_have_value("half typed")
    field.press("Enter")
    expect(master.locator(".toast")).to_contain_text("not at the table")
    button(master, "Who hears it").click()
    finish_dialog(master, "Everyone")
    expect(mode).to_have_count(0)
    type_in(master, "aloud")
    expect(master.locator(".log .log-chat")).to_have_text("Game masteraloud")


def open_notes(page):
    button(connected(page), "Chronicle").click()
    return page.get_by_label("Notes")


def test_notes_outlast_a_reload_a_stopped_server_and_a_second_tab(server, desktop):
    first = skirmish(server, desktop)
    open_notes(first).fill("rope")
    first.reload()
    expect(open_notes(first)).to_have_value("rope")
    expect(first.locator(".chronicle-notes")).to_contain_text("Saved as you type")

    second = first.context.new_page()
    second.goto(first.url)
    expect(open_notes(second)).to_have_value("rope")
    server.kill()
    first.get_by_label("Notes").fill("oil\nrope")
    second.get_by_label("Notes").fill("rope\nbread")
    expect(first.locator(".chronicle-notes")).to_contain_text("Not saved yet")
    link = first.url
    second.close()
    server.start()
    expect(first.locator(".chronicle")).to_have_count(0)  # It has reloaded, and shows no notes.
    expect(open_notes(desktop(link, "en"))).to_have_value("oil\nrope\nbread")


def test_a_story_that_is_being_written_outlasts_a_reload(server, desktop, phone):
    player = join_as_alrik(skirmish(server, desktop), phone)

    def first_field():
        button(connected(player), "Sheet").click()
        button(player, "Write the story").click()
        return player.locator(".dialog textarea").first

    first_field().fill("Born at sea")
    player.reload()
    expect(first_field()).to_have_value("Born at sea")
    finish_dialog(player, "Keep the changes")
    expect(player.locator(".story-words").first).to_have_text("Born at sea")
