"""A scene is prepared, shown and explored, with a player's phone at the table."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import (
    MAP,
    act,
    button,
    commit_of,
    connected,
    join_as_alrik,
    place_of,
    point,
    skirmish,
    tap_hex,
    token,
    until,
)
from tischrunde.hexes import Hex


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=3)
    page.mouse.up()


def choose(page, name):
    button(page, name).click()
    expect(button(page, name)).to_have_attribute("aria-pressed", "true")


def upload(page, data):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a picture").click()
    chooser.value.set_files({"name": "map.png", "mimeType": "image/png", "buffer": data})


def white_picture():
    file = BytesIO()
    Image.new("RGB", (820, 520), "white").save(file, "PNG")
    return file.getvalue()


def test_a_scene_is_prepared_unseen_then_shown_under_fog(server, desktop, phone):
    master = skirmish(server, desktop)
    player = join_as_alrik(master, phone)
    button(master, "Scenes").click()
    button(master.locator(".pane"), "New scene").click()
    master.get_by_label("Name", exact=True).fill("The crypt")
    act(button(master, "Prepare the scene"))
    expect(master.locator(".dialog")).to_have_count(0)

    choose(master, "Wall")
    until(master, "parts.scenery.brush === 0")
    before = commit_of(master)
    drag(master, (3, 4), (7, 4))
    until(master, "parts.rows[4].startsWith('...#####.')")
    assert commit_of(master) == before + 1

    button(master, "Place creatures").click()
    expect(master.locator(".dialog")).to_contain_text("ST ")
    button(master, "Place on the map").click()
    expect(master.locator(".dialog")).to_have_count(0)
    tap_hex(master, 15, 7)
    until(master, "parts.tokens.length === 1")

    button(master, "Picture").click()
    upload(master, b"only words")
    expect(master.get_by_text("That file is no picture")).to_be_visible()
    upload(master, white_picture())
    expect(master.locator(".dialog")).to_have_count(0)
    button(master, "Fog").click()
    choose(master, "By the party’s sight")
    act(button(master, "Apply"))
    assert "crypt" not in player.content()

    act(button(master, "Show to everyone"))
    button(player, "Show the map").click()
    until(player, "parts.rows[7][15] === '?' && parts.tokens.every(token => token.side === 0)")
    url = player.evaluate(f"{MAP}.parts.scenery.backdrop.url")
    seen = Image.open(BytesIO(player.request.get(server.url + url).body())).convert("L")
    assert seen.getpixel((100, 265)) > 240
    assert seen.getpixel((640, 265)) < 60
    assert player.request.get(f"{server.url}/pictures/nobody/{url.split('/')[-1]}").status == 404

    button(master, "Table").click()
    expect(master.locator(".hexmap")).to_have_count(1)
    expect(master.locator(".stage .hexmap")).to_be_visible()
    drag(master, place_of(master, "Al"), (10, 7))
    until(player, "parts.tokens.some(token => token.side === 1)")

    pointer = "Point or measure: tap or drag, and everyone sees it"
    button(master, pointer).click()
    drag(master, (10, 7), (14, 7))
    expect(player.locator(".signal")).to_have_text("4 hexes")
    button(player, pointer).click()
    tap_hex(player, 3, 7)
    expect(master.locator(".signal:not(:has(text)) .ping")).to_have_count(1)


def test_the_party_returns_to_where_it_stood_or_arrives_anew(server, desktop):
    master = skirmish(server, desktop)
    stood = Hex.at(*place_of(master, "Al"))
    button(master, "Scenes").click()
    act(button(master, "Copy"))
    for show in ("Show to everyone", "Arrive anew"):
        expect(button(master, "Delete")).to_be_visible()
        act(button(master, "Show to everyone"))
        master.locator(".scene-entry").first.click()
        expect(button(master, "Arrive anew")).to_be_visible()
        act(button(master, show))
        same = "===" if show == "Show to everyone" else "!=="
        until(master, f"{token('Al')} && String({token('Al')}.at) {same} '{stood.q},{stood.r}'")
        master.locator(".scene-entry").last.click()


def test_a_scenes_unsent_text_outlasts_a_restart(server, desktop):
    master = skirmish(server, desktop)

    def text_field():
        button(connected(master), "Scenes").click()
        button(master.locator(".pane"), "Edit the scene").click()
        return master.get_by_label("Text for the players")

    text_field().fill("Rain drums on the roof.")
    server.kill()
    with master.expect_navigation():
        server.start()
    expect(text_field()).to_have_value("Rain drums on the roof.")
