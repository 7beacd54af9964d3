"""A socket that hangs, a link that breaks, a server that pauses, and a browser that is too old."""

import os
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.screens import begin_fight
from tests.browser.steps import PRIMARY, button, commit_of, connected, point, until
from tischrunde.campaign import Role
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

MAP = """
. . . . . . . . .
 . A . . . . . g .
. . . . . . . . .
"""
POLLS = "**/_nicegui_ws/**"
NEVER_OPENS = "window.WebSocket = class { send() {} close() {} }"
OPENS_AND_HANGS = "WebSocket.prototype.send = () => {}"
# `lose.out` swallows what the page sends, and `lose.in` what it is sent, and nobody is told.
LOSSY = """
    window.lose = {};
    const { send } = WebSocket.prototype;
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    WebSocket.prototype.send = function (data) { lose.out || send.call(this, data); };
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(receive) { set.call(this, (event) => lose.in || receive(event)); },
    });
"""
# The phone has slept for a minute, and is picked up.
WAKE_UP = """() => {
    const now = Date.now;
    Date.now = () => now() + 60_000;
    window.lose = {};
    const before = socket.io.engine;
    document.dispatchEvent(new Event("visibilitychange"));
    return socket.io.engine !== before;
}"""


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    return found(tmp_path, MAP, {"A": party(tables)["A"], "g": creature_named(tables, "Ghoul")})


@pytest.fixture
def seat(server, prepared):
    return server.url + prepared[Role.PLAYER]


@pytest.fixture
def master(server, prepared, desktop):
    return desktop(server.url + prepared[Role.GAME_MASTER], "en")


def opened(page, url, script):
    page.add_init_script(script)
    page.goto(url)
    page.evaluate("window.sameDocument = true")
    return connected(page)


def upgraded(page):
    page.wait_for_function("socket.io.engine.transport.name === 'websocket'")
    return page


def shown_at(page, commit):
    expect(page.locator(".table-page")).to_have_attribute("data-commit", str(commit))


def all_is_handled(page):
    """Events are handled in order, so an opened tab shows that none is still on its way."""
    button(page, "Chronicle").click()
    expect(button(page, "Chronicle")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#popup")).to_be_hidden()
    assert page.evaluate("window.sameDocument")


@contextmanager
def paused(server):
    os.kill(server._process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(server._process.pid, signal.SIGCONT)


@pytest.mark.parametrize("fault", [NEVER_OPENS, OPENS_AND_HANGS], ids=["closed", "open"])
def test_a_websocket_that_hangs_does_not_hold_up_the_game(master, seat, phone, fault):
    player, first = phone(None, "en"), []
    player.on("request", lambda request: "_ws/" in request.url and first.append(request.url))
    opened(
        player, seat, f"{fault}; addEventListener('load', () => window.tries = socket.io.engine)"
    )
    until(player, "parts.tokens.length === 2")
    assert first and player.evaluate("tries.transport.name") == "polling"
    begin_fight(master, player)
    expect(player.locator(".whose-title")).to_have_text("Your turn, Alrik")
    assert player.evaluate("socket.io.engine.transport.name") == "polling"
    expect(player.locator(".q-loading-bar")).to_have_css("display", "none")


def test_a_page_says_that_it_is_connecting_and_keeps_early_taps_in_order(seat, phone):
    player, held = phone(None, "de"), []
    player.add_init_script(NEVER_OPENS)
    player.route(POLLS, lambda route: held.append(route), times=1)
    player.goto(seat)
    expect(player.locator("#popup")).to_be_visible()
    expect(player.locator("#popup")).to_have_text("Verbinde mit dem Tisch …")
    # More than the server takes in one request.
    player.evaluate(
        """async () => {
            const tabs = document.querySelectorAll('.tabs .btn');
            for (let tap = 0; tap < 40; tap++) {
                tabs[tap < 39 ? tap % 2 : 3].click();
                await new Promise((done) => setTimeout(done, 3));
            }
        }"""
    )
    held[0].continue_()
    expect(button(player, "Chronik")).to_have_attribute("aria-pressed", "true")
    player.wait_for_function("!isUnanswered(Date.now() - 1501) && !Object.keys(socket.acks).length")
    expect(player.locator("#popup")).to_be_hidden()
    expect(button(player, "Chronik")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("lost", ["out", "in"])
def test_a_tap_into_a_broken_link_is_played_once(master, seat, phone, lost):
    player = upgraded(opened(phone(None, "en"), seat, LOSSY))
    before = commit_of(player)
    player.evaluate(f"lose.{lost} = true")
    roll = player.locator(".tile").first
    roll.tap()
    if lost == "out":
        player.evaluate("lose.in = true")
    expect(player.locator("#popup")).to_be_visible()
    expect(player.locator("#popup")).to_contain_text("The table is not answering")
    roll.tap()
    assert player.evaluate(WAKE_UP), "It does not wait for the socket to time out."
    expect(player.locator(".actions .pad")).to_be_visible()
    all_is_handled(player)
    expect(player.locator(".toast")).to_have_count(0)
    assert commit_of(player) == before + 1
    shown_at(master, before + 1)


def test_what_was_lost_on_the_way_does_not_overwrite_what_came_later(master, seat, phone):
    def say(line):
        master.get_by_label("Message or dice").fill(line)
        master.keyboard.press("Enter")
        expect(master.locator(".log").get_by_text(line)).to_be_visible()

    player = upgraded(opened(phone(None, "en"), seat, LOSSY))
    player.evaluate("lose.in = true")
    say("Xyzzy one")
    player.evaluate("socket.disconnect()")
    expect(master.get_by_text("not connected").first).to_be_visible()
    say("Xyzzy two")
    player.evaluate(
        "lose = {}; socket.io.opts.query.next_message_id = nextMessageId; void socket.connect()"
    )
    player.wait_for_function("socket.connected")
    player.wait_for_function("socket.io.engine.transport.name === 'websocket'")
    all_is_handled(player)
    expect(player.locator(".log").get_by_text("Xyzzy")).to_have_count(2)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="This system cannot pause a process.")
def test_a_server_that_pauses_in_mid_turn_is_waited_for(server, master, seat, phone):
    player = upgraded(opened(phone(None, "en"), seat, ""))
    begin_fight(master, player)
    before, notice, loads = commit_of(player), player.locator("#popup"), []
    player.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    player.locator(".whose-title").tap()  # So that the next tap is not the rest of a double tap.
    with paused(server):
        player.locator(PRIMARY).tap()
        expect(notice).to_be_visible()
        player.locator(PRIMARY).tap()
        expect(notice).to_contain_text("The connection is lost")
        expect(notice).to_contain_text("scan the game master’s QR code again")
    shown_at(player, before + 1)
    all_is_handled(player)
    shown_at(master, before + 1)
    assert commit_of(player) == before + 1 and not loads


def test_tries_that_time_out_never_reload_the_page(seat, phone):
    player = phone(None, "en")
    player.clock.install()
    upgraded(opened(player, seat, ""))
    player.route(POLLS, lambda _route: None)
    player.evaluate("socket.io.engine.close()")
    player.clock.run_for(90_000)
    assert player.evaluate("window.sameDocument")
    expect(player.locator("#popup")).to_contain_text("same Wi-Fi")
    player.unroute(POLLS)
    player.evaluate("dispatchEvent(new Event('online'))")
    all_is_handled(player)


def test_a_second_tap_on_the_map_confirms_nothing_unseen(master, seat, phone):
    player = upgraded(opened(phone(None, "en"), seat, LOSSY))
    begin_fight(master, player)
    before, place = commit_of(player), point(player, 3, 1)
    player.evaluate("lose = {in: true, out: true}")
    player.touchscreen.tap(*place)
    expect(player.locator("#popup")).to_be_visible()
    player.touchscreen.tap(*place)
    player.evaluate(WAKE_UP)
    expect(button(player, "Back to the proposal")).to_be_visible()
    all_is_handled(player)
    assert commit_of(player) == before


def open_chat(player, tab):
    button(player, tab).click()
    return player.get_by_label("Message or dice").filter(visible=True)


def test_chat_lines_typed_without_a_link_are_sent_once_or_kept(master, seat, phone):
    player = upgraded(opened(phone(None, "en"), seat, LOSSY))
    field, said = open_chat(player, "Chronicle"), master.locator(".log .log-chat .log-words")
    field.click()
    player.evaluate("lose = {in: true, out: true}")
    field.press_sequentially("One\n/r 3d6 +\nTwo")
    button(player, "Send").tap()
    field.press_sequentially("Three")
    button(player, "Send").tap()
    field.press_sequentially("half typed")
    player.evaluate(WAKE_UP)
    expect(said).to_have_text(["One", "Two", "Three"])
    expect(player.locator(".toast")).to_have_count(1)
    expect(field).to_have_value("half typed")
    field.press("Enter")
    expect(said).to_have_text(["One", "Two", "Three", "half typed"])
    expect(field).to_have_value("/r 3d6 +")


@pytest.mark.parametrize("tab", ["Chronicle", "Talk"])
def test_a_restart_gives_unsent_lines_back_and_says_so(server, seat, phone, tab):
    player = upgraded(opened(phone(None, "en"), seat, ""))
    field = open_chat(player, tab)
    field.click()
    server.kill()
    field.press_sequentially("Anyone?\n/gm psst\nhalf")
    server.start()
    expect(player.locator(".toast")).to_contain_text("Your last taps did not reach the table")
    if tab == "Chronicle":
        open_chat(player, tab)
    for line in ("Anyone?", "/gm psst", "half"):
        expect(field).to_have_value(line)
        field.press("Enter")
    expect(player.locator(".log-chat .log-words:visible")).to_have_text(["Anyone?", "half"])
    player.reload()
    expect(open_chat(connected(player), "Chronicle")).to_have_value("")
    assert player.locator(".toast").count() == 0


def test_a_restart_that_drops_a_tap_on_the_map_says_so(server, master, seat, phone):
    player = upgraded(opened(phone(None, "en"), seat, ""))
    begin_fight(master, player)
    place = point(player, 3, 1)
    server.kill()
    player.touchscreen.tap(*place)
    server.start()
    expect(player.locator(".toast")).to_contain_text("Your last taps did not reach the table")
    master.wait_for_function("window.socket?.connected")
    assert master.locator(".toast").count() == 0


def test_a_late_answer_does_not_wipe_what_was_typed_after_the_tap(seat, phone):
    player = upgraded(opened(phone(None, "en"), seat, LOSSY))
    button(player, "Shop").click()
    field = player.locator(".pane input").first
    field.fill("rope")
    button(player, "Weapons").click()
    expect(field).to_have_value("")
    field.fill("axe")
    player.evaluate("lose = {in: true, out: true}")
    button(player, "Armour").click()
    field.clear()
    field.press_sequentially("sword")
    player.evaluate(WAKE_UP)
    expect(player.locator(".pane .ware").first).to_contain_text("sword", ignore_case=True)
    expect(field).to_have_value("sword")


def test_too_long_a_text_is_refused_and_holds_up_nothing(seat, phone):
    player = upgraded(opened(phone(None, "en"), seat, ""))
    player.evaluate("emitEvent('link', 'ä'.repeat(600_000))")
    expect(player.locator(".toast")).to_contain_text("too much text")
    all_is_handled(player)


@pytest.mark.parametrize(("language", "words"), [("de", "zu alt"), ("en", "too old")])
def test_a_browser_without_import_maps_is_told_so(seat, new_profile, language, words):
    def without_import_map(route):
        page = route.fetch().text().replace('type="importmap"', 'type="unknown"')
        route.fulfill(body=page, content_type="text/html; charset=utf-8")

    page = new_profile(locale=language).new_page()
    page.add_init_script("delete HTMLScriptElement.supports")
    page.route(seat, without_import_map)
    page.goto(seat)
    expect(page.get_by_text(words)).to_be_visible()
    assert page.locator("body").inner_text() == page.locator("#loading").inner_text()
    assert "iOS 16.4" in page.locator("#loading").inner_text()
