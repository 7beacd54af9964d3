"""The game master makes ghouls stronger while some are on the map."""

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.steps import act, button, close_dialog, use_tool
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

CRYPT = """
A . . # .
 G . g # s
"""


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    ready, ghoul = party(tables), creature_named(tables, "ghoul")
    sleeper = evolve(ghoul, name=Name("Schläfer", "Sleeper"), health=7)
    return found(tmp_path, CRYPT, {"A": ready["A"], "G": ready["G"], "g": ghoul, "s": sleeper})


def expect_health(table, *healths):
    """On a second screen, since the party is not drawn behind the rule editor."""
    expect(table.locator(".party-health")).to_contain_text(list(healths))


def test_placed_creatures_are_offered_the_new_values(server, prepared, desktop):
    master, table = (desktop(server.url + prepared[Role.GAME_MASTER], "en") for _screen in range(2))
    button(master, "Rules").click()
    button(master, "House rules").click()
    editor = master.locator(".rule-editor")
    button(editor, "Creatures").click()
    editor.locator(".rule-entry", has_text="Ghoul").click()
    master.get_by_role("dialog").get_by_label("ST", exact=True).fill("40")
    act(button(master, "Save"))

    offer = master.get_by_role("dialog", name="Update the figures too?")
    expect(offer).to_contain_text("10 → 40")
    act(button(offer, "Update"))
    expect_health(table, "40/40", "37/40")
    expect(offer).to_have_count(0)

    button(editor, "Past changes").click()
    act(button(editor, "Revert"))
    expect(offer).to_contain_text("40 → 10")
    button(offer, "Leave them").click()
    expect(offer).to_have_count(0)
    button(editor, "Overview").click()
    expect(editor).to_contain_text("Still with the values of earlier rules: Ghoul · Sleeper")

    button(master, "Files").click()
    rules = b'rules = "kerr"\n[creatures.ghoul]\nst = 20\n'
    with master.expect_file_chooser() as chooser:
        button(master, "Upload house rules …").click()
    chooser.value.set_files({"name": "ours.toml", "mimeType": "text/plain", "buffer": rules})
    act(button(master, "Apply the changes"))
    expect(offer).to_contain_text("40 → 20")
    button(offer, "Ghoul").click()
    act(button(offer, "Update"))
    expect_health(table, "40/40", "17/20")
    act(master.locator(".undo").first)
    expect_health(table, "40/40", "37/40")


def test_danger_names_an_enemy_in_a_sealed_room(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    verdict = use_tool(master, "How dangerous is this?").locator(".lab-verdict")
    expect(verdict).to_contain_text("walls keep them from the fight: Sleeper")
    expect(verdict).not_to_contain_text("wins 0%")
    close_dialog(master)
