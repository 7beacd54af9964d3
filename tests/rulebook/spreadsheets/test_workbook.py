"""All tables as one workbook."""

from decimal import Decimal
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.rulebook.documents.made import parts_of
from tests.rulebook.spreadsheets.one_file import import_file
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.mechanisms.examples import examples_of
from tischrunde.rulebook.spreadsheets.workbook import write_workbook
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.outline import sections

KERR = ruleset_named("kerr").load_tables()
TEXTS = ["=1+1", "+2", "@x", "3-4", "'=x", "#N/A", "1.200", "a\n\n  b"]


def workbook(tables, language):
    return write_workbook(tables, sections(type(tables)).values(), language)


def housed(house):
    return with_house_rules(KERR, house, "h", "kerr")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("language", [GERMAN, ENGLISH])
def test_it_has_every_table_and_reads_back_to_no_change(rules, language):
    tables = ruleset_named(rules).load_tables()
    imported = import_file(tables, workbook(tables, language), "all.xlsx")
    assert list(imported.chosen.values()) == list(sections(type(tables)).values())
    assert (imported.tables, imported.notices) == (tables, [])


@pytest.mark.parametrize("language", [GERMAN, ENGLISH])
def test_house_rules_travel_in_it_also_those_that_need_each_other(language):
    effects = [{"kind": "damage", "dice": "2W6-1"}, {"kind": "text", "text": 'a; "b" | c: d'}]
    spell = {"release": "at_once", "target": "enemy", "effects": effects}
    wanted = housed(
        {
            "rulings": {"three_dice": {"failure": 17}, "below_min_st": "dx_penalty"},
            "goods": {f"Ding {n}": {"note": text} for n, text in enumerate(TEXTS)}
            | {"=Topf, groß": {"price": "999999999,99999", "weight_kg": "2,1250"}},
            "spells": {"Fluch": spell, "sure_hand": {"unknown": True}},
            "magic_items": {"Fluchorb": {"kind": "orb", "spell": "Fluch"}}
            | {k: {"unknown": True} for k, i in KERR.magic_items.items() if i.spell == "sure_hand"},
            "professions": {"Koch": {"goods": ["=Topf, groß", "Tagesration"]}},
        }
    )
    imported = import_file(KERR, workbook(wanted, language), "all.xlsx")
    assert changes_between(wanted, imported.tables) == ()


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
@pytest.mark.parametrize("language", [GERMAN, ENGLISH])
def test_the_ready_mechanisms_travel_in_it(rules, language):
    built_in = wanted = ruleset_named(rules).load_tables()
    for example in examples_of(f"tischrunde.rulesets.{rules}").values():
        wanted = example.added_to(wanted)
    content = workbook(wanted, language)
    assert import_file(wanted, content, "all.xlsx").changes == ()
    arrived = import_file(built_in, content, "all.xlsx")
    assert arrived.notices == []
    assert len(arrived.changes) == len(changes_between(built_in, wanted)) >= 12
    for section in sections(type(wanted)).values():
        sheet = section_csv(wanted, section, language)
        assert section_csv(arrived.tables, section, language) == sheet


def test_text_stays_text_and_numbers_are_numbers():
    tables = housed({"goods": {f"Ding {n}": {"note": text} for n, text in enumerate(TEXTS)}})
    content = workbook(tables, ENGLISH)
    assert not any(b"<f>" in part for part in parts_of(content).values())
    titles, *rows = load_workbook(BytesIO(content))["Goods"].rows
    note, price = ([cell.value for cell in titles].index(title) for title in ("Note", "Price"))
    written = [row[note] for row in rows[-len(TEXTS) :]]
    assert [cell.value for cell in written] == [t.replace("'", "''") for t in TEXTS]
    assert {(cell.data_type, cell.number_format) for cell in written} == {("s", "@")}
    assert Decimal("7.5") in [row[price].value for row in rows]


def test_a_sign_that_no_cell_can_hold_is_no_change():
    tables = housed({"goods": {"Ding": {"note": "a\x07b\u00adc"}}})
    assert import_file(tables, workbook(tables, GERMAN), "all.xlsx").changes == ()


def test_a_cell_is_never_cut_short():
    effects = [{"kind": "text", "text": "x" * 9000}] * 4
    tables = housed({"spells": {"Rede": {"release": "iq", "target": "self", "effects": effects}}})
    with pytest.raises(Refusal, match="at most 32,767 characters"):
        workbook(tables, ENGLISH)
