"""Three villagers come into a scene, one turns on the party, and then they make peace."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found_village, sit_down
from tests.browser.steps import MAP, act, button, fits_sideways, until


@pytest.fixture
def prepared(tmp_path):
    return found_village(tmp_path)


def looks(page):
    return page.evaluate(f"Object.fromEntries({MAP}.parts.tokens.map(t => [t.label, t.side]))")


def test_villagers_a_battlefield_and_a_change_of_sides(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    dialog = master.locator(".dialog")
    button(master, "Person").click()
    master.get_by_label("Names").fill("Odila (Schulzin), Mirko\nGrete")
    expect(dialog).to_contain_text("Odila, Schulzin · Mirko · Grete")
    act(button(master, "Bring to the table"))
    expect(player.locator(".person", has_text="Odila")).to_contain_text("Schulzin")
    expect(button(master, "Brawl without a map")).to_have_count(0)

    button(master, "Fight").click()
    button(dialog, "Mirko").click()
    button(dialog, "Grete").click()
    act(button(dialog, "Start the fight"))
    until(player, "parts.tokens.length === 6")
    assert looks(player) == {"Ru": 0, "Pi": 0, "Ja": 7, "Od": 7, "Mi": 1, "Gr": 1}
    assert fits_sideways(player)

    master.locator(".party-name", has_text="Grete").click()
    button(master, "Note and tools").click()
    button(dialog, "Change sides").click()
    act(button(master, "Allies"))
    until(player, "parts.tokens.find(token => token.label === 'Gr').side === 6")

    master.locator(".party-name", has_text="Mirko").click()
    button(master, "Note and tools").click()
    button(dialog, "Change sides").click()
    act(button(master, "Bystanders"))
    expect(player.locator(".log")).to_contain_text("Der Kampf ist vorbei")
    act(button(master, "Put the map away"))
    expect(player.locator(".mapless .person")).to_have_count(4)
