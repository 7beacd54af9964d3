"""The game master builds a small dungeon, and shows it."""

from playwright.sync_api import expect

from tests.browser.steps import (
    MAP,
    act,
    button,
    close_dialog,
    skirmish,
    tap_hex,
    tap_object,
    until,
)
from tests.browser.test_scenes import choose, drag


def object_of(page, kind):
    until(page, f"parts.objects.some(object => object.kind === '{kind}')")
    return page.evaluate(f"{MAP}.parts.objects.find(object => object.kind === '{kind}').id")


def keep(page, label="Keep the changes"):
    act(button(page, label))
    expect(page.locator(".dialog")).to_have_count(0)


def test_a_dungeon_is_dug_furnished_and_shown(server, desktop):
    master = skirmish(server, desktop)
    button(master, "Scenes").click()
    button(master.locator(".pane"), "New scene").click()
    master.get_by_label("Name", exact=True).fill("The vault")
    act(button(master, "As a dungeon"))
    expect(master.locator(".dialog")).to_have_count(0)

    until(master, "parts.scenery.tool === 'rectangle'")
    drag(master, (10, 4), (15, 10))
    until(master, "parts.rows[4] === '##########......####'")
    choose(master, "Corridor")
    until(master, "parts.scenery.tool === 'corridor'")
    drag(master, (3, 7), (11, 7))
    until(master, "parts.rows[7].includes('.'.repeat(12))")

    choose(master, "Objects")
    until(master, "parts.scenery.tool === 'spot'")
    tap_hex(master, 9, 7)
    tap_object(master, object_of(master, "door"))
    choose(master, "Locked")
    master.get_by_label("Name of its key").fill("Rusty key")
    expect(master.locator(".dialog")).to_contain_text("No thing has that name yet")
    keep(master)
    expect(master.locator(".map-object.map-locked")).to_have_count(1)

    choose(master, "Chest")
    until(master, "!parts.scenery.tool")
    tap_hex(master, 12, 9)
    until(master, "parts.objects.length === 2")
    close_dialog(master)
    until(master, "parts.objects.length === 1")
    tap_hex(master, 14, 5)
    button(master, "Put something in").click()
    master.get_by_label("A new thing, in your own words").fill("Rusty key")
    act(button(master, "Add"))
    expect(master.locator(".dialog")).to_have_count(1)
    expect(master.locator(".dialog")).to_contain_text("Rusty key")
    keep(master, "Place on the map")
    drag(master, (14, 5), (1, 6))
    until(master, "parts.objects.some(o => o.kind === 'container' && String(o.at) === '-2,6')")

    act(button(master, "Show to everyone"))
    button(master, "Table").click()
    expect(master.locator(".stage .map-object")).to_have_count(2)
