"""The authors' documents as house rules."""

from decimal import Decimal

import pytest

from tests.rulebook.documents import made
from tests.rulebook.documents.made import DRAFT, DRAFTED, FORMATS, Merged, Remarked, Tracked
from tests.rulebook.spreadsheets.one_file import import_file
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.spreadsheets.choosing import usual_choice
from tischrunde.rulebook.spreadsheets.finding import find_tables
from tischrunde.rulebook.spreadsheets.importing import import_tables

KERR = ruleset_named("kerr").load_tables()
FIVE = ["weapons", "armour", "skills", "spells", "goods"]
WEAPONS = ["Klasse", "min. ST", "Schaden", "Anmerkung", "Kosten"]
MAGIC = "Bezeichnung;Erklärung;Im Spiel\n"


def read(tables, kind="odt", rules=KERR):
    return import_file(rules, made.document(kind, tables), f"rules.{kind}")


def read_csv(text):
    return import_file(KERR, text.encode(), "t.csv")


def changes(imported):
    return {change.path: change.after for change in imported.changes}


def notices(imported):
    return " ".join(map(ENGLISH, imported.notices))


def refusal(reader, *arguments):
    with pytest.raises(Refusal) as caught:
        reader(*arguments)
    return ENGLISH(caught.value)


@pytest.mark.parametrize("kind", FORMATS)
def test_the_rule_text_changes_nothing(kind):
    imported = read(made.rule_text(), kind)
    assert [section.name for section in imported.chosen.values()] == FIVE
    assert [found.title for found in imported.found] == list(made.TITLES.values())
    assert imported.tables == KERR
    assert "Left out" not in notices(imported)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_draft_gives_exactly_its_edits_and_then_no_more(kind):
    imported = read(made.rule_text(DRAFT), kind)
    assert list(changes(imported)) == DRAFTED
    assert [len(outcome.changes) for outcome in imported.outcomes.values()] == [3, 1, 1, 0, 1]
    tables, hammer = imported.tables, imported.tables.weapons["streithammer"]
    assert (hammer.min_st, str(hammer.damage), hammer.hands) == (13, "1d12", 2)
    assert (hammer.weight_kg, hammer.price, hammer.skill) == (Decimal("4.5"), 1100, "axe")
    assert (tables.skills["kochen"].min_iq, tables.goods["backpack"].price) == (8, Decimal("12.5"))
    assert read(made.rule_text(DRAFT), kind, tables).changes == ()


def stacked(tables, gap):
    return [line for title, rows in tables.items() for line in (*gap, [title], *rows)]


def side_by_side(tables):
    def cells(rows, number):
        return [*(rows[number] if number < len(rows) else ()), *[""] * 7][:7]

    return [[cell for rows in tables.values() for cell in cells(rows, n)] for n in range(40)]


@pytest.mark.parametrize(
    "arrange",
    [
        lambda tables: stacked(tables, [[""]]),
        lambda tables: stacked(tables, []),
        lambda tables: [["Ein Satz."]] * 30 + stacked(tables, [[""]]),
        side_by_side,
    ],
    ids=["below each other", "without gaps", "after prose", "side by side"],
)
def test_one_sheet_may_hold_all_tables(arrange):
    imported = read({"Tabelle1": arrange(made.rule_text(DRAFT))}, "xlsx")
    assert [found.section.name for found in imported.found] == FIVE
    assert list(changes(imported)) == DRAFTED


@pytest.mark.parametrize("kind", FORMATS)
def test_merged_cells_and_tracked_changes_count_as_the_author_sees_them(kind):
    rows = [
        [Merged("Unsere Waffen", across=5), "", "", "", ""],
        ["Klasse", "min.\nST", "Schaden", "Anmerkung", "Kosten"],
        ["kleines Schwert", Remarked("10"), "1\nW10", "Säbel\nEntermesser", Tracked("80", "85")],
        [Merged("Bogen", across=5), "", "", "", ""],
        ["Jagd-\nBogen", "10", "1 W6", Merged("Pfeile", down=2), Merged("80", down=2)],
        ["Bogen", "11", "1 W6+1", "", ""],
        ["Axt", "14", "1 W12+2", Merged("1-hd", across=2), ""],
    ]
    assert changes(read({"T": rows}, kind)) == {
        "weapons.small_sword.price": "85",
        "weapons.bow.price": "80",
    }


@pytest.mark.parametrize("kind", FORMATS)
def test_a_title_may_span_columns_whose_borders_do_not_line_up(kind):
    rows = [
        ["Gegenstand", Merged("Erklärung", across=2), "", "Preis"],
        [Merged("Rucksack", across=2), "", "geräumig", "51"],
        ["Zelt", "", "klein", "9"],
    ]
    goods = read({"T": rows}, kind).tables.goods
    assert (goods["backpack"].note.de, goods["backpack"].price) == ("geräumig", 51)
    assert (goods["zelt"].note.de, goods["zelt"].price) == ("klein", 9)


def test_a_known_name_that_stands_alone_is_a_caption_and_clears_nothing():
    imported = read_csv("Klasse;min. ST;Schaden;Kosten\nBogen;;;\nBogen;11;1W6+1;91\nSpeer;;;")
    assert changes(imported) == {"weapons.bow.price": "91"}
    assert "Rows without values are left out: 2, 4." in notices(imported)


@pytest.mark.parametrize(
    "text",
    [
        "IQ 7;Schwert\n;Reiten\nIQ 9;Lasso\n;Kochen;mit Feuer\nIQ 10;to be continued ...",
        "IQ 7,\nSchwert\nReiten\n\nab IQ 9\nLasso\nKochen,mit Feuer",
        "Fertigkeiten\nIQ;Fertigkeit;Anmerkung\nIQ 7;Schwert\n;Reiten\n9;Lasso\n;Kochen;mit Feuer",
        ";Schwert;IQ7\n;Reiten\n;Lasso;IQ 9 (schwer)\nmit Feuer;Kochen",
    ],
    ids=["as printed", "labels above", "with a header", "labels on the right"],
)
def test_skills_are_grouped_by_iq(text):
    imported = read_csv(text)
    assert list(changes(imported)) == [
        "skills.lasso.min_iq",
        "skills.riding.min_iq",
        "skills.kochen",
    ]
    skills = imported.tables.skills
    assert [skills[key].min_iq for key in ("riding", "lasso", "kochen")] == [7, 9, 9]
    assert skills["kochen"].note.de == "mit Feuer"


def test_a_label_that_cannot_be_read_does_not_pass_for_the_one_before():
    message = refusal(read_csv, "IQ 7;Schwert\nIQ 8-9;Lasso")
    assert "row 2, column A: “IQ 8-9” does not fit here. Write it like “IQ 7”." in message


@pytest.mark.parametrize("name", ["fertigkeiten", "feldmagie"])
def test_skills_and_field_magic_are_read_as_csv_too(name):
    assert read_csv((made.SHEETS / f"{name}.csv").read_text(encoding="utf-8")).tables == KERR


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Energie sammeln;;(3 W6) vs IQ, sonst (2 W6) Schaden", {"rulings.backlash_damage": "2d6"}),
        ("Energieball;;(3 W6) vs adj. Dx, Schaden: 1W8+1", {"rulings.energy_ball_damage": "1d8+1"}),
        ("Energieball;;(3 W6) vs IQ", {"spells.energy_ball.release": "iq"}),
        ("Bewegung erspüren;;3W6 vs IQ, Reichweite 12", {"spells.sense_movement.range": 12}),
        ("Heilung;;ohne Probe, heilt 1W4", {}),
    ],
)
def test_the_sentence_of_a_spell_sets_its_values(row, expected):
    assert changes(read_csv(MAGIC + row)) == expected


def test_new_spells_come_from_their_sentences():
    imported = read_csv(
        MAGIC + "Eislanze;Kalt;(3 W6) vs adj. Dx, (2 W6) Schaden\n"
        "Wundschluss;;(3 W6) vs IQ, heilt 1 W6+1\nSchweben;Hebt ein Ding an;(3 W6) vs IQ\n"
        "Sturm;Kommt noch;"
    )
    spells = [imported.tables.spells[key] for key in ("eislanze", "wundschluss", "schweben")]
    assert [(s.release, s.target, s.effects[0].kind, str(s.effects[0].dice)) for s in spells] == [
        ("aimed", "enemy", "damage", "2d6"),
        ("iq", "friend", "healing", "1d6+1"),
        ("iq", "self", "text", "None"),
    ]
    assert "“Schweben” names neither damage nor healing" in notices(imported)
    assert "Left out: t.csv, row 5" in notices(imported)


@pytest.mark.parametrize(
    ("rows", "skill"),
    [
        ("Wurfspeer;9;1W6", "polearm"),
        ("Armbrust + Cranequin;9;1W12\nAxt des Zorns;9;1W6", "axe"),
        ("Bogen;11;1W6+1\n\nKeule;11;1W10\nFlegel;9;1W6\nMorgenstern;13;1W10+1", "axe"),
    ],
)
def test_a_new_weapons_skill_is_told_from_its_name_or_its_neighbours(rows, skill):
    imported = read_csv(f"Klasse;min. ST;Schaden\n{rows}")
    ((_path, weapon),) = changes(imported).items()
    assert weapon["skill"] == skill
    assert "“Skill” is taken to be" in notices(imported)


@pytest.mark.parametrize(
    ("row", "notice"),
    [
        (["Langaxt", "13", "", "", "90"], "row 2 (Langaxt): Fill in “Damage”."),
        (["Langaxt", "?", "1W8", "", "90"], "row 2 (Langaxt): Fill in “Minimum ST”."),
        (["Flegel", "13", "1W8", "", "90"], "Add and fill in: “Skill”."),
        (["Rapir", "9", "1W8", "", "90"], "did you mean to change “Rapier”"),
        (["", "13", "1W8", "", "90"], "row 2, column A (Klasse): This must not be empty."),
    ],
)
def test_an_incomplete_row_is_named_and_left_out(row, notice):
    imported = read({"Waffen": [WEAPONS, row, ["Axt", "14", "1W12+2", "", "95"]]})
    assert changes(imported) == {"weapons.axe.price": "95"}
    assert notices(imported).startswith("Left out: rules.odt, table 1 “Waffen”, row 2")
    assert notice in notices(imported)


def test_a_row_that_needs_an_incomplete_one_is_left_out_with_it():
    spells = [["Name", "Umsetzung", "Ziel", "Wirkungen"], ["Segen", "iq", "self", "Heilung"]]
    items = [
        ["Name", "Art", "Zauber"],
        ["Segensorb", "Orb", "Segen"],
        ["Glimmstein", "Orb", "Licht"],
    ]
    imported = read({"Magische Gegenstände": items, "Zauber": spells})
    assert list(changes(imported)) == ["magic_items.glimmstein"]
    assert [len(outcome.incomplete) for outcome in imported.outcomes.values()] == [1, 1]


def test_rows_may_refer_to_new_rows_of_a_later_table():
    professions = [["Profession", "goods"], ["Koch", "Topf, groß; Fackel"]]
    goods = [["Gegenstand", "Preis"], ["Topf, groß", "8"], ["Fackel", "2"]]
    imported = read({"Professionen": professions, "Preise": goods})
    assert imported.tables.professions["koch"].goods == ("topf_gross", "torch")


def test_a_remark_that_names_a_trait_gives_it_to_the_row():
    traits = [
        ["Name", "Wann", "Wirkungen"],
        ["ignoriert Schilde", "beim Angreifen", "Schild umgehen"],
        ["lang", "beim Angreifen", "Reichweite; Hex: 2"],
    ]

    def draft(remark):
        return {"Waffen": [WEAPONS, ["Morgenstern", "13", "1W10+1", remark, "90"]], "T": traits}

    tables = read(draft("ignoriert Schilde, rostig")).tables
    star = tables.weapons["morning_star"]
    assert (star.traits, star.note.de) == (("ignoriert_schilde",), "rostig")
    assert read(draft("ignoriert Schilde, rostig"), "odt", tables).changes == ()
    assert changes(read(draft("1-hd\nlang"), "odt", tables)) == {
        "weapons.morning_star.traits": ["ignoriert_schilde", "lang"]
    }


def test_a_name_from_a_table_without_rows_is_refused_with_its_place():
    message = refusal(read_csv, "Waffe;Eigenschaften\nAxt;Giftig")
    assert message == "t.csv, row 2, column B (Eigenschaften): “Giftig” is unknown. Add it first."


def test_a_fault_holds_back_its_own_table_alone():
    data = made.odt(made.rule_text(DRAFT | {"2 h/a;-2": "2 h/a;viel"}))
    found = find_tables(KERR, data, "rules.odt")
    imported = import_tables(KERR, usual_choice(found), "rules.odt")
    assert list(changes(imported)) == DRAFTED[:-1]
    assert ENGLISH(imported.outcomes[found[1]].problem).startswith(
        "rules.odt, table 2 “Rüstung”, row 7 (Leder o.ä.), column C (DX adj): “viel” is not"
    )


def test_two_tables_may_not_disagree():
    prices = [["Gegenstand", "Preis"], ["Fackel", "2"], ["Axt", "60"]]
    message = refusal(read, {"Waffen": [WEAPONS, ["Axt", "14", "1W12+2", "", "95"]], "P": prices})
    assert "Another value stands in rules.odt, table 1 “Waffen”, row 2 (Axt), column E" in message


def test_other_tables_are_listed_and_not_taken():
    tables = {
        "Termine": [["Tag", "Ort"], ["Montag", "Küche"]],
        "Ideen": [["Name", "Preis"], ["Ding", "3"]],
        "Preise": [["Gegenstand", "Preis", ""], ["Fackel", "3", "prüfen!"]],
    }
    imported = read(tables)
    assert [min(len(found.likely), 2) for found in imported.found] == [0, 2, 1]
    assert changes(imported) == {"goods.torch.price": "3"}
    assert notices(imported) == "Columns that are not read: C."


@pytest.mark.parametrize("tables", [{}, {"Termine": [["Tag", "Ort"], ["Montag", "Küche"]]}])
def test_a_document_without_a_known_table_says_what_was_looked_for(tables):
    message = refusal(read, tables)
    assert f"Tables found: {len(tables)}. We looked for a row of column titles" in message
    assert all(label in message for label in ("Weapons", "Skills", "Switches and numbers"))


@pytest.mark.parametrize("kind", FORMATS)
def test_alphas_tables_are_read_too(kind):
    alpha = ruleset_named("alpha").load_tables()
    tables = {"Fähigkeiten": [["Name"], ["Kochen"]], "Waren": [["Name", "Preis"], ["Fackel", "7"]]}
    assert list(changes(read(tables, kind, alpha))) == ["skills.kochen", "goods.torch.price"]
