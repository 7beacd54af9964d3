"""An author adds a weapon and a school of magic, plays them, and takes them to the command line."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found, sit_down
from tests.browser.steps import PRIMARY, act, button, party_begins, rest_do_nothing, throw
from tischrunde.cli import run
from tischrunde.engine import Order, evolve
from tischrunde.rulesets.kerr.rules.character.creatures import creature_figure
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

GORGE = """
# # # # # #
 . . . G g #
# . Y . # #
"""
HEAD = 'rules = "kerr"\nname = "Attacker"\nspecies = "Human"\n'
GROPP = 'st = 14\ndx = 11\niq = 7\nskills = ["Axe / club / hammer"]\nweapons = ["War hammer"]'
YLVA = 'st = 8\ndx = 11\niq = 12\nskills = ["Gather energy"]\nschool = "Resonance"'


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    ready, steadfast = party(tables), {"dodge": Order("never")}
    figures = {
        "Y": evolve(ready["Y"], orders=steadfast),
        "G": evolve(ready["G"], armour=None, shield=None, orders=steadfast),
        "g": evolve(creature_figure(tables.creatures["gargoyle"]), orders=steadfast),
    }
    return found(tmp_path, GORGE, figures)


def new_row(page, table, fields):
    button(page.locator(".rule-editor"), table).click()
    expect(page.locator(".rule-editor h2")).to_have_text(table)
    button(page, "Add a row").click()
    form = page.get_by_role("dialog", name=f"New in “{table}”")
    for label, value in fields.items():
        form.get_by_label(label, exact=True).fill(value)
    return form


def pick(form, label, option):
    form.get_by_role("combobox", name=label).fill(option)
    form.page.get_by_role("option", name=option).click()
    form.locator("h2").click()


def save(form, label="Save"):
    act(button(form, label))
    expect(form).to_have_count(0)


def add_the_hammer(master, player):
    fields = {"Name": "War hammer", "Price": "7,5", "Minimum ST": "12", "Damage": "heavy"}
    form = new_row(master, "Weapons", fields)
    pick(form, "Skill", "Axe / club / hammer")
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text("Damage: In “heavy”")

    button(player, "Laden").click()
    act(player.locator(".ware", has_text="Fackel").locator(".ware-price"))
    button(player, "Tisch").click()
    expect(form.get_by_label("Price", exact=True)).to_have_value("7,5")

    form.get_by_label("Damage", exact=True).fill("1 W12 -1")
    expect(form.get_by_role("alert")).to_have_count(0)
    master.keyboard.press("Escape")
    master.mouse.click(5, 5)
    expect(form.locator(".rule-preview")).to_contain_text("%")
    save(form)
    expect(master.locator(".rule-entry").first).to_contain_text("War hammerhouse rulePrice 7.5")


def add_resonance(master):
    form = new_row(master, "Schools", {"Name": "Resonance"})
    button(form, "New in “Ambiences”").click()
    ambience = master.get_by_role("dialog", name="New in “Ambiences”")
    ambience.get_by_label("Name", exact=True).fill("Echoing halls")
    save(ambience)
    expect(form.locator(".q-chip")).to_contain_text("Echoing halls")
    pick(form, "Materials", "Stone")
    save(form)

    form = new_row(master, "Spells", {"Name": "Discord", "Range": "6", "Dice": "3W6"})
    expect(form.get_by_label("Modifier", exact=True)).to_be_hidden()
    button(form, "check against IQ").click()
    form.get_by_role("switch", name="Commonly known").click()
    save(form)


def change_values(master, name):
    master.locator(".figures-list .btn", has_text=name).click()
    expect(master.locator(".folder-title h1")).to_contain_text(name)
    button(master, "Change values").click()
    return master.get_by_role("dialog")


def hand_them_out(master):
    button(master, "Figures").click()
    form = change_values(master, "Gropp")
    pick(form, "Weapon in hand", "War hammer")
    save(form, "Keep the changes")
    form = change_values(master, "Ylva")
    button(form, "Resonance").click()
    save(form, "Keep the changes")
    button(master, "Table").click()


def fight(master, player):
    """Gives the chances that the table showed for the hammer and for the spell."""
    caption, log = player.locator(".actions .caption"), player.locator(".log")
    primary = player.locator(PRIMARY)
    act(master.locator(PRIMARY))
    party_begins(master, player)
    expect(caption).to_contain_text("3W6 gegen 9 (IQ 12, fremdes Ambiente −3)")
    act(primary)
    throw(player, 9)
    expect(log).to_contain_text("1 Ladung")

    expect(caption).to_contain_text("Schaden 1W12−1")
    hammer = chance_on(primary)
    act(primary)
    throw(player, 10)
    throw(player, 9)
    expect(log).to_contain_text("9 − 1 − 3 = 5")
    rest_do_nothing(master)

    party_begins(master, player)
    expect(caption).to_contain_text("Ylva: Discord auf Gargoyle")
    spell = chance_on(primary)
    act(primary)
    throw(player, 10)
    throw(player, 7)
    expect(log).to_contain_text("7 + 3 − 3 = 7")
    return hammer, spell


def chance_on(offer):
    percent = re.search(r"([\d,]+)\s%", offer.inner_text())[1]
    return pytest.approx(float(percent.replace(",", ".")) / 100, abs=0.0005)


def download(master, path):
    button(master, "Rules").click()
    button(master, "Files").click()
    with master.expect_download() as started:
        button(master, "Download house rules").click()
    started.value.save_as(path)


def test_a_weapon_and_a_school_of_our_own(server, prepared, desktop, phone, tmp_path, capsys):
    master, player = sit_down(server, prepared, desktop, phone)
    button(master, "Rules").click()
    button(master, "House rules").click()
    add_the_hammer(master, player)
    add_resonance(master)
    hand_them_out(master)
    hammer, spell = fight(master, player)
    house_rules, attacker = tmp_path / "house.toml", tmp_path / "attacker.toml"
    download(master, house_rules)

    def attack(character, *options):
        attacker.write_text(HEAD + character, encoding="utf-8")
        files = [str(attacker), "Gargoyle", "--house-rules", str(house_rules)]
        assert run(["attack", *files, "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    blow = attack(GROPP)
    assert blow["hit"] == hammer
    assert max(map(int, blow["loss"])) == 3 * (12 - 1) - 3
    assert attack(YLVA, "--spell", "Discord", "--distance", "3")["hit"] == spell
