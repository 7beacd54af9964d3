"""The layers, on a small rule set that is not KERR."""

from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import Field

from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.rulebook import (
    BaseTables,
    Layer,
    Model,
    RefersTo,
    Row,
    Spellings,
    Ware,
    built_in_tables,
    find,
    parse_toml,
    with_house_rules,
)

TEXT = """
[rulings]
sails = 2
[crafts.rowing]
name = { de = "Rudern", en = "Rowing" }
[boats.barge]
name = { de = "Großer Lastkähn", en = "Barge" }
aliases = ["gr. Kahn"]
seats = 8
craft = "rowing"
price_label = { de = "teuer", en = "dear" }
[cargo.salt]
name = { de = "Salz", en = "Salt" }
"""
RULINGS = """
[[ruling]]
reason = { de = "Darum.", en = "Because." }
rulings.storms = false
boats.barge.price = 900
"""


class Switches(Model):
    sails: Annotated[int, Field(ge=0, le=9)]
    storms: Annotated[bool, Spellings("Stürme")]


class Boat(Ware):
    seats: Annotated[int, Spellings("Plätze")]
    craft: Annotated[str, RefersTo("crafts")]


class Harbour(BaseTables):
    rulings: Switches
    crafts: dict[str, Row]
    boats: Annotated[dict[str, Boat], Spellings("Boote")]
    cargo: dict[str, Ware]


@pytest.fixture
def tables(tmp_path):
    (tmp_path / "text.toml").write_text(TEXT, encoding="utf-8")
    (tmp_path / "rulings.toml").write_text(RULINGS, encoding="utf-8")
    return built_in_tables(Harbour, tmp_path)


def house(tables, text):
    return with_house_rules(tables, parse_toml(text.encode(), "h.toml"), "h.toml", "sea")


def test_each_value_knows_its_layer(tables):
    changed = house(tables, 'rules = "Sea"\n[BOOTE."gr. kahn"]\nplaetze = "12"\nprice = 900')
    assert changed.boats["barge"].seats == 12
    assert changed.layer("boats.barge.seats") is Layer.HOUSE
    assert changed.layer("boats.barge.price") is Layer.RULING
    assert changed.layer("boats.barge.craft") is Layer.TEXT
    assert changed.reason("boats.barge.price") == Name("Darum.", "Because.")
    assert changed.reason("boats.barge.seats") is None
    assert tables.boats["barge"].seats == 8
    assert (Layer.HOUSE.localize(ENGLISH), Layer.HOUSE.localize(GERMAN)) == (
        "house rule",
        "Hausregel",
    )


def test_a_new_row_may_refer_to_a_row_further_down_the_file(tables):
    changed = house(tables, '[boats.Jolle]\nseats = 2\ncraft = "segeln"\n[crafts.Segeln]')
    assert changed.wares["jolle"].craft == "segeln"
    assert changed.layer("boats.jolle.seats") is Layer.HOUSE
    assert Harbour.model_validate_json(changed.model_dump_json()) == changed


def test_a_new_ware_gets_a_key_that_no_other_table_has(tables):
    assert set(house(tables, "[cargo.Barge]").wares) == {"barge", "barge_2", "salt"}


def test_a_new_price_replaces_the_printed_label(tables):
    barge = house(tables, '[boats.barge]\nprice = "2.500"').boats["barge"]
    assert (barge.price, barge.price_label) == (Decimal(2500), None)
    assert house(tables, "[boats.barge]\nprice = false").boats["barge"].price is None


def test_a_renamed_or_retired_row_is_still_found(tables):
    changed = house(tables, '[cargo.Salz]\nname = "Meersalz"\nretired = "ja"')
    assert find(changed.cargo, "Salz") is find(changed.cargo, "Meersalz")
    assert changed.cargo["salt"].retired


@pytest.mark.parametrize(
    "name", ["barge", "GROSSER LASTKAEHN", " großer-lastka\u0308hn ", "Grosser Lastkahn", "gr Kahn"]
)
def test_names_match_however_they_are_typed(tables, name):
    assert find(tables.boats, name).key == "barge"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('rules = "kerr"', "h.toml: This file is for the rules “kerr”"),
        ("[baots.barge]", "h.toml: “baots” is unknown. Did you mean “boats”?"),
        ("", "h.toml is empty"),
        ("[origins]", "“origins” is unknown"),
        ("[rulings]\nstroms = true", "h.toml, rulings: “stroms” is unknown. Did you mean “storms”"),
        ("[rulings]\nsails = 10", "h.toml, rulings.sails: 10 is too large. Use at most 9."),
        ("[rulings]\nsails = true", "rulings.sails: This must be one number"),
        ("[rulings]\nsails = 1.5", "1.5 is not a whole number"),
        ("[rulings]\nstorms = 7", "Write true or false"),
        ("[rulings]\nstorms = true\nstuerme = true", "“storms” and “stuerme” mean the same"),
        ("boats = 3", "Write the heading [boats]"),
        ("[boats.barge]\nprice = 2.500", "boats.barge.price: The number 2.500 has two readings"),
        ("[boats.barge]\nprice = -1", "Use at least 0."),
        ('[boats.barge]\ncraft = "Rudren"', "Did you mean “Rudern”?"),
        ('[boats.barge]\ncraft = "xyz"', "Choose from: Rowing."),
        ("[boats.Brage]\nseats = 1", "missing: craft. Or did you mean to change “Barge”"),
        ("[cargo.Salz]\n[cargo.salt]", "“Salz” and “salt” mean the same"),
        ('[cargo.Zucker]\naliases = ["Salz"]', "“Salz” already stands for Salt"),
        ('[cargo."?"]', "needs a letter or a digit"),
    ],
)
def test_a_bad_house_rule_names_its_place_and_the_fix(tables, text, message):
    with pytest.raises(Refusal) as caught:
        house(tables, text)
    assert message in str(caught.value)
    assert GERMAN(caught.value) != str(caught.value)


def test_too_many_rows_are_refused(tables):
    with pytest.raises(Refusal, match="at most 5,000"):
        house(tables, "".join(f"[cargo.c{number}]\n" for number in range(5001)))


def test_stored_tables_with_a_dangling_reference_do_not_load(tables):
    with pytest.raises(Refusal, match="which does not exist"):
        Harbour.model_validate(tables.model_dump() | {"crafts": {}})


def test_a_copy_has_its_own_wares(tables):
    assert "salt" in tables.wares
    assert "salt" not in tables.model_copy(update={"cargo": {}}).wares
