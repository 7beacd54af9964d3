"""A player marks a line from a phone, and the game master reads it in the playtest report."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, close_dialog, commit_of, fits_sideways
from tests.playtest.scripted import Script
from tests.rulesets.kerr.arena import Arena
from tischrunde.campaign.library import SUFFIX
from tischrunde.rulesets.kerr.rules.improvising import Brawl

REMARK = "<b>Zu viel</b> für ein Schwert"


@pytest.fixture
def prepared(tmp_path):
    """Alrik hits, the sword is changed, and he misses."""
    (folder := tmp_path / "data").mkdir()
    arena = Arena("A b", start=False, A={"name": "Alrik", "weapon": "sword"}, b={"name": "Grub"})
    script = Script("kerr", arena, folder / f"played{SUFFIX}")
    campaign = script.campaign
    player = campaign.seating.join()
    campaign.seating.claim(player.id, "A")
    script.do(Brawl("A", "b"), 10, 11)
    script.change("weapons.sword.damage", "1d6")
    script.do(Brawl("A", "b"), 14)
    campaign.store.close()
    return f"/t/{campaign.seats.game_master.token}", f"/t/{player.token}"


def test_a_remark_from_a_phone_reaches_the_report(server, prepared, desktop, phone):
    master, player = desktop(server.url + prepared[0], "en"), phone(server.url + prepared[1])
    before = commit_of(master)

    def open_flag(words):
        card = player.locator(".chronicle .log-card", has_text=words)
        card.get_by_role("button", name="Das fühlte sich falsch an").tap()
        expect(player.locator(".remark-quote")).to_contain_text(words)

    def mark(text):
        player.get_by_label("Was hat gestört?").fill(text)
        button(player, "Zeile markieren").tap()
        expect(player.locator(".dialog")).to_have_count(0)

    button(player, "Chronik").tap()
    open_flag("14 gegen 12")
    mark("Doch nicht")
    open_flag("11 Schaden")
    button(player, "Zurückziehen: Doch nicht").tap()
    expect(player.locator(".own-remark")).to_have_count(0)
    player.locator(".dialog .lab-choice .btn", has_text="Schaden").tap()
    mark(REMARK)
    assert fits_sideways(player)
    assert commit_of(master) == before

    for page in (master, player):
        page.close()
    server.kill()
    server.start()
    master, player = desktop(server.url + prepared[0], "en"), phone(server.url + prepared[1])
    button(player, "Chronik").tap()
    open_flag("14 gegen 12")
    expect(player.locator(".own-remark")).to_contain_text(REMARK)
    close_dialog(player)

    button(master, "Lab").click()
    button(master, "Playtest report").click()
    remarks = master.locator(".playtest-section", has_text="This felt wrong: Damage")
    expect(remarks).to_contain_text(f"Alrik: {REMARK}")
    expect(remarks).to_contain_text("Alrik strikes Grub · 10 against 12")
    expect(master.locator(".lab-results")).not_to_contain_text("Doch nicht")
    sword = master.locator(".playtest-table tbody", has_text="too few to tell")
    expect(sword.locator("td").nth(2)).to_have_text("1 of 2 (1.5)")

    master.get_by_label("Split at a rule change").click()
    master.get_by_role("option", name="1d12 → 1d6").click()
    expect(sword.locator("td").nth(1)).to_contain_text("hits: 1 of 1 (0.7)")
    expect(sword.locator("td").nth(2)).to_contain_text("hits: 0 of 1 (0.7)")
    with master.expect_download() as download:
        button(master, "Download as PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    with master.expect_download() as download:
        button(master, "Download as JSON").click()
    data = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (data["split"], [remark["text"] for remark in data["remarks"]]) == (1, [REMARK])
