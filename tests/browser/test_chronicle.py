from playwright.sync_api import expect

from tests.browser.steps import button, close_dialog, fits_sideways, join_as_alrik, skirmish


def type_in(page, line):
    field = page.get_by_label("Message or dice").filter(visible=True)
    field.fill(line)
    field.press("Enter")
    expect(field).to_have_value("")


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
