"""Takes the pictures of the first evening's guide. It runs only when it is named:

uv run pytest tests/browser/hosting/guide_pictures.py
"""

import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import PRIMARY, act, button, close_dialog, connected
from tischrunde.i18n import Language, _

FOLDER = Path(__file__).parents[3] / "docs/game-masters/pictures"
SETTLING_MILLISECONDS = 1500
GAP = 24


def picture(page, part=None):
    page.wait_for_timeout(SETTLING_MILLISECONDS)
    return Image.open(io.BytesIO((part or page).screenshot())).convert("RGB")


def side_by_side(left, right):
    both = Image.new("RGB", (left.width + GAP + right.width, left.height), "white")
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    return both


@pytest.mark.parametrize("language", ["de", "en"])
def test_take_the_pictures(room, language):
    master, player, say, taken = room.master, room.player, Language(language), {}
    room.laptop.ip("link delete eth0")
    button(master, say(_("Invite"))).click()
    button(master, say(_("Let phones in"))).click()
    expect(master.locator(".invitation-qr")).to_be_visible()
    player.goto(master.locator(".invitation-link").input_value())
    connected(player).locator(".free-character").first.wait_for()
    choosing = picture(player)
    player.locator(".free-character", has_text="Alrik").click()
    taken["invite"] = picture(master, master.locator(".dialog"))
    close_dialog(master)

    act(master.locator(PRIMARY))
    taken["fight"] = picture(master)
    while not player.locator(".whose-calls").count():
        act(master.locator(PRIMARY))
    taken["phones"] = side_by_side(choosing, picture(player))

    master.goto(room.server.host_link)
    connected(master).locator("section:has(.campaigns)").evaluate("list => list.remove()")
    taken["start"] = picture(master)
    FOLDER.mkdir(exist_ok=True)
    for name, image in taken.items():
        image.save(FOLDER / f"{name}-{language}.webp", quality=88)
