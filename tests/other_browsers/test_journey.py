"""A game master at a desk and a player on a phone, from the start page through the first turn."""

import pytest

from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.steps import MAP, PRIMARY
from tischrunde.hexes import Hex

PAD = ".actions .pad .btn"
LINK = """() => document.querySelector("[aria-label='Invitation link']")?.value"""
PLACE = f"(label) => {MAP}?.parts?.tokens?.find((token) => token.label === label)?.at"
PROPOSES_TO_GO = f"(to) => String({MAP}.parts.overlay.path.at(-1)) === String(to)"


def act(page, other, selector, words=""):
    """Tap something that changes the game, and wait until both screens show the change."""
    before = page.commit
    page.tap(selector, words)
    page.reach(before + 1)
    other.reach(page.commit)


def join(master, open_page, name):
    master.tap(".btn", "Invite")
    player = open_page(PHONE, master.until(LINK))
    master.close_dialog()
    player.tap(".free-character", name)
    player.shows(".in-table")
    return player


def use_real_dice(page):
    page.tap("[aria-label=Settings]")
    for switch in ("Real dice", "initiative by hand"):
        page.tap("[role=switch]", switch)
        page.shows("[aria-checked=true]", switch)
    page.close_dialog()


def play_on(master, player):
    """Whoever is called takes the table's proposal. The party wins the initiative with a 6."""
    if player.has(PAD):
        act(player, master, PAD, "6")
    elif player.has(PRIMARY):
        act(player, master, PRIMARY)
    else:
        act(master, player, PRIMARY)


def take_a_step(master, player, label):
    start = Hex(*player.until(PLACE, label))
    goal = Hex.at(start.column + 1, start.row)
    player.tap_hex(goal)
    player.until(PROPOSES_TO_GO, list(goal))
    act(player, master, PRIMARY)
    for page in (master, player):
        page.until(f"(label, at) => String(({PLACE})(label)) === String(at)", label, list(goal))


@pytest.mark.parametrize(("rules", "name"), [("KERR", "Alrik"), ("Alpha", "Brandt")])
def test_joining_and_one_turn(server, open_page, rules, name):
    master = open_page(DESKTOP, server.host_link)
    master.tap(f".skirmish:nth-child({['KERR', 'Alpha'].index(rules) + 1}) .btn-primary")
    player = join(master, open_page, name)
    use_real_dice(player)
    act(master, player, PRIMARY, "Start the fight")

    stepped = False
    for _ in range(60):
        if master.has(".strip-title", " 2"):
            break
        if not stepped and player.has(".whose-calls") and player.has(".whose-where", "Move"):
            take_a_step(master, player, name[:2])
            stepped = True
        else:
            play_on(master, player)
    assert stepped
    master.shows(".strip-title", " 2")

    player.tap(".tabs .btn", "Chronicle")
    player.tap(".chronicle .chat-field input")
    player.window.type("Grüße!\ue007")  # WebDriver's Enter.
    master.shows(".log", "Grüße!")
    player.window.goto(server.url)
    player.tap("a.campaign", name)
    player.shows(".table-page.fighting")
    assert player.until("() => document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_scripts_error_is_noticed(server, open_page):
    page = open_page(PHONE, server.url)
    page.window.evaluate(
        """() => void document.head.append(Object.assign(document.createElement("script"), {
            text: "Promise.reject('Xyzzy'); console.error('Plugh'); throw Error('Frotz')",
        }))"""
    )
    page.until("() => ['Xyzzy', 'Plugh', 'Frotz'].every((w) => sessionStorage.errors?.includes(w))")
    page.window.goto(server.host_link)
    assert len(page.errors) == 3
    page.window.evaluate("() => sessionStorage.clear()")
