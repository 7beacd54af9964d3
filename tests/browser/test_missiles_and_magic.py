"""An archer and a grey mage meet a gargoyle in a gorge too narrow to step aside."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    fits_sideways,
    party_begins,
    place_of,
    rest_do_nothing,
    tap_hex,
    throw,
    token,
    until,
)
from tischrunde.engine import Order, evolve
from tischrunde.rulesets.kerr.rules.character.creatures import creature_figure
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

GORGE = """
# # # # # # # #
 F Y . . . . g #
# # # # # # # #
"""


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    ready, steadfast = party(tables), {"dodge": Order("never")}
    figures = {
        "Y": evolve(ready["Y"], school="grey", orders=steadfast),
        "F": ready["F"],
        "g": evolve(creature_figure(tables.creatures["gargoyle"]), orders=steadfast),
    }
    return found(tmp_path, GORGE, figures, ambience="mountains")


def ylva_begins(master, player):
    party_begins(master, player)
    expect(player.locator(".caption-title")).to_contain_text("Ylva")


def confirm(player, label, warning):
    """What warns has not been played by the first tap, but has become the proposal."""
    expect(player.locator(PRIMARY)).to_contain_text(label)
    expect(player.locator(".caption-detail.tone-bad")).to_contain_text(warning)
    act(player.locator(PRIMARY))


def test_an_arrow_past_a_friend_an_overloaded_spell_and_a_dive(server, prepared, desktop, phone):
    master, player = sit_down(server, prepared, desktop, phone)
    caption, log = player.locator(".actions .caption"), player.locator(".log")
    act(master.locator(PRIMARY))

    ylva_begins(master, player)
    button(player, "Mehr\u00a0…").click()
    player.locator(".offer-row", has_text="Energie sammeln").click()
    expect(player.locator(".dialog")).to_have_count(0)
    confirm(player, "Energie sammeln", "1W6 Schaden")
    expect(caption).to_contain_text("3W6 gegen 15 (IQ 12, Berge und Gestein +3)")
    throw(player, 15)
    expect(log).to_contain_text("1 Ladung")

    expect(player.locator(".whose")).to_contain_text("noch 20 Schuss")
    tap_hex(player, *place_of(player, "Ga"))
    expect(button(player, "Zurück zum Vorschlag")).to_be_visible()
    expect(caption).to_contain_text("In der Schusslinie: Ylva")
    expect(player.locator(".hexmap .line-of-fire")).to_have_attribute("d", re.compile("^M"))
    expect(player.locator(".hexmap .endangered")).to_be_visible()
    until(player, f"String(parts.overlay.endangered) === String({token('Yl')}.at)")
    assert fits_sideways(player)
    act(player.locator(PRIMARY))
    expect(caption).to_contain_text("Ylva")
    for total in (9, 9, 5):
        throw(player, total)
    expect(log).to_contain_text("5 − 3 = 2")
    rest_do_nothing(master)

    ylva_begins(master, player)
    overload = player.locator(".actions .btn", has_text="Überladen (Risiko: 2W6 für Fenja)")
    expect(overload).to_be_visible()
    assert fits_sideways(player)
    overload.click()
    button(player, "Zurück zum Vorschlag").click()
    expect(player.locator(PRIMARY)).to_contain_text("Energieball")
    overload.click()
    confirm(player, "Überladen", "2W6 Schaden")
    throw(player, 10)
    expect(log).to_contain_text("2 Ladungen")
    rest_do_nothing(master)
    rest_do_nothing(master)

    ylva_begins(master, player)
    expect(player.locator(PRIMARY)).to_contain_text("Energieball ×2")
    act(player.locator(PRIMARY))
    rest_do_nothing(master)
    for total in (9, 4):
        throw(player, total)
    expect(log).to_contain_text("(4 + 3) × 2 − 3 = 11")
    expect(log).to_contain_text("Stein +3, überladen ×2")

    expect(master.locator(".actions .caption")).to_contain_text("1d20+2")
    act(master.locator(PRIMARY))
    throw(master, 9)
    expect(master.locator(".pad .btn")).to_have_count(20)
    throw(master, 3)
    expect(log).to_contain_text("Gargoyle stürzt sich auf Ylva")
    expect(log).to_contain_text("3 + 2 = 5")
    expect(master.locator(".party-card")).to_contain_text(["3/8", "10/10", "3/16"])

    button(player, "Laden").click()
    button(player, "Fenja").click()
    player.get_by_label("Im Laden suchen").fill("Pfeile")
    expect(player.locator(".ware .ware-badge")).to_have_text(["hat 19"])
