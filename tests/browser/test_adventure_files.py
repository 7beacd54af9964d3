"""An adventure file comes in over a clash of house rules, and goes out again."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found_village
from tests.browser.steps import button, fits_sideways
from tests.campaign.adventures.sample import sample
from tischrunde.campaign.adventures.package import Package
from tischrunde.campaign.seats.seat import Role
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules


@pytest.fixture
def prepared(tmp_path):
    return found_village(tmp_path, ChangeRules((Change("rulings.resale_percent", 50, 30),)))


def upload(dialog, content):
    file = {"name": "vault.zip", "mimeType": "application/zip", "buffer": content}
    dialog.locator("input[type=file]").set_input_files(file)


def test_in_and_out_on_a_phone(server, prepared, phone):
    master = phone(server.url + prepared[Role.GAME_MASTER], "en")
    dialog = master.locator(".dialog")
    button(master.locator(".tabs"), "Scenes").click()
    button(master, "Adventures").click()
    upload(dialog, sample("alpha"))
    expect(dialog.get_by_role("alert")).to_contain_text("is for the rules “alpha”")

    upload(dialog, sample("kerr", "[house_rules]", "[house_rules]\nrulings.resale_percent = 80"))
    expect(dialog.locator(".adventure-clash")).to_contain_text("30")
    expect(dialog.locator(".adventure-list")).to_contain_text("16 × 10 · 3 figures · 12 objects")
    assert fits_sideways(master)
    dialog.get_by_role("switch", name="Take the adventure’s rules").click()
    button(dialog, "Bring it in").click()
    expect(master.locator(".scene-head")).to_contain_text("Xinn")

    expect(dialog).to_have_count(0)
    button(master, "Adventures").click()
    button(dialog, "Save scenes as a file").click()
    dialog.get_by_role("switch", name="Barrow").click()
    dialog.get_by_role("switch", name="All house rules").click()
    with master.expect_download() as download:
        button(dialog, "Download").click()
    assert download.value.suggested_filename == "Village.zip"
    file = Package.at(download.value.path()).file
    assert file.scene_keys == ["village_1", "road_2", "xvault_3", "xinn_4", "xroad_5"]
    assert file.entry.house_rules["rulings"] == {"resale_percent": 80}
