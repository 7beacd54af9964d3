"""From a map file to a dungeon that the party stands in."""

import base64
import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.prepared import found_village, sit_down
from tests.browser.steps import act, button, close_dialog, expect_place, tap_hex, until
from tests.browser.taps import at_most
from tests.tabletop.map_files.drawn import HALL, encoded, two_rooms, universal_vtt
from tests.tabletop.map_files.test_bad_files import BAD
from tischrunde.campaign.seats.seat import Role
from tischrunde.tabletop.map_files.reading import MAX_BYTES

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
CELLAR = universal_vtt(
    [HALL, [(6, 1), (6, 3)], [(6, 4), (6, 7)]],
    [((6, 3), (6, 4))],
    image=encoded(Image.new("RGB", (400, 320), "white")),
)


@pytest.fixture
def prepared(tmp_path):
    return found_village(tmp_path)


def choose(page, label, name, data):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def test_a_map_file_is_played_within_three_taps(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    dialog = master.locator(".dialog")
    with at_most(3 - 1, master, "A map file, besides the tap in the system's file chooser"):
        choose(master, "Map file", "wine_cellar.dd2vtt", CELLAR)
        expect(dialog).to_contain_text("10 × 9 hexes · Wall segments: 6 · Doors: 1")
        expect(dialog.get_by_label("Name")).to_have_value("Wine cellar")
        act(button(dialog, "Play it now"))
    expect(master.locator(".hexmap .map-door")).to_have_count(1)

    url = player.locator(".hexmap image").first.get_attribute("href")
    seen = Image.open(io.BytesIO(player.request.get(server.url + url).body())).convert("L")
    before_the_door, behind_it = seen.getpixel((220, 140)), seen.getpixel((280, 140))
    assert before_the_door > 200 > 60 > behind_it

    act(button(master, "Take back"))
    expect(master.locator(".scene-row", has_text="Wine cellar")).to_have_count(0)


def test_any_file_can_be_dropped_or_given_as_a_picture(server, prepared, desktop, phone):
    master, _player = sit_down(server, prepared, desktop, phone)
    dialog = master.locator(".dialog")
    master.evaluate(DROP, ["letter.txt", list(b"Dear Runa")])
    expect(master.locator(".toast-bad")).to_contain_text("This is no map file")

    master.evaluate(DROP, ["meadow.png", list(base64.b64decode(json.loads(CELLAR)["image"]))])
    expect(dialog).to_contain_text("20 × 18 hexes")
    close_dialog(master)

    button(master, "Picture").click()
    choose(master, "Choose a picture", "crypt.json", two_rooms(water=[{"x": 3, "y": 0}]))
    expect(master.locator(".map-preview .map-door")).to_have_count(1)
    expect(dialog).to_have_count(1)
    tap_hex(master, 9, 3)
    expect_place(master, "★", 9, 3)
    until(master, "parts.rows.join().includes('~')")
    dialog.get_by_role("switch", name="The water is shallow").click()
    act(button(dialog, "Play it now"))
    expect(dialog).to_have_count(0)
    expect_place(master, "Ru", 9, 3)
    until(master, "parts.rows.join().includes(':') && !parts.rows.join().includes('~')")


def test_each_kind_of_bad_file_is_refused_with_its_cause(server, prepared, desktop, tmp_path):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    for name, data, cause in (
        ("cut.dd2vtt", CELLAR[:200], "damaged or cut off"),
        ("wide.dd2vtt", universal_vtt(size=(201, 8)), "201 × 9 hexes"),
        ("walls.dd2vtt", BAD["many walls"][0](), "20,000 pieces of wall"),
        ("mill.toml", b"format = 1", "Scenes › Adventures"),
    ):
        choose(master, "Map file", name, data)
        expect(master.locator(".toast-bad", has_text=cause)).to_be_visible()
    with (huge := tmp_path / "huge.dd2vtt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    master.locator(".map-picker input").set_input_files(huge)
    expect(master.locator(".toast-bad", has_text="100 MB at most")).to_be_visible()
    expect(master.locator(".map-busy")).to_be_hidden()
    expect(master.locator(".dialog")).to_have_count(0)
