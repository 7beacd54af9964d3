import json
from decimal import Decimal

import pytest

from tischrunde.cli import run
from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.rulebook import parse_toml, with_house_rules
from tischrunde.rulesets.kerr.rules.character.character_file import write_character
from tischrunde.rulesets.kerr.rules.character.sheet import sheet_data, sheet_rows
from tischrunde.rulesets.kerr.rules.figure import NaturalAttack
from tischrunde.rulesets.kerr.ruleset import RULES
from tischrunde.rulesets.kerr.tables import load_tables

TABLES = load_tables()
GROPP = """
rules = "kerr"
name = "Gropp der Grobe"
species = "Ork"
st = 14
dx = 11
iq = 7
skills = ["Axt / Keule / Hammer", "Schild"]
weapons = ["Axt", "Messer"]
armour = "Plattenpanzerung"
shield = "Turmschild"
"""
ARCHER = GROPP.replace('"Axt", ', '"Bogen", "Armbrust", ')
DERIVED = ("adj_dx", "adj_ma", "protection_front", "protection_behind", "can_swim", "warnings")


def read(text):
    return RULES.read_character(parse_toml(text.encode(), "g.toml"), TABLES, "g.toml")


def derived(text):
    data = sheet_data(TABLES, read(text), ENGLISH)
    return tuple(data[key] for key in DERIVED)


def test_gropp_has_the_adjusted_dx_of_the_rule_text():
    assert derived(GROPP) == (4, 6, 7, 4, False, [])


def test_a_two_handed_weapon_puts_the_shield_on_the_back():
    assert derived(ARCHER) == (6, 7, 4, 7, False, [])


def test_german_keys_and_english_names_give_the_same_figure():
    assert read(GROPP) == read("""
        Regeln = "KERR"
        NAME = " Gropp der Grobe "
        Spezies = "orc"
        "Stärke" = "14"
        DX = 11.0
        Intelligenz = 7
        Fertigkeiten = ["axe", "SHIELD", "Keule"]
        Waffen = ["axe", "knife", ""]
        Ruestung = "plate armor"
        Schild = "tower shield"
        Schule = ""
    """)


def test_missile_weapons_come_with_shots_unless_the_file_counts_them():
    assert read(ARCHER).items["arrows"] == read(ARCHER).items["bolts"] == 20
    counted = read(ARCHER + "[items]\nPfeile = 3\nBolzen = 0").items
    assert (counted["arrows"], counted.get("bolts")) == (3, None)
    assert "arrows" not in read(GROPP).items


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"name": Name(*['Jörg "Süßholz" & Söhne <b>\\'] * 2)},
        {"name": Name("Wache", "Guard")},
        {"weapon": None},
        {"weapon": "knife", "shield_slung": False},
        {"weapon": "knife", "shield_slung": True},
        {"school": "grey", "material": "stone", "ma": 0, "load": -2, "health": 3},
        {"items": {"bow": 2, "plate": 2, "tower_shield": 1, "leather": 1, "wine": 3}},
        *({"money": Decimal(money)} for money in ("7.5", "2500", "2.125")),
    ],
)
def test_a_written_character_reads_back_the_same(changes):
    figure = evolve(read(ARCHER), **changes)
    assert read(write_character(figure, TABLES)) == figure


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Messer"', '"Meser"', "g.toml, weapons: “Meser” is unknown. Did you mean “Messer”?"),
        ("shield", "sheild", "g.toml: “sheild” is unknown. Did you mean “shield”?"),
        ("st = 14\ndx = 11", "", "g.toml: Add what is missing: st, dx."),
        ("st = 14", "st = 0", "g.toml, st: 0 is too small. Use at least 1."),
        ("st = 14", 'st = "stark"', "g.toml, st: “stark” is not a number."),
        ("st = 14", "st = 14\nST = 12", "“st” and “ST” mean the same."),
        ("Gropp der Grobe", " ", "Give a name of 1 to 120 characters."),
        ('"Turmschild"', '["Turmschild"]', "g.toml, shield: This must be one text"),
        ('"Turmschild"', '"Turmschild"\nitems.Fackel = -1', "Use at least 0."),
        ('"kerr"', '"alpha"', "is for the rules “alpha”"),
    ],
)
def test_a_broken_file_names_the_place_and_the_fix(old, new, message):
    with pytest.raises(Refusal) as caught:
        read(GROPP.replace(old, new))
    assert message in str(caught.value)


def test_the_sheet_for_people_explains_the_adjusted_dx():
    rows = {GERMAN(label): GERMAN(value) for label, value in sheet_rows(TABLES, read(ARCHER))}
    assert rows["adj. DX"] == "6 (Plattenpanzerung\u00a0−5)"
    assert rows["Waffen"].startswith("Bogen (1W6+1, in der Hand), Armbrust (1W12)")
    assert rows["Schild"] == "Turmschild (auf dem Rücken)"
    assert rows["Gepäck"] == "20 × Pfeile, 20 × Bolzen"


def test_the_sheet_command_applies_house_rules(tmp_path, capsys):
    gropp, house = tmp_path / "gropp.toml", tmp_path / "house.toml"
    gropp.write_text(GROPP, encoding="utf-8-sig")
    house.write_text('rules = "kerr"\n[armour.Platte]\ndx = -3', encoding="utf-8")
    assert run(["sheet", str(gropp), "--json", "--house-rules", str(house)]) == 0
    assert json.loads(capsys.readouterr().out)["adj_dx"] == 6
    assert run(["sheet", str(gropp), "--lang", "de"]) == 0
    assert "7 von vorne und seitlich, 4 von hinten" in capsys.readouterr().out


def test_the_sheet_command_refuses_a_file_without_rules(tmp_path, capsys):
    empty = tmp_path / "empty.toml"
    empty.touch()
    assert run(["sheet", str(empty), "--lang", "en"]) == 2
    assert "empty.toml: The file does not name its rules." in capsys.readouterr().err


def test_story_magic_and_natural_gifts_survive_a_file():
    spell = next(iter(TABLES.spells))
    figure = evolve(
        read(GROPP),
        story={"biography": 'Aus "Chalaks Hecke".\nZweite Zeile', "wishes": "Ruhe"},
        profession="barbarian",
        spells=(spell,),
        spell_form="Blitz",
        shards=(spell, spell),
        learning={"riding": 4, "lasso": 0},
        natural_attack=NaturalAttack(Name("Hauer", "Tusks"), Dice.of(1, 6, 1)),
        natural_protection=2,
        flies=True,
        dive=Dice.of(1, 20),
    )
    assert read(write_character(figure, TABLES)) == figure


def test_an_invented_skill_is_named_at_a_table_that_lacks_it_and_works_again_at_home():
    rules = {"skills": {"Jodeln": {"min_iq": 7}, "Töpfern": {"min_iq": 7}}}
    home = with_house_rules(TABLES, rules, "house.toml", "kerr")
    figure = evolve(read(GROPP), skills=("axe", "jodeln"), learning={"toepfern": 2})
    away = read(write_character(figure, home))
    assert away.skills == ("axe",)
    assert sum("Jodeln" in line for line in sheet_data(TABLES, away, ENGLISH)["warnings"]) == 1
    document = parse_toml(write_character(away, TABLES).encode(), "g.toml")
    assert RULES.read_character(document, home, "g.toml") == figure
