"""What a game master and the players do in an adventure. The game master reads English.

Places are written as in an adventure file. A step with a tap budget holds it.
"""

import re

from playwright.sync_api import expect

from tests.browser.steps import (
    MAP,
    PRIMARY,
    act,
    button,
    close_dialog,
    tap_hex,
    tap_object,
    until,
    use_tool,
)
from tests.browser.taps import at_most, type_in
from tischrunde.tabletop.adventures.file.places import read_place

MOST_TAPS_IN_A_FIGHT = 80


def in_bar(master, label):
    expect(master.locator(".dialog")).to_have_count(0)
    return button(master.locator(".actions"), label)


def sit_out(master, *names):
    dialog = use_tool(master, "Who is here")
    for name in names:
        act(button(dialog.get_by_role("group", name=name), "Sit out"))
    close_dialog(master)


def hand_out(master, title, *players):
    """Gives out a handout that was kept for later, and has the players read and close it."""
    button(master, "Chronicle").click()
    master.locator(".handout-row", has_text=title).click()
    button(master.locator(".dialog"), "Hand it out").click()
    for player in players:
        expect(player.locator(".dialog")).to_contain_text(title)
        close_dialog(player)
    button(master, "Table").click()


def give(master, thing, name):
    with at_most(4, master, "Hand over a new trinket"):
        in_bar(master, "Give something").click()
        type_in(master, thing)
        expect(master.get_by_label("Note, only for you")).to_be_visible()
        button(master.locator(".dialog"), name).click()
        act(button(master.locator(".dialog"), "Grant"))


def travel(master, scene, span):
    with at_most(4, master, "Travel to another scene"):
        in_bar(master, "Travel").click()
        for label in (scene, span):
            button(master.locator(".dialog"), label).click()
        act(button(master.locator(".dialog"), "Set out"))


def tap_in_note(master, words):
    """Taps dice, a check or a random table in the note beside the map."""
    button(master.locator(".side-panel .note-box"), words).click()


def check_blind(master, words):
    """Rolls a check that the note names for the whole party, and gives the log's card."""
    with at_most(3, master, "A blind check for the whole party"):
        tap_in_note(master, words)
        act(button(master.locator(".dialog"), "Roll blind"))
    return master.locator(".log .log-card", has_text="Blind check").last


def _tap_first(page, condition):
    found = f"parts.objects?.find(object => {condition})"
    until(page, found)
    tap_object(page, page.evaluate(f"(parts => {found}.id)({MAP}.parts)"))


def tap_thing(page, place):
    """Taps the door or fixture that `tischrunde adventure` draws at this place."""
    _tap_first(page, f"String(object.at) === String({list(read_place(place))})")


def read_room(master, number):
    """Gives the panel with the room's text and note."""
    panel = master.locator(".side-panel")
    with at_most(1, master, "Read a room's note"):
        _tap_first(master, f"object.number === {number}")
        expect(panel.locator("h2").first).to_contain_text(f"{number} · ")
    return panel


def handle(player, place, label):
    """Taps an object, and then the button with this label."""
    with at_most(2, player, label):
        tap_thing(player, place)
        act(button(player.locator(".actions"), label))


def choose(page, label):
    """Takes an offer from the full list, wherever the bar ranks it."""
    page.locator(".actions").get_by_role("button", name=re.compile(r"^(More|Mehr)\s…")).click()
    act(page.locator(".offer-row", has_text=label))
    expect(page.locator(".dialog")).to_have_count(0)


def walk_to(player, place, label="Walk there"):
    at = read_place(place)
    tap_hex(player, at.column, at.row)
    act(button(player.locator(".actions"), label))


def settle(master, answer):
    """Decides on a trap, a search or an exit."""
    act(button(master.locator(".incident"), answer))


def throw_well(page):
    """With real dice: the first total that succeeds, which in KERR is the best, or the highest."""
    pad = page.locator(".actions .pad")
    pad.wait_for()
    good = pad.locator(".tone-good")
    act(good if good.count() else pad.locator(".btn").last)


def throw_badly(page):
    """With real dice: the first total that fails, or the lowest."""
    pad = page.locator(".actions .pad")
    pad.wait_for()
    bad = pad.locator(".tone-bad")
    act(bad if bad.count() else pad.locator(".btn"))


def win_the_fight(master, *players):
    """All take what the table proposes. With real dice, the party throws well and foes badly."""
    for _tap in range(MOST_TAPS_IN_A_FIGHT):
        if master.locator(".talk-bar .btn").count():
            return
        if thrower := next((p for p in players if p.locator(".actions .pad").count()), None):
            throw_well(thrower)
        elif master.locator(".actions .pad").count():
            throw_badly(master)
        else:
            own = (button(master, label) for label in ("Next turn", "All attack"))
            controls = (*(p.locator(PRIMARY) for p in players), *own, master.locator(PRIMARY))
            act(next(control for control in controls if control.count()))
    raise AssertionError("The fight does not end.")
