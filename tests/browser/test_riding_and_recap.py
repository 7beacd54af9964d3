import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import PRIMARY, act, button, expect_place, fits_sideways, tap_hex, until
from tischrunde.engine import PARTY, evolve
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named

MEADOW = """
. . . . . . .
 . A . H . . .
. . . . . . .
"""


@pytest.fixture
def prepared(tmp_path):
    kerr = ruleset_named("kerr")
    horse = evolve(kerr.creature(kerr.load_tables(), "horse"), side=PARTY, master="A")
    guard = kerr.creature(kerr.load_tables(), "guard")
    hero = evolve(guard, name=Name("Alrik", "Alrik"), side=PARTY, creature=False, breed=None)
    return found(tmp_path, MEADOW, {"A": hero, "H": horse})


def test_a_player_mounts_with_two_taps_and_reads_the_story(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    button(player, "Karte zeigen").click()
    tap_hex(player, 3, 1)
    expect(player.locator(PRIMARY)).to_have_text("Aufsitzen")
    act(player.locator(PRIMARY))
    expect_place(master, "Al", 3, 1)
    until(master, "parts.tokens.length === 1")
    expect(master.locator(".token .mount")).to_have_count(1)
    act(button(player, "Absitzen"))
    until(master, "parts.tokens.length === 2")

    button(player, "Chronik").click()
    button(player, "Rückblick").click()
    expect(player.locator(".recap-pages")).to_have_text("Am Pass")
    field = master.get_by_label("Message or dice").filter(visible=True)
    field.fill("Night <b>falls</b>.")
    field.press("Enter")
    expect(player.locator(".recap-narration")).to_have_text("Night <b>falls</b>.")
    with player.expect_download() as download:
        button(player, "Als Markdown speichern").click()
    story = download.value.path().read_text(encoding="utf-8")
    assert story.endswith("## Am Pass\n\nNight \\<b\\>falls\\</b\\>.\n")
    assert fits_sideways(player)
