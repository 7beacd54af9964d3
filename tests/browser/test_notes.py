"""A game master's note with its dice and a random table, a reload while typing, and the search."""

from playwright.sync_api import expect

from tests.browser.steps import act, button, close_dialog, connected, skirmish

NOTE = "**Odila** pays 2d6×10 Ss.\nOn the way: Road. <img src=x onerror=alert(1)>"


def test_a_note_rolls_its_dice_and_tables_and_survives_a_reload(server, desktop):
    master = skirmish(server, desktop)
    note = master.locator(".side-panel .note-box")

    button(master, "Random tables").click()
    button(master, "New table").click()
    editor = master.locator(".table-editor")
    editor.locator("textarea").fill("d6 Road\n1-2 2 wolves [tame]\n4-6 2 wolves [tame]")
    expect(editor).to_contain_text("There is no result for 3.")
    editor.locator("textarea").fill("d6 Road\n1-3 2 wolves [tame]\n4-6 2 wolves [tame]")
    expect(editor).to_contain_text("Creature: 2 × Wolf")
    act(button(master, "Keep the table"))
    expect(editor).to_have_count(0)
    close_dialog(master)

    button(note, "Write a note").click()
    note.locator("textarea").fill(NOTE)
    master.reload()
    expect(connected(master).locator(".note-box strong")).to_have_text("Odila")
    expect(note.locator("img")).to_have_count(0)

    act(button(note, "2d6×10"))
    expect(note.locator(".note-roll")).to_contain_text("Secret roll")
    act(button(note, "Road"))
    act(button(note, "Read it out"))
    expect(master.locator(".log .log-card").last).to_have_text("Game master2 wolves")
    act(button(note, "Bring in: 2 × Wolf"))
    expect(note.locator(".note-roll .cluster .btn")).to_have_count(0)

    button(master, "Search").click()
    master.locator(".note-search input").fill("ODILA")
    expect(master.locator(".note-hit mark")).to_have_text("Odila")
    master.locator(".note-hit").click()
    expect(master.locator(".dialog .note-box")).to_contain_text("Odila pays")
