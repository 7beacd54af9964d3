"""A player is called by the page's title, and by a sound or a buzz if they want."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import ask_for_a_check, begin_fight, found_fight
from tests.browser.steps import PRIMARY, act, button, close_dialog, connected, throw
from tischrunde.campaign import Role

LISTEN = """
    window.heard = { notes: 0, buzzes: 0 };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        heard.notes += this.context.state === "running";
        start.call(this, when);
    };
    navigator.vibrate = () => ++heard.buzzes;
"""
SOUND, BUZZ = "Play a sound when it is my turn", "Buzz when it is my turn"
QUIET = "At the pass"


@pytest.fixture
def rules():
    return "kerr"


@pytest.fixture
def prepared(rules, tmp_path):
    return found_fight(tmp_path, "A . . . . . . . . . . . . . . 1 . . . . . . . . . B", rules)


@pytest.fixture
def master(server, prepared, desktop):
    return desktop(server.url + prepared[Role.GAME_MASTER], "en")


@pytest.fixture
def listen(server, prepared, phone):
    def sit_down(mark, *wanted, script=LISTEN):
        page = phone(None, "en")
        page.add_init_script(script)
        page.goto(server.url + prepared[mark])
        button(connected(page), "Settings").click()
        expect(page.get_by_role("switch", name=SOUND)).not_to_be_checked()
        for name in wanted:
            page.get_by_role("switch", name=name).tap()
            expect(page.get_by_role("switch", name=name)).to_be_checked()
        if wanted:  # Each is tried out as it is switched on.
            page.wait_for_function("heard.notes === 2 && heard.buzzes === 1")
            page.evaluate("heard = { notes: 0, buzzes: 0 }")
        close_dialog(page)
        return page

    return sit_down


def calls(page):
    """An opened dialog shows that all earlier messages have arrived."""
    button(page, "Settings").click()
    close_dialog(page)
    heard = page.evaluate("heard")
    assert heard["notes"] == 2 * heard["buzzes"]
    return heard["buzzes"]


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_a_turn_calls_once_and_the_title_goes_back(master, listen):
    player = listen("A", SOUND, BUZZ)
    expect(player).to_have_title(QUIET)
    other = listen("B")
    begin_fight(master, player)
    expect(player).to_have_title(f"● Your turn · {QUIET}")
    expect(other).to_have_title(f"● Your turn · {QUIET}")
    called = calls(player)
    assert called == 2, "Once for the initiative, and once for the move."

    act(other.locator(PRIMARY))
    expect(other).to_have_title(QUIET)
    act(player.locator(PRIMARY))
    expect(player).to_have_title(QUIET)
    act(button(master, "Take back"))
    expect(player).to_have_title(f"● Your turn · {QUIET}")
    assert (calls(player), calls(other)) == (called, 0)

    player.reload()
    expect(player).to_have_title(f"● Your turn · {QUIET}")
    button(connected(player), "Settings").click()
    expect(player.get_by_role("switch", name=SOUND)).to_be_checked()
    close_dialog(player)
    assert calls(player) == 0


def test_a_request_calls_unless_it_is_blind_or_ones_own_doing(master, listen):
    player, other = listen("A", SOUND, BUZZ), listen("B", SOUND, BUZZ)
    act(player.locator(".tile").first)
    expect(player).to_have_title(f"● Your roll · {QUIET}")
    throw(player, 10)
    ask_for_a_check(master, "Roll blind")
    while master.locator(".pad").count():
        throw(master, 10)
    assert (calls(player), calls(other)) == (0, 0)
    assert player.title() == other.title() == QUIET

    ask_for_a_check(master)
    expect(player).to_have_title(f"● Your roll · {QUIET}")
    throw(other, 10)
    expect(other).to_have_title(QUIET)
    assert (calls(player), calls(other)) == (1, 1)


def test_a_device_that_cannot_buzz_is_not_offered_to(listen):
    player = listen("A", script="delete Navigator.prototype.vibrate")
    button(player, "Settings").click()
    expect(player.get_by_role("switch", name=SOUND)).to_be_visible()
    expect(player.get_by_role("switch", name=BUZZ)).to_have_count(0)
