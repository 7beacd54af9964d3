import csv
import io
from pathlib import Path

import pytest

from tests.rulebook.spreadsheets.one_file import import_file
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.spreadsheets.grid import decode_csv
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import apply_changes, changes_between, reverting_changes
from tischrunde.rulebook.tables.outline import sections

KERR = ruleset_named("kerr").load_tables()


def printed(name):
    return (Path(__file__).parent / "sheets" / f"{name}.csv").read_text(encoding="utf-8")


def changes(text, encoding="utf-8", tables=KERR):
    imported = import_file(tables, text.encode(encoding, "replace"), "t.csv")
    return {change.path: change.after for change in changes_between(tables, imported.tables)}


def refusal(text):
    with pytest.raises(Refusal) as caught:
        changes(text)
    return ENGLISH(caught.value)


@pytest.mark.parametrize("name", ["waffen", "ruestung", "preise"])
@pytest.mark.parametrize(
    ("separator", "encoding"),
    [(";", "cp1252"), (";", "utf-8-sig"), (",", "utf-8"), ("\t", "utf-16")],
)
def test_the_texts_tables_import_to_the_built_in_values(name, separator, encoding):
    saved = io.StringIO()
    rows = csv.reader(io.StringIO(printed(name)), delimiter=";")
    csv.writer(saved, delimiter=separator).writerows(["", *row] for row in rows)
    assert changes(saved.getvalue(), encoding) == {}


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("waffen", "1 W12 -1", "1 W12 +3", {"weapons.medium_sword.damage": "1d12+3"}),
        ("waffen", "W12+1/", "W12+1/ 1 W20", {"weapons.great_sword.two_handed_damage": "1d20"}),
        ("waffen", "werfbar, Charge: 2x", "Charge: 3x", {"weapons.light_spear.charge_factor": 3}),
        ("waffen", "Ladezeit: 4", "Ladezeit: 3", {"weapons.heavy_crossbow.loading_turns": 3}),
        ("waffen", "1 W8;Pfeile", "1 W8;Bolzen", {"weapons.long_bow.ammunition": "bolts"}),
        ("waffen", "billig", "8", {"weapons.club.price": "8", "weapons.club.price_label": None}),
        ("ruestung", "2.500", "3.500", {"armour.fine_plate.price": "3500"}),
        ("ruestung", "3h/a", "4h/a", {"shields.tower_shield.protection": 4}),
        ("ruestung", "MA -1", "MA -2", {"armour.leather.ma": -2}),
        ("preise", "7,5", "8,25", {"goods.wine.price": "8.25"}),
        ("preise", "3/g", "4/g", {"goods.lia_lia_east.price": "4"}),
        ("preise", "für 3 h", "für 4 h", {"goods.lamp_oil.burns": 240}),
        ("preise", "Rucksack;;50", "Rucksack;;", {"goods.backpack.price": None}),
        ("preise", "Rucksack;;50", "AXT;;55 Ss", {"weapons.axe.price": "55"}),
    ],
)
def test_a_changed_cell_gives_exactly_that_change(name, old, new, expected):
    assert changes(printed(name).replace(old, new), "cp1252") == expected


def test_a_new_row_among_the_armour_is_a_shield_by_its_remark():
    added = "Buckler;1h/a;0;nur mit 1-hd-Waffe;;30\nPelz;1h/a;0;;;30\n"
    assert set(changes(printed("ruestung") + added)) == {"shields.buckler", "armour.pelz"}


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("language", [GERMAN, ENGLISH])
def test_every_table_is_recognised_and_comes_back_unchanged(rules, language):
    tables = ruleset_named(rules).load_tables()
    for section in sections(type(tables)).values():
        imported = import_file(tables, section_csv(tables, section, language), "t.csv")
        assert (imported.section, imported.tables, imported.notices) == (section, tables, [])


@pytest.mark.parametrize("language", [GERMAN, ENGLISH])
def test_house_rules_travel_through_spreadsheets(language):
    effects = [{"kind": "damage", "dice": "2W6-1"}, {"kind": "text", "text": 'a; "b" | c: d'}]
    house = {
        "rulings": {"three_dice": {"failure": 17}, "below_min_st": "dx_penalty"},
        "goods": {"=1+1": {"price": "2.1250", "burns_in": "3-4"}, "3-4": {"note": "'=x"}},
        "spells": {"Fluch": {"release": "at_once", "target": "enemy", "effects": effects}},
        "professions": {"Koch": {"goods": ["=1+1", "Tagesration"], "aliases": ["a", "b"]}},
    }
    wanted, tables = with_house_rules(KERR, house, "h", "kerr"), KERR
    for name in house:
        content = section_csv(wanted, sections(type(KERR))[name], language)
        assert b"\n=" not in content
        tables = import_file(tables, content, "t.csv").tables
    assert changes_between(wanted, tables) == ()


def test_the_names_need_not_come_first():
    assert changes("Kosten;Waffe\n55;Axt") == {"weapons.axe.price": "55"}


def test_effects_can_be_typed():
    text = 'Name;Wirkungen\nEnergieball;"Schaden 2 W6 | Zustand; Dauer: 3; Text: brennt"'
    ((damage, condition),) = changes(text).values()
    assert (damage["dice"], condition["turns"], condition["text"]["de"]) == ("2d6", 3, "brennt")


def test_the_old_name_among_the_aliases_renames_a_row():
    assert changes("Waffe;Aliasse\nDolch;Messer")["weapons.knife.name"]["de"] == "Dolch"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Titel\n\nName;Preis\nAxt;2,500", "row 4, column B (Preis): The number 2,500 has two"),
        ("Name,Price\nAxe,2.500", "row 2, column B (Price): The number 2.500 has two"),
        ("Name,Preis\nWein,7,5", "row 2, column C: This column has no title"),
        ("Name;Preis\nAxt;1\nax;2", "row 3, column A (Name): Row 2 has this already"),
        ("Name;Preis;Kosten\nAxt;1;2", "row 1, column C (Kosten): “Preis” and “Kosten” mean"),
        ("Name;Schadn;Preis\nAxt;1W6;2", "row 1, column B (Schadn): “Schadn” is unknown"),
        ("Name;min. ST\nAxt;-1", "row 2, column B (min. ST): -1 is too small"),
        ("Name;min. ST\nPike;9", "row 2: A new row needs more columns. Add and fill in: “Damage”"),
        ("Waffe;Anmerkung\nAxt;3-hd", "row 2, column B (Anmerkung): “3” is unknown"),
        ("Name;Preis\nDing;3", "fits several tables"),
        ("Fertigkeit;Preis\nSchwert;3", "has no row of column titles"),
        ("Axt;3", "has no row of column titles"),
        ("\x03\x04\x00", "save it as “CSV UTF-8”"),
        ("PK\x03\x04\x00", "The document is damaged"),
        pytest.param("Name;Preis\n" + "x;1\n" * 5001, "more than 5,000 rows", id="rows"),
        pytest.param("x" * 1_000_001, "larger than 1 MB", id="bytes"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(text, message):
    assert message in refusal(text)


def reverted_import(text):
    imported = import_file(KERR, text.encode(), "t.csv").tables
    return apply_changes(imported, reverting_changes(imported, changes_between(KERR, imported)))


@pytest.mark.parametrize(
    "text",
    [
        "Waffe;min. ST;Schaden;skill\nWurfspieß;9;1W8;axe",
        "Waffe;min. ST;Schaden;skill;Retired\nWurfspieß;9;1W8;axe;",
        "Waffe;min. ST;Schaden;skill;Retired\nWurfspieß;9;1W8;axe;nein",
    ],
    ids=["no column", "empty cell", "no"],
)
def test_rows_of_a_reverted_import_return_when_it_is_imported_again(text):
    tables = reverted_import(text)
    assert tables.weapons["wurfspiess"].retired
    assert changes(text, tables=tables) == {"weapons.wurfspiess.retired": False}


def test_a_downloaded_table_leaves_its_retired_rows_retired():
    tables = reverted_import("Waffe;min. ST;Schaden;skill\nWurfspieß;9;1W8;axe")
    saved = section_csv(tables, sections(type(tables))["weapons"], GERMAN)
    assert import_file(tables, saved, "t.csv").tables.weapons["wurfspiess"].retired


def test_a_retired_built_in_row_stays_retired_with_a_notice():
    tables = with_house_rules(KERR, {"weapons": {"club": {"retired": True}}}, "test", "kerr")
    imported = import_file(tables, b"Waffe;min. ST;Schaden\nclub;3;1W8", "t.csv")
    assert imported.tables.weapons["club"].retired
    assert list(map(ENGLISH, imported.notices)) == ["Built-in rows that stay retired: Club."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["ä", "€", "Übel;ÄÖÜ;Name", "Größe\tÄÖÜ\r\nä", "Name;Preis\r\n„Spieß“ – alt;5 €\r\n"]
)
def test_a_short_german_file_is_decoded_exactly(text, encoding):
    assert decode_csv(text.encode(encoding), "t.csv") == text
