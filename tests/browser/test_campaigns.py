from contextlib import closing

from playwright.sync_api import expect

from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    connected,
    fits_sideways,
    invitation,
    join_as_alrik,
    skirmish,
    use_tool,
)
from tischrunde.campaign import Campaign
from tischrunde.campaign.pictures.uploads import Upload, save_picture
from tischrunde.campaign.storage.store import Store

NAME = "Jörg Süßholz & Söhne <b>"


def look_after(page):
    expect(page.locator(".dialog")).to_have_count(0)
    button(page, "Rename, export, restore or delete").last.click()


def test_a_campaign_is_renamed_restored_exported_imported_and_deleted(server, desktop, phone):
    table = skirmish(server, desktop)
    start = phone(server.host_link, "en")
    look_after(start)
    start.locator(".dialog input").fill(NAME)
    button(start, "Rename").click()
    expect(start.locator(".campaign")).to_contain_text(NAME)

    look_after(start)
    button(start, "Back up now").click()
    look_after(start)
    act(table.locator(PRIMARY))
    expect(table.locator(".table-page.fighting")).to_be_visible()
    button(start, "Restore").click()
    expect(table.locator(".table-page:not(.fighting)")).to_be_visible()

    look_after(start)
    expect(start.locator(".dialog")).to_contain_text("Before a restore")
    with start.expect_download() as download:
        button(start, "Export").click()
    assert download.value.suggested_filename == "Jörg-Süßholz-Söhne-b.zip"
    close_dialog(start)
    picker = start.locator("input[type=file]")
    picker.set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": b"no zip"})
    expect(start.locator(".toast-bad")).to_contain_text("Nothing was imported")
    picker.set_input_files(download.value.path())
    expect(start.locator(".campaign", has_text=NAME)).to_have_count(2)
    assert fits_sideways(start)

    look_after(start)
    button(start, "Delete …").click()
    button(start, "Delete for good").click()
    expect(start.locator(".campaign")).to_have_count(1)
    expect(table.locator(".table-page")).to_have_count(0)


def test_a_players_open_page_follows_a_restore_and_its_taking_back(server, desktop, phone):
    def roll_up_a_character(page, name):
        button(page, "Build a character").click()
        button(page, "Roll up a whole character").click()
        page.get_by_label("Quirks").wait_for()
        page.get_by_label("Name", exact=True).fill(name)
        button(page, "Bring to the table").click()
        expect(page.locator(".dialog")).to_have_count(0)
        expect(page.locator(".table-page")).to_contain_text(name)

    link = invitation(skirmish(server, desktop))
    start = desktop(server.host_link, "en")
    look_after(start)
    button(start, "Back up now").click()
    first = phone(link, "en")
    roll_up_a_character(first, "Mira")

    look_after(start)
    button(start, "Restore").click()
    expect(first.get_by_role("heading", name="Who will you be?")).to_be_visible()
    second = phone(link, "en")
    roll_up_a_character(second, "Tamo")
    first.reload()
    expect(connected(first).get_by_role("heading", name="Who will you be?")).to_be_visible()

    look_after(start)
    button(start.locator(".shelf-backup", has_text="Before a restore"), "Restore").click()
    expect(second.get_by_role("heading", name="Who will you be?")).to_be_visible()
    expect(first.locator(".table-page")).to_contain_text("Mira")
    expect(first.get_by_role("heading", name="Who will you be?")).to_have_count(0)


def test_an_import_leads_to_seating_and_its_card_differs(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    with closing(Store(next(server.data.glob("*.tischrunde")))) as store:
        save_picture(Campaign(store), Upload(f"scene-{0:032}", 1, bytes(2_000_000)))
    start = desktop(server.host_link, "en")
    expect(start.locator(".campaign")).to_contain_text("Last played: ")
    look_after(start)
    button(start, "Clear out unused pictures").click()
    expect(start.get_by_text("2 MB of pictures were cleared out.")).to_be_visible()
    look_after(start)
    with start.expect_download() as download:
        button(start, "Export").click()
    assert download.value.path().stat().st_size < 1_000_000
    close_dialog(start)

    start.locator("input[type=file]").set_input_files(download.value.path())
    expect(start.locator(".dialog")).to_contain_text("its players need new links")
    seat = connected(start).get_by_role("region", name="Alrik")
    button(seat, "Show this seat’s link").click()
    old_seat = player.url
    player.goto(start.get_by_label("Link", exact=True).input_value())
    expect(seat).to_contain_text("here now")
    assert player.url != old_seat

    start.reload()
    link = invitation(connected(start))
    seats = use_tool(start, "Who is here")
    for left in (2, 1, 0):
        button(seats.get_by_role("region", name="With you"), "Give to Alrik").first.click()
        expect(button(seats, "Give to Alrik")).to_have_count(left)
    expect(phone(link, "en").locator(".choice")).to_contain_text("Ask for yours below")
    start.goto(server.host_link)
    expect(start.locator(".campaign")).to_have_count(2)
    expect(start.locator(".campaign", has_text="Imported: ")).to_have_count(1)
