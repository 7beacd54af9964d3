"""What one changed row means for the others, and how a change is put into words."""

import pytest

from tests.rulebook.spreadsheets.one_file import import_file
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.lab.basis import describe_difference, describe_house_rules, rulings_behind
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.files.house_file import house_rules_toml
from tischrunde.rulebook.tables.changes import (
    Change,
    apply_changes,
    changes_between,
    describe_changes,
    resetting_changes,
    retirement_warnings,
    reverting_changes,
)
from tischrunde.rulebook.tables.outline import sections
from tischrunde.rulesets.alpha.tables import Miscast

ALPHA, KERR = (ruleset_named(rules).load_tables() for rules in ("alpha", "kerr"))
COLUMNS = ALPHA.bands["low"].model_dump(exclude={"key", "name", "aliases", "note", "retired"})


def housed(tables, **document):
    return with_house_rules(
        tables, document, "h.toml", "kerr" if "schools" in dict(tables) else "alpha"
    )


def refusal(action, *arguments, **document):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **document)
    return GERMAN(refused.value)


def names(tables):
    return " ".join(dict.fromkeys(tables.band(score).name.de for score in range(3, 19)))


@pytest.mark.parametrize(
    ("bands", "expected"),
    [
        ({"low": {"highest": 9}}, "3–4 5–9 10–12 13–16 17–18"),
        ({"low": {"highest": 7, "lowest": 4}}, "3 4–7 8–12 13–16 17–18"),
        ({"low": {"lowest": 6, "name": "Schwach"}}, "3–5 Schwach 9–12 13–16 17–18"),
        ({"low": {"retired": True}}, "3–8 9–12 13–16 17–18"),
        ({"very_low": {"retired": True}}, "3–8 9–12 13–16 17–18"),
        ({"8–9": COLUMNS | {"lowest": 8, "highest": 9}}, "3–4 5–7 8–9 10–12 13–16 17–18"),
    ],
)
def test_neighbouring_bands_and_their_names_follow(bands, expected, tmp_path):
    tables = housed(ALPHA, bands=bands)
    assert names(tables) == expected
    back = reverting_changes(tables, changes_between(ALPHA, tables))
    assert names(apply_changes(tables, back)) == names(ALPHA)
    (file := tmp_path / "h.toml").write_text(house_rules_toml(tables, ALPHA, "alpha"), "utf-8")
    assert names(ruleset_named("alpha").load_tables(file)) == expected


@pytest.mark.parametrize("path", ["bands.low", "bands.low.highest", "bands.average.lowest"])
def test_resetting_one_limit_takes_the_neighbour_along(path):
    tables = housed(ALPHA, bands={"low": {"highest": 9}})
    assert apply_changes(tables, resetting_changes(tables, [path])).bands == ALPHA.bands


@pytest.mark.parametrize(
    ("bands", "part"),
    [
        ({"low": {"highest": 12}}, "„9–12“ bliebe kein Wert"),
        ({"Mitte": COLUMNS | {"lowest": 10, "highest": 11}}, "Beginne bei 9 oder ende bei 12"),
        ({"low": {"lowest": 9}}, "„Von“ liegt über „Bis“"),
    ],
)
def test_a_band_that_cannot_follow_is_named(bands, part):
    assert part in refusal(housed, ALPHA, bands=bands)


def test_two_miscasts_cannot_share_a_roll():
    holder = next(row for row in ALPHA.miscasts.values() if row.number == 3)
    message = refusal(housed, ALPHA, miscasts={"Funken": {"number": 3}})
    assert holder.name.de in message
    assert "etwa 13" in message
    assert Miscast.new_row_defaults(ALPHA.miscasts) == {"number": 13}
    freed = housed(ALPHA, miscasts={holder.key: {"retired": True}})
    assert Miscast.new_row_defaults(freed.miscasts) == {"number": 3}


def test_a_spreadsheet_is_asked_for_a_column_or_a_cell_by_its_label():
    weapons = sections(type(KERR))["weapons"]
    without = b"Name;min. ST;Schaden\nPike;9;1W6"
    assert refusal(import_file, KERR, without, "w.csv", weapons).endswith("„Fertigkeit“.")
    empty = b"Name;min. ST;Schaden;Fertigkeit\nPike;9;1W6;"
    assert "Spalten" not in refusal(import_file, KERR, empty, "w.csv", weapons)


def test_an_invalid_change_is_refused_in_the_readers_language():
    message = refusal(apply_changes, KERR, [Change("weapons.club.price", None, -1)])
    assert message.startswith(f"{KERR.weapons['club'].name.de}: Preis: -1 ist zu klein.")


def test_a_file_is_held_to_the_limit_on_totals():
    assert housed(KERR, weapons={"club": {"damage": "100d10"}}) != KERR
    message = refusal(housed, KERR, weapons={"club": {"damage": "100d12"}})
    assert message.startswith("h.toml, weapons.club.damage: 100W12 hat mehr als")


def test_reverting_a_new_row_says_what_still_uses_it():
    cave = housed(KERR, ambiences={"Höhle": {}})
    tables = housed(cave, schools={"Echo": {"ambiences": ["Höhle"]}})
    back = reverting_changes(tables, changes_between(KERR, cave))
    assert [ENGLISH(line) for line in retirement_warnings(back, tables)] == [
        "“Höhle” is retired, but still used by: Echo."
    ]
    assert [GERMAN(line) for line in describe_changes(back, tables)] == [
        "Ambienten: Höhle ist ausgemustert"
    ]
    assert (
        retirement_warnings(reverting_changes(tables, changes_between(KERR, tables)), tables) == []
    )


def test_the_lab_tells_rules_by_their_labels():
    a = housed(KERR, ambiences={"Höhle": {}}, rulings={"resale_percent": 40})
    b = housed(KERR, rulings={"resale_percent": 30})
    assert GERMAN(describe_house_rules(b)) == "Hausregeln: Verkaufserlös in Prozent 50 → 30"
    assert ENGLISH(describe_difference(a, b)) == (
        "B differs from A: Resale in percent 40 → 30 · Ambiences: Höhle only in A"
    )
    assert [ENGLISH(ruling.in_words) for ruling in rulings_behind(a, ())] == [
        "Resale in percent = 40",
        "Ambiences: Höhle",
    ]


@pytest.mark.parametrize("tables", [KERR, ALPHA], ids=["kerr", "alpha"])
def test_initiative_that_always_ties_is_refused(tables):
    assert "Gleichstand" in refusal(housed, tables, rulings={"initiative_die": "3"})
