from tests.rulesets.kerr.arena import fighter
from tischrunde.engine import Condition
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.rulesets.kerr.web.sheet.entries import sections

TABLES = load_tables()


def sheet(**values):
    entries = (e for s in sections(TABLES, fighter(TABLES, "A", **values)) for e in s.entries)
    return {
        ENGLISH(e.name): f"{ENGLISH(e.value)} | {ENGLISH(e.detail)}".replace("\u00a0", " ")
        for e in entries
    }


def test_adjusted_ma_names_each_piece_but_not_a_slung_shield():
    gear = {"armour": "leather", "shield": "tower_shield"}
    assert sheet(**gear)["adj. MA"] == "8 | MA 10, Leather armour −1, Tower shield −1"
    assert sheet(**gear, shield_slung=True)["adj. MA"] == "9 | MA 10, Leather armour −1"


def test_an_unchanged_value_needs_no_arithmetic():
    assert sheet()["adj. MA"] == "10 | "


def test_the_swimming_ban_shows_only_where_it_applies():
    for key, armour in TABLES.armour.items():
        assert ("Cannot swim" in sheet(armour=key)) is not armour.can_swim


def test_a_crossbow_says_whether_it_is_loaded_and_how_many_bolts_are_left():
    crossbow = next(weapon for weapon in TABLES.weapons.values() if weapon.loading_turns)
    name, bolts = ENGLISH(crossbow), ENGLISH(TABLES.wares[crossbow.ammunition])
    ready = sheet(weapon=crossbow.key, items={crossbow.ammunition: 7})
    assert ("· loaded" in ready[name], ready[bolts]) == (True, "7 | Ammunition")
    spent = sheet(weapon=crossbow.key, loading={crossbow.key: 2})
    assert ("actions to go: 2" in spent[name], spent[bolts]) == (True, "0 | Ammunition")


def test_stance_and_conditions_are_listed():
    shown = sheet(stance="kneeling", conditions=(Condition(Name("Rausch", "Drunk"), -2, "dx"),))
    assert "Kneeling" in shown
    assert shown["Drunk"].startswith("DX −2")
