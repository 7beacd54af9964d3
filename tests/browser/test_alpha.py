"""An evening under the Alpha rules: a mage is caught casting, and a newcomer is made."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.steps import PRIMARY, act, button, close_dialog, fits_sideways, throw, use_tool
from tischrunde.campaign.seats.seat import Role
from tischrunde.engine import Order, evolve
from tischrunde.rulesets.alpha.rules.character.creatures import creature_named
from tischrunde.rulesets.alpha.skirmish import party
from tischrunde.rulesets.alpha.tables import load_tables

GORGE = """
# # # # # # #
 # O g . B . #
# # # # # # #
"""


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    ready = party(tables)
    goblin = evolve(creature_named(tables, "goblin"), orders={"parry": Order.NEVER})
    figures = {"O": ready["O"], "B": ready["B"], "g": goblin}
    return found(tmp_path, GORGE, figures, rules="alpha", apart=True)


def entry(page, name):
    return page.locator(".sheet .entry").filter(has=page.get_by_text(name, exact=True))


def test_a_spell_a_quick_parry_a_miscast_and_a_new_level(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    osk = phone(server.url + prepared["O"], "de")
    brandt = phone(server.url + prepared["B"], "en")
    log = master.locator(".log")
    act(master.locator(PRIMARY))

    osk.locator(".actions .btn", has_text="Zauber").first.click()
    act(osk.locator(".offer-row", has_text="Funkenschlag"))
    act(master.locator(PRIMARY))
    expect(log).to_contain_text("Osk begins a spell")
    throw(brandt, 1)
    throw(master, 6)

    expect(brandt.locator(PRIMARY)).to_be_visible()
    act(brandt.locator(PRIMARY))

    caption = osk.locator(".actions .caption")
    expect(caption).to_contain_text("Goblin greift Osk an")
    assert fits_sideways(osk)
    act(osk.locator(".answers .btn", has_text="Parade +2"))
    expect(caption).to_contain_text("Rettungswurf gegen Magia")
    throw(osk, 0)
    expect(log).to_contain_text("The spell of Osk is lost")
    throw(osk, 3)
    expect(log).to_contain_text("Scorched fingers")
    throw(osk, 2)
    throw(osk, 8)
    throw(master, 1)
    expect(master.locator(".actions .caption")).to_contain_text("parry +2")
    throw(master, 13)
    throw(osk, 1)
    throw(master, 9)

    expect(brandt.locator(".actions .caption")).to_contain_text("Brandt strikes Goblin")
    throw(brandt, 9)
    throw(brandt, 4)
    expect(log).to_contain_text("The fight is over")
    expect(master.locator(".party-card")).to_contain_text(["6/8", "14/14"])

    use_tool(master, "Award experience")
    master.get_by_label("Experience points for each").fill("2500")
    act(button(master, "Award"))
    throw(osk, 15)
    expect(brandt.locator(".actions .caption")).to_contain_text("Brandt reaches level 3")
    brandt.locator(".actions input").fill("12")
    act(button(brandt, "Enter the total"))
    expect(log).to_contain_text("The hit points stay at 14")

    use_tool(master, "Ask for a check")
    button(master, "More or fewer dice −").click()
    expect(master.locator(".dialog")).to_contain_text(re.compile(r"Osk\s3d6\s\(42.1%\)"))
    act(button(master, "Ask for the check"))
    throw(osk, 2)
    throw(brandt, 1)
    expect(log.get_by_text("Save against the mundane")).to_have_count(2)

    button(osk, "Bogen").click()
    expect(entry(osk, "Trefferpunkte")).to_contain_text("13 / 15")
    expect(entry(osk, "Stufe")).to_contain_text("noch 5.000 bis Stufe 4")
    button(brandt, "Sheet").click()
    expect(entry(brandt, "Armour value")).to_contain_text("21 / 17 / 15")
    expect(entry(brandt, "Parry out of turn")).to_contain_text("+7")
    assert fits_sideways(osk)


def test_a_fighter_is_typed_in_edited_and_rolls_a_level(server, prepared, desktop):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    button(master, "Figures").click()
    button(master, "New character").click()
    builder = master.locator(".builder")
    constitution = builder.get_by_label("Constitution", exact=True)
    constitution.fill("19")
    expect(builder).to_contain_text("type a whole number from 3 to 18")
    constitution.fill("17")
    expect(builder).to_contain_text("Hit die 1d12")
    builder.get_by_label("Wits", exact=True).fill("10")
    button(master, "Roll the attributes").click()

    button(master, "Dice rolls").click()
    for roll, shown in (("Roll 1: 1d12", "11"), ("Roll 2: 1d12", "3")):
        button(builder.get_by_role("group", name=roll), shown).click()
    button(master, "Skills").click()
    builder.locator(".stepper .btn").nth(1).click()
    expect(builder).to_contain_text("Points left: 4")
    button(master, "Shopping").click()
    builder.locator(".pick", has_text="Leather").click()
    builder.get_by_label("Things of your own").fill("A <b>bent</b> key")
    expect(builder).to_contain_text("Items: 2")
    button(master, "Story").click()
    builder.get_by_label("Name").fill("Wiebke")
    expect(builder.locator(".summary-name")).to_have_text("Wiebke")
    act(button(master, "Bring to the table"))

    master.locator(".figures-list .btn", has_text="Wiebke").click()
    expect(entry(master, "Hit points")).to_contain_text("11 / 11")
    expect(entry(master, "Armour value")).to_contain_text("16 / 14 / 13")
    expect(master.locator(".belongings .ware").last).to_contain_text("A <b>bent</b> key")
    expect(entry(master, "Movement")).not_to_contain_text("key")
    expect(master.locator(".skill-check")).to_contain_text(["33.3%"])
    button(master, "Spend skill points (4 left)").click()
    act(button(master, "Spend one point"))
    expect(master.locator(".skill-check")).to_contain_text(["50%"])
    expect(master.locator(".dialog")).to_have_count(1)
    close_dialog(master)

    button(master, "Change values").click()
    master.get_by_label("Experience", exact=True).fill("2500")
    act(button(master, "Keep the changes"))
    act(button(master, "Roll 2d12 for level 2"))
    throw(master, 20)
    expect(entry(master, "Hit points")).to_contain_text("20 / 20")
