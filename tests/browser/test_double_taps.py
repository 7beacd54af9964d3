"""A tap counts once, and for the button that was seen."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PRIMARY, act, button, commit_of
from tischrunde.campaign import Library
from tischrunde.registry import ruleset_named

AS_ON_IOS = "Object.defineProperty(UIEvent.prototype, 'detail', { get: () => 1 })"
# Messages from the server wait in `held`, as on a slow link.
HOLD = """() => {
    const { ws } = socket.io.engine.transport, receive = ws.onmessage, held = [];
    ws.onmessage = (message) => held.push(message);
    window.release = () => held.forEach((ws.onmessage = receive));
}"""


@pytest.fixture
def prepared(tmp_path):
    with closing(Library(tmp_path / "data")) as library:
        campaign = library.start_skirmish(ruleset_named("kerr"))
        return campaign.seating.set_preferences(campaign.seats.game_master.id, real_dice=True).token


@pytest.fixture
def table(server, prepared):
    return f"{server.url}/t/{prepared}"


class Finger:
    """Touches at the times that it is told, however slowly the test runs."""

    def __init__(self, page):
        self._browser, self._clock = page.context.new_cdp_session(page), page.evaluate("Date.now()")

    def down(self, place, after=1000):
        self._touch("touchStart", [place], after)

    def up(self):
        self._touch("touchEnd", [], 40)

    def tap(self, place, after=1000):
        self.down(place, after)
        self.up()

    def _touch(self, kind, points, after):
        self._clock += after
        touch = {"type": kind, "touchPoints": points, "timestamp": self._clock / 1000}
        self._browser.send("Input.dispatchTouchEvent", touch)


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def key(page, total):
    return page.locator(".pad").get_by_role("button", name=str(total), exact=True)


def shown_at(page, commit):
    expect(page.locator(".table-page")).to_have_attribute("data-commit", str(commit))


def commit_at_rest(page):
    """Events are handled in order, so an opened dialog shows that none is still on its way."""
    button(page, "Settings").click()
    expect(page.locator(".dialog")).to_be_visible()
    return commit_of(page)


def hold_messages(page):
    page.wait_for_function("socket.io.engine.transport.name === 'websocket'")
    page.evaluate(HOLD)


def test_a_double_click_plays_once(table, desktop):
    page = desktop(table, "en")
    start = commit_of(page)
    act(page.locator(PRIMARY))
    # By the second click the pad asks for the other side's die.
    act(key(page, 6))
    page.mouse.move(**middle(key(page, 6)))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    act(key(page, 1))
    shown_at(page, start + 3)
    button(page, "Take back").dblclick()
    page.locator(".redo").click()
    expect(page.locator(".redo")).to_be_disabled()
    assert commit_of(page) == start + 5


@pytest.mark.parametrize(
    ("second", "pause", "played"), [(6, 150, 1), (6, 900, 2), (1, 150, 2)], ids=str
)
def test_a_double_tap_is_told_by_time_and_place(table, phone, second, pause, played):
    page = phone(table, "en")
    page.evaluate(f"() => {{ {AS_ON_IOS} }}")
    act(page.locator(PRIMARY))
    start, finger = commit_of(page), Finger(page)
    finger.tap(middle(key(page, 6)))
    shown_at(page, start + 1)
    finger.tap(middle(key(page, second)), after=pause)
    assert commit_at_rest(page) == start + played


@pytest.fixture
def two_pages(table, phone, desktop):
    """The same seat twice, with the party to move."""
    page, other = phone(table, "en"), desktop(table, "en")
    act(other.locator(PRIMARY))
    act(key(other, 6))
    act(key(other, 1))
    return page, other


def test_a_tap_on_its_way_reaches_the_redrawn_button(two_pages):
    page, _other = two_pages
    left, more = button(page, "Turn left"), button(page, "More\u00a0…")
    tapped = more.element_handle()
    hold_messages(page)
    left.click()
    more.click()
    page.evaluate("release()")
    expect(page.locator(".dialog")).to_contain_text("More actions")
    assert not tapped.evaluate("button => button.isConnected")


def test_a_button_that_is_redrawn_under_the_mouse_is_pressed(two_pages):
    _page, page = two_pages
    more = button(page, "More\u00a0…")
    pressed = more.element_handle()
    page.mouse.move(**middle(more))
    page.mouse.down()
    button(page, "Turn left").dispatch_event("click")
    page.wait_for_function("button => !button.isConnected", arg=pressed)
    page.mouse.up()
    expect(page.locator(".dialog")).to_have_count(1)
    expect(page.locator(".dialog")).to_contain_text("More actions")


@pytest.mark.parametrize("redrawn", ["under the finger", "on the server"])
def test_a_tap_never_goes_to_another_action_with_the_same_label(table, phone, desktop, redrawn):
    page, other = phone(table, "en"), desktop(table, "en")
    act(other.locator(PRIMARY))
    start, finger, six = commit_of(page), Finger(page), middle(key(page, 6))
    if redrawn == "on the server":
        hold_messages(page)
    finger.down(six)
    key(other, 2).click()
    shown_at(other if redrawn == "on the server" else page, start + 1)
    finger.up()
    page.evaluate("window.release?.()")
    assert commit_at_rest(page) == start + 1
