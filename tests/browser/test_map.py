import os
import socket
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import MAP, point

DESKTOP = {"viewport": {"width": 1360, "height": 820}}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@pytest.fixture(scope="module")
def stage(browser, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    env["NICEGUI_STORAGE_PATH"] = str(tmp_path_factory.mktemp("stage"))
    command = [sys.executable, "-u", Path(__file__).with_name("map_stage.py"), str(port)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert "ready" in server.stdout.readline()
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.kill()


@pytest.fixture
def open_map(new_profile, stage):
    errors = []

    def open_map(device=DESKTOP, query="", **options):
        page = new_profile(**device, **options).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(stage + query)
        page.wait_for_selector("[data-token=hero]", state="attached")
        return page

    yield open_map
    assert errors == []


def hex_width(page):
    return page.evaluate(f"{MAP}.camera.zoom * 60")


def expect_picks(page, text):
    expect(page.locator(".picks")).to_have_text(text)


def test_dragging_and_zooming_pick_nothing_and_outlast_updates(open_map):
    page = open_map()
    x, y = point(page, 10, 8)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 200, y + 30, steps=4)
    page.mouse.up()
    width = hex_width(page)
    page.mouse.wheel(0, -120)
    page.wait_for_function(f"{MAP}.camera.zoom * 60 > {width}")
    page.mouse.click(*point(page, 20, 9))
    expect(page.locator(".pop")).to_have_text("−8")
    expect_picks(page, "(20,9)")
    page.set_viewport_size({"width": 1360, "height": 760})
    assert point(page, 10, 8) == pytest.approx((x - 200, y + 30), abs=1)
    page.get_by_label("Show the whole map").click()
    assert hex_width(page) < width


def test_a_short_pan_shifts_the_drawings_and_paints_them_once_it_rests(open_map):
    page = open_map(PHONE)
    painted = f"{MAP}.land.getAttribute('transform')"
    hero = "document.querySelector('[data-token=hero]').getBoundingClientRect().x"
    before, during = page.evaluate(f"""() => {{
        {MAP}.drawings.paint();
        const before = [{painted}, {hero}];
        {MAP}.camera.pan(30, 0);
        return [before, [{painted}, {hero}]];
    }}""")
    assert during == [before[0], pytest.approx(before[1] + 30, abs=0.1)]
    page.wait_for_function(f"{painted} !== '{before[0]}'")
    assert page.evaluate(hero) == pytest.approx(during[1], abs=0.1)


def test_a_phone_starts_close_to_the_focus_and_pinches(open_map):
    page = open_map(PHONE)
    expect(page.locator("[data-token=hero]")).to_be_in_viewport(ratio=1)
    width = hex_width(page)
    assert width >= 44
    touch = page.context.new_cdp_session(page)
    for kind, spread in [("touchStart", 40), ("touchMove", 60), ("touchMove", 80)]:
        fingers = [{"x": 195 - spread, "y": 400, "id": 0}, {"x": 195 + spread, "y": 400, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert hex_width(page) == pytest.approx(2 * width)
    page.touchscreen.tap(*point(page, 2, 3))
    expect_picks(page, "(2,3)")


@pytest.mark.parametrize("rows", [(0, 1, 2, 3, 15), (15, 3, 2, 1, 0)])
def test_a_hex_that_is_brought_into_view_does_not_lie_under_the_buttons(open_map, rows):
    page = open_map(PHONE)
    for column, row in product((21, 23), rows):
        x, y = point(page, column, row)
        under_the_finger = f"document.elementFromPoint({x}, {y})"
        assert page.evaluate(f"{MAP}.surface.contains({under_the_finger})"), (column, row)


def test_the_keyboard_reaches_hexes_and_figures(open_map):
    page = open_map()
    speech = page.locator(".hexmap-speech")
    page.keyboard.press("Tab")
    expect(speech).to_contain_text("Jörg & Söhne <b>")
    for key in ("ArrowLeft", "ArrowUp"):
        page.keyboard.press(key)
    expect(speech).to_have_text("Open ground, within reach, column 18, row 8")
    for key in ("Enter", "Shift+N", "Enter"):
        page.keyboard.press(key)
    expect_picks(page, "(17,7)(20,9)")


def test_hovering_previews_the_way(open_map):
    page = open_map()
    page.mouse.move(*point(page, 15, 8))
    assert page.locator(".way.preview").get_attribute("d").count("L") == 3


@pytest.mark.parametrize(("motion", "keyframes"), [("no-preference", [4]), ("reduce", [])])
def test_a_move_glides_along_its_path_unless_motion_is_reduced(open_map, motion, keyframes):
    page = open_map(reduced_motion=motion)
    page.evaluate("""() => {
        const hero = document.querySelector("[data-token=hero]");
        new MutationObserver(() => {
            window.glides = hero.getAnimations().map((a) => a.effect.getKeyframes().length);
        }).observe(hero, { attributeFilter: ["style"] });
    }""")
    page.mouse.click(*point(page, 15, 8))
    assert page.wait_for_function("window.glides").json_value() == keyframes


def test_names_stay_text_and_an_old_hit_does_not_pop(open_map):
    page = open_map()
    assert page.locator(".pop").count() == 0
    expect(page.locator("[data-token=hero] .initials")).to_have_text("<b>")


def test_a_map_that_was_hidden_at_first_finds_its_focus(open_map):
    page = open_map(PHONE, "?hidden=true")
    page.get_by_text("Toggle").click()
    expect(page.locator("[data-token=hero]")).to_be_in_viewport(ratio=1)


def test_stale_and_malformed_picks_are_dropped(open_map):
    page = open_map()
    bad = [["cave", [1, 1]], ["ford", [99, 1]], ["ford", ["1", 1]], ["ford", [True, 1.5]]]
    for pick in [*bad, ["ford", [3, 0]]]:
        page.evaluate(f"([scene, hex]) => {MAP}.report('pick', scene, [hex], '')", pick)
    expect_picks(page, "(3,0)")


def test_a_tap_made_offline_is_shown_after_reconnecting(open_map):
    page = open_map()
    page.evaluate("() => { socket.disconnect() }")
    page.mouse.click(*point(page, 20, 9))
    page.evaluate("() => { socket.io.opts.query.next_message_id = nextMessageId }")
    page.evaluate("() => { socket.connect() }")
    expect(page.locator(".pop")).to_have_text("−8")


def test_only_changes_are_sent_and_a_missed_one_brings_everything(open_map):
    page = open_map()
    page.evaluate(f"""() => {{
        const view = {MAP}, update = view.update.bind(view);
        window.received = [];
        view.update = (parts) => {{ received.push(Object.keys(parts)); update(parts); }};
    }}""")
    page.mouse.click(*point(page, 20, 9))
    assert page.wait_for_function("received[0]").json_value() == ["tokens"]
    page.evaluate("() => { getElement(document.querySelector('.hexmap')).serial -= 1 }")
    page.mouse.click(*point(page, 17, 8))
    assert {"rows", "tokens"} <= set(page.wait_for_function("received[1]").json_value())


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_buttons_cover_no_hex_of_a_map_that_is_shown_whole(open_map, device):
    page = open_map({**device, "viewport": {"width": device["viewport"]["width"], "height": 1000}})
    page.locator(".hexmap-buttons button").nth(2).click()
    edge = page.evaluate(f"(c => c.toScreen({{x: c.board.right, y: 0}}).x)({MAP}.camera)")
    assert edge <= page.locator(".hexmap-buttons").bounding_box()["x"]
