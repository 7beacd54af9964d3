from playwright.sync_api import expect

from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    close_dialog,
    commit_of,
    fits_sideways,
    skirmish,
)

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
    calm = commit_of(table)
    act(table.locator(PRIMARY))
    button(start, "Restore").click()
    expect(table.locator(".table-page")).to_have_attribute("data-commit", str(calm))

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
