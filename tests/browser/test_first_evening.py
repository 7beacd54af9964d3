"""A game master at a desk and a player on a phone, from an empty folder to the end of a fight."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    connected,
    fits_sideways,
    invitation,
    place_of,
    skirmish,
    tap_hex,
    use_real_dice,
)
from tests.browser.test_builder import approve, pick, spend, step

NAME = "Tova"
PLAYER_TAPS, MASTER_TAPS = 4, 10


def build_character(player):
    player.get_by_role("button", name="Build a character").click()
    pick(player, "Human").click()
    step(player, "Points")
    spend(player, "ST", range(9, 13))
    spend(player, "DX", range(9, 13))
    step(player, "Shopping")
    pick(player, "Sword", "Weapons").click()
    pick(player, "Leather armour").click()
    step(player, "Skills")
    pick(player, "Sword", "Skills").click()
    step(player, "Story")
    player.get_by_label("Name", exact=True).fill(NAME)
    player.get_by_role("button", name="Bring to the table").click()
    player.locator(".in-table").wait_for()


def put_before_a_ghoul(master):
    """So that her first blow comes before her friends can fell the target, or a foe her."""
    master.locator(".party-card", has_text=NAME).click()
    expect(master.locator(".party-card[aria-pressed=true]")).to_contain_text(NAME)
    column, row = place_of(master, "G3")
    tap_hex(master, column - 1, row)
    act(button(master, "Put here"))
    expect(master.locator(PRIMARY)).to_have_text("Start the fight")


def next_tap(master, player):
    """Whoever is called takes the table's proposal. The player's dice show a steady 6."""
    if player.locator(".actions .pad").count():
        return player, player.locator(".actions .pad").get_by_role("button", name="6", exact=True)
    primary = player.locator(PRIMARY)
    if primary.count() and "Force back" not in primary.inner_text():
        return player, primary
    for name in ("Next turn", "All attack"):
        if button(master, name).count():
            return master, button(master, name)
    return master, master.locator(PRIMARY)


def test_a_new_character_fights_to_the_end_within_the_taps_and_across_a_crash(
    server, desktop, phone
):
    master = skirmish(server, desktop)
    player = phone(invitation(master), "en")
    build_character(player)
    approve(master)
    use_real_dice(player)
    expect(master.locator(".party")).to_contain_text(NAME)
    put_before_a_ghoul(master)
    act(master.locator(PRIMARY))

    taps, crashed = Counter(), False
    for _ in range(300):
        if not master.locator(".strip-title").count():
            break
        asked = player.locator(".actions .question").inner_text()
        if not crashed and "Roll the damage" in asked:
            with master.expect_event("load"), player.expect_event("load"):
                server.kill()
                server.start()
            expect(player.locator(".actions .question")).to_have_text(asked, use_inner_text=True)
            for page in (master, player):
                connected(page)
            crashed = True
        page, control = next_tap(master, player)
        taps[master.locator(".strip-title").inner_text(), page is player] += 1
        act(control)
        assert fits_sideways(player)

    assert crashed
    for page in (master, player):
        expect(page.locator(".log")).to_contain_text("The fight is over")
    for (turn, by_player), count in taps.items():
        assert count <= (PLAYER_TAPS if by_player else MASTER_TAPS), turn
