"""What the map draws of a dungeon, and what a tap on it means."""

from io import BytesIO
from math import sqrt

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser import pillared_hall
from tests.browser.steps import (
    MAP,
    PRIMARY,
    act,
    button,
    expect_place,
    point,
    tap_hex,
    tap_object,
    until,
)
from tests.browser.test_scenes import choose, upload
from tischrunde.hexes import Hex

SHADE = f"""async () => {{
    const view = {MAP};
    view.camera.zoomBy(1.01);
    view.camera.fit();
    await new Promise((done) => setTimeout(done, 800));
    const {{ light, rock }} = view.shade;
    const [box, surface] = [rock, view.surface].map((e) => e.getBoundingClientRect());
    const canvas = new OffscreenCanvas(rock.width, rock.height);
    for (const layer of [light, rock])
        canvas.getContext("2d").drawImage(layer, 0, 0, rock.width, rock.height);
    return view.parts.rows.map((symbols, r) => [...symbols].map((_, column) => {{
        const middle = {{ x: 60 * (column + (r % 2) / 2), y: 30 * Math.sqrt(3) * r }};
        const {{ x, y }} = view.camera.toScreen(middle);
        const across = (x + surface.left - box.left) / box.width * canvas.width;
        const down = (y + surface.top - box.top) / box.height * canvas.height;
        const [red, , , alpha] = canvas.getContext("2d").getImageData(across, down, 1, 1).data;
        return alpha ? (red * alpha + 200 * (255 - alpha)) / 255 : 0;
    }}));
}}"""
"""How bright a light floor comes out under the shade, at the middle of each hex."""
PIXELS = f"""async () => {{
    const {{ light, rock }} = {MAP}.shade;
    await new Promise((done) => setTimeout(done, 800));
    const canvas = new OffscreenCanvas(light.width, light.height);
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#ccc";
    pen.fillRect(0, 0, light.width, light.height);
    for (const layer of [light, rock]) pen.drawImage(layer, 0, 0, light.width, light.height);
    const {{ data }} = pen.getImageData(0, 0, light.width, light.height);
    const changed = (red, index) => index % 4 === 0 && Math.abs(red - window.pixels?.[index]) > 24;
    const share = (4 * data.filter((red, index) => changed(red, index)).length) / data.length;
    window.pixels = data;
    return share;
}}"""
"""The share of the shade's pixels that have clearly changed since it was last asked."""
PAINT_ANEW = f"""() => {{
    const {{ ground, shade, parts }} = {MAP};
    shade.close();
    ground.update(parts, {{ seen: parts.seen }}, false);
    ground.draw(parts);
}}"""
RECORD_PICKS = f"""() => {{
    window.picks = [];
    ({MAP}).report = (gesture, scene, [hex], piece) => window.picks.push(piece || hex);
}}"""


@pytest.fixture
def flat_topped():
    return False


@pytest.fixture
def prepared(tmp_path, flat_topped):
    campaign, *pages = pillared_hall.found(tmp_path, pillared_hall.dungeon(flat_topped=flat_topped))
    campaign.store.close()
    return campaign.world.scene, *pages


@pytest.mark.parametrize("flat_topped", [False, True])
def test_the_partys_sight_is_drawn_as_the_rules_have_it(server, prepared, desktop):
    scene, master_page, _ = prepared
    master = desktop(server.url + master_page, "en")
    expect(master.locator("[data-object=secret]")).to_have_attribute(
        "aria-label", "Door · secret · shut"
    )
    expect(master.locator("[data-token=G] .asleep")).to_be_visible()

    button(master, "Dark · show the party’s sight").click()
    expect(master.locator(".map-secret, .map-pin, [data-token=G]")).to_have_count(0)
    shade = master.evaluate(SHADE)
    seen, remembered, unknown = [], [], []
    for h in (h for h in scene.map.hexes if scene.map.rows[h.row][h.column] == "."):
        state = unknown if scene.fog.covers(h) else seen if scene.shows(h) else remembered
        state.append(shade[h.row][h.column])
    assert min(seen) > max(remembered)
    assert sorted(remembered)[len(remembered) // 4] > 1.5 * sorted(unknown)[-len(unknown) // 10]
    assert min(seen) > max(unknown)

    button(master, "The party’s sight · show everything").click()
    expect(master.locator("[data-token=G]")).to_be_visible()


def test_a_map_that_grew_step_by_step_looks_like_one_loaded_whole(server, prepared, phone):
    player = phone(server.url + prepared[2], "en")
    for place in (12, 4), (13, 7):
        tap_hex(player, *place)
        expect(player.locator(".ghost")).to_be_attached()
        act(player.locator(PRIMARY))
        expect_place(player, "Ru", *place)
        player.evaluate(SHADE)
    expect(player.locator("[data-object=iron]")).to_be_visible()
    grown, walls = player.evaluate(SHADE), player.evaluate(f"{MAP}.walls.all")

    player.reload()
    until(player, "true")
    assert sorted(player.evaluate(f"{MAP}.walls.all")) == sorted(walls)
    for fresh, row in zip(player.evaluate(SHADE), grown, strict=True):
        assert fresh == pytest.approx(row, abs=12)


@pytest.mark.parametrize("flat_topped", [False, True])
@pytest.mark.parametrize("partys_sight", [False, True])
def test_a_shade_that_was_touched_up_looks_like_one_painted_anew(
    server, prepared, desktop, phone, partys_sight
):
    master, player = desktop(server.url + prepared[1], "en"), phone(server.url + prepared[2], "en")
    if partys_sight:
        button(master, "Dark · show the party’s sight").click()
        expect(master.locator("[data-token=G]")).to_have_count(0)
    for place in (12, 4), (13, 7):
        master.evaluate(PAINT_ANEW)
        master.evaluate(PIXELS)
        tap_hex(player, *place)
        expect(player.locator(".ghost")).to_be_attached()
        act(player.locator(PRIMARY))
        expect_place(master, "Ru", *place)
        assert master.evaluate(PIXELS) > 0.005
        master.evaluate(PAINT_ANEW)
        assert master.evaluate(PIXELS) < 0.0005


def test_a_door_takes_a_finger_but_leaves_its_neighbours_their_taps(server, prepared, phone):
    master = phone(server.url + prepared[1], "en")
    tap_object(master, "iron")
    expect(master.locator(".map-chosen")).to_have_attribute("data-object", "iron")

    master.evaluate(RECORD_PICKS)
    door = master.evaluate(f"{MAP}.pointOfObject('iron')")
    for aside in (-12, 9):
        master.touchscreen.tap(door["x"], door["y"] + aside)
    beside = (12, 8), (12, 9), (8, 5), (10, 5)
    for place in (*beside, (12, 2)):
        master.touchscreen.tap(*point(master, *place))
    hexes = [list(Hex.at(*place)) for place in beside]
    assert master.evaluate("window.picks") == ["iron", "iron", *hexes, "chest"]


@pytest.mark.parametrize("flat_topped", [True])
def test_keys_go_as_the_turned_map_is_seen_and_reach_objects(server, prepared, desktop):
    master = desktop(server.url + prepared[1], "en")
    until(master, "true")
    master.locator(".hexmap-surface").focus()
    place = f"{MAP}.pointOf(...{MAP}.cursor)"
    before = master.evaluate(place)
    master.keyboard.press("ArrowDown")
    below = master.evaluate(place)
    master.keyboard.press("ArrowRight")
    assert below["x"] == pytest.approx(before["x"])
    assert below["y"] > before["y"]
    assert master.evaluate(place)["x"] > below["x"]

    for key in ("o", "o"):
        master.keyboard.press(key)
    expect(master.locator(".hexmap-speech")).to_contain_text("Door · locked")
    master.keyboard.press("Enter")
    expect(master.locator(".map-chosen")).to_have_attribute("data-object", "iron")


def flat_topped_picture(columns, rows, side=40):
    """White, with a red spot in the middle of each hex."""
    high = side * sqrt(3)
    picture = Image.new(
        "RGB", (round(side * (1.5 * columns + 0.5)), round(high * (rows + 0.5))), "white"
    )
    for column in range(columns):
        for row in range(rows):
            middle = side * (1 + 1.5 * column), high * (row + 0.5 + column % 2 / 2)
            ImageDraw.Draw(picture).circle(middle, side / 5, "red")
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def test_the_grid_can_be_fitted_to_a_picture_with_flat_tops(server, prepared, desktop):
    master = desktop(server.url + prepared[1], "en")
    button(master, "Scenes").click()
    button(master.locator(".pane"), "New scene").click()
    master.get_by_label("Name", exact=True).fill("The moor")
    act(button(master, "Prepare the scene"))
    expect(master.locator(".dialog")).to_have_count(0)
    button(master, "Picture").click()
    upload(master, flat_topped_picture(11, 7))
    choose(master, "Fit the grid")
    act(master.get_by_role("switch", name="Hexes with flat tops"))
    button(master, "Enter numbers").click()
    master.get_by_label("Columns of hexes in the picture").fill("11")
    act(button(master, "Apply"))
    act(button(master, "Map as large as the picture"))
    until(master, "parts.rows.length === 11 && parts.rows[0].length === 7")
    expect(master.locator(".q-dialog")).to_have_count(0)

    master.locator(".canvas").scroll_into_view_if_needed()
    master.evaluate(f"{MAP}.camera.fit()")
    corners = [point(master, column, row) for column in (0, 6) for row in (0, 5, 10)]
    screen = Image.open(BytesIO(master.screenshot())).convert("RGB")
    for red, green, _ in (screen.getpixel((round(x), round(y))) for x, y in corners):
        assert red > green + 150


def test_the_light_of_a_step_comes_before_the_rest_of_the_page(server, prepared, desktop, phone):
    _scene, master_page, player_page = prepared
    master, player = desktop(server.url + master_page, "en"), phone(server.url + player_page, "en")
    expect_place(master, "Ru", 10, 5)
    master.evaluate(
        f"""() => {{
            const view = {MAP};
            const commit = () => document.querySelector(".table-page").dataset.commit;
            const before = commit();
            view.update = (changed, complete) => {{
                if (changed.lighting) window.lightCame = commit() === before ? "first" : "last";
                Object.getPrototypeOf(view).update.call(view, changed, complete);
            }};
            window.pageCame = () => commit() !== before;
        }}"""
    )
    tap_hex(player, 11, 5)
    act(player.locator(PRIMARY))
    master.wait_for_function("window.lightCame && window.pageCame()")
    assert master.evaluate("window.lightCame") == "first"


@pytest.mark.parametrize(("lost", "came"), [(False, "ahead"), (True, "with the page")])
def test_a_step_comes_ahead_of_the_page_or_else_with_it(
    server, prepared, desktop, phone, lost, came
):
    _scene, master_page, player_page = prepared
    master, player = desktop(server.url + master_page, "en"), phone(server.url + player_page, "en")
    expect_place(master, "Ru", 10, 5)
    master.evaluate(
        f"""(lost) => {{
            const view = {MAP};
            let ahead = false;
            socket.prependAny((kind) => (ahead = kind === "hexmap"));
            if (lost) socket.off("hexmap");
            view.update = (changed, complete) => {{
                if (changed.tokens) window.stepCame ??= ahead ? "ahead" : "with the page";
                window.sentAnew ||= complete;
                Object.getPrototypeOf(view).update.call(view, changed, complete);
            }};
        }}""",
        lost,
    )
    tap_hex(player, 11, 5)
    act(player.locator(PRIMARY))
    expect_place(master, "Ru", 11, 5)
    assert master.evaluate("[window.stepCame, window.sentAnew]") == [came, False]
