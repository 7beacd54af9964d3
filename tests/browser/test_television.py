"""Nobody can pan or scroll the television, so everything has to be in view by itself."""

from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import MAP
from tischrunde.board import Picture
from tischrunde.campaign import Library
from tischrunde.campaign.pictures import uploads
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.map.pictures import SCENE, SetScenePicture
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene

TEXT = "Rain drums on the roof of the old inn, and nobody looks up. " * 8 + "\n\n"
SCENES = {"small": (20, 15), "large": (120, 90), "text": None, "picture": None}
PEOPLE = "Odila (mayor), Jasper (pedlar), Mirko, Hanna, Gerlind (smith), Wulf"
ALL_TOKENS_SHOW = f"""() => {{
    const {{ top = 0, bottom = 0 }} = {MAP}?.surface.getBoundingClientRect() ?? {{}};
    const boxes = [...document.querySelectorAll('.token')].map(t => t.getBoundingClientRect());
    return boxes.length == 4 && boxes.every(box => box.top >= top && box.bottom <= bottom);
}}"""


@pytest.fixture
def prepared(tmp_path):
    """A campaign for each kind of scene. Gives the pages of its television."""
    pages, file = {}, BytesIO()
    Image.new("RGB", (400, 300), "teal").save(file, "PNG")
    with closing(Library(tmp_path / "data")) as library:
        for kind, size in SCENES.items():
            campaign = library.start_skirmish(ruleset_named("kerr"))
            master, words = campaign.seats.game_master.id, TEXT * (1 if size else 2)
            campaign.submit(master, PrepareScene(Name("Inn", "Inn"), Name(words, words), size))
            scene = list(campaign.world.scenes)[-1]
            campaign.submit(master, ShowScene(scene))
            if size:
                campaign.submit(master, Place(campaign.world.on_map[0].id, Hex.at(9, 14)))
            else:
                campaign.submit(master, AddPeople(PEOPLE))
                campaign.submit(master, AddPeople("Spy", hidden=True))
            if kind == "picture":
                uploads.save_picture(campaign, upload := uploads.prepare(file.getvalue(), SCENE))
                campaign.submit(master, SetScenePicture(scene, Picture(upload.id, upload.aspect)))
            pages[kind] = f"/tv/{campaign.seating.screen(master).token}"
    return pages


def test_text_and_figures_fit_the_screen(server, prepared, desktop):
    television = desktop(None, "en")
    for kind, size in SCENES.items():
        television.goto(server.url + prepared[kind])
        card = television.locator(".parchment")
        expect(card).to_contain_text("nobody looks up")
        if size:
            television.wait_for_function(ALL_TOKENS_SHOW)
        else:
            expect(television.locator(".person-name")).to_have_count(6)
            expect(television.locator(".person").last).to_be_in_viewport(ratio=0.99)
        television.evaluate("document.fonts.ready")
        assert card.evaluate("e => e.scrollHeight <= e.clientHeight + 1"), kind
        box = card.bounding_box()
        below = television.locator(".stage" if size else ".tv-party").bounding_box()
        assert box["y"] + box["height"] <= below["y"], kind
