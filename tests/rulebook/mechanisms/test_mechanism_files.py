"""Traits, conditions and manoeuvres in house-rules files and spreadsheets."""

import json
import tomllib

import pytest

from tests.rulebook.spreadsheets.one_file import import_file
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.cli import run
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.files.house_file import house_rules_toml, replace_house_rules
from tischrunde.rulebook.mechanisms.examples import examples_of
from tischrunde.rulebook.spreadsheets.choosing import import_files
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import apply_changes, changes_between, reverting_changes
from tischrunde.rulebook.tables.outline import sections

KERR = ruleset_named("kerr").load_tables()
FLANK = """
conditions.Nass = {}
[traits.Flanke]
when = "attacking"
only = { from = "side", manner = "melee" }
effects = [{ kind = "modifier", modifier = 2 }]
"""
each_ruleset = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
each_language = pytest.mark.parametrize("say", [GERMAN, ENGLISH], ids=["de", "en"])


def housed(text, tables=KERR, rules="kerr"):
    return with_house_rules(tables, tomllib.loads(text), "ours.toml", rules)


def with_all_examples(rules):
    tables = built_in = ruleset_named(rules).load_tables()
    for example in examples_of(ruleset_named(rules).package).values():
        tables = example.added_to(tables)
    return built_in, tables


def sheet(tables, *lines):
    return import_file(tables, "\n".join(lines).encode(), "traits.csv").tables


@each_ruleset
@each_language
def test_a_file_carries_all_examples_under_the_fixed_names(rules, say):
    built_in, wanted = with_all_examples(rules)
    text = house_rules_toml(wanted, built_in, rules, say)
    assert 'from = "behind"' in text and "from_" not in text
    assert changes_between(wanted, housed(text, built_in, rules)) == ()
    replaced = replace_house_rules(wanted, built_in, tomllib.loads(text), "ours.toml", rules)
    assert changes_between(wanted, replaced) == ()


@each_ruleset
def test_each_example_is_reverted_and_comes_back(rules):
    built_in = ruleset_named(rules).load_tables()
    for example in examples_of(ruleset_named(rules).package).values():
        added = example.added_to(built_in)
        reverted = apply_changes(added, reverting_changes(added, changes_between(built_in, added)))
        left = changes_between(built_in, reverted)
        assert left and all(change.after["retired"] for change in left), example.key
        assert changes_between(added, example.added_to(reverted)) == ()


def test_a_files_only_replaces_the_whole_case_and_is_reverted():
    before = housed(FLANK)
    after = housed('traits.Flanke.only = { from = "behind" }', before)
    assert after.traits["flanke"].only.cases == ["from_"]
    undone = apply_changes(after, reverting_changes(after, changes_between(before, after)))
    assert undone.traits == before.traits
    bare = tomllib.loads(FLANK.replace('only = { from = "side", manner = "melee" }', ""))
    assert replace_house_rules(before, KERR, bare, "", "kerr").traits["flanke"].only.cases == []


@pytest.mark.parametrize(
    ("cell", "cases"),
    [
        ("Von: hinten", {"from_": "behind"}),
        ("from: behind; manner: charge", {"from_": "behind", "manner": "charge"}),
        ("von der Seite, Nahkampf", {"from_": "side", "manner": "melee"}),
        ("missile\nfrom behind", {"from_": "behind", "manner": "missile"}),
        ("ahnungslos; Entfernung ab 3", {"unaware": True, "distance_at_least": 3}),
        ("außer Nass; health_at_most 4", {"not_condition": "nass", "health_at_most": 4}),
        ("–", {}),
        ("", {}),
    ],
)
def test_a_cell_replaces_the_whole_case(cell, cases):
    tables = sheet(housed(FLANK), "Name;Wann;Nur", f'Flanke;beim Angreifen;"{cell}"')
    assert tables.traits["flanke"].only.model_dump(exclude_defaults=True) == cases


@pytest.mark.parametrize(
    ("when", "cell", "words"),
    [
        ("attacking", "Bonus oder Abzug +4", "+4 on the attack roll"),
        (
            "attacking",
            "modifier: -2 | Schild umgehen",
            "−2 on the attack roll; the target’s shield",
        ),
        ("attacking", "Schadensfaktor 200 %", "double damage"),
        ("attacking", "damage bonus 1 W4", "+1d4 on the damage"),
        ("attacked", "Schutz; Modifikator: 2", "+2 on its protection"),
        ("hitting", "Zustand Nass; Probe ST", "“Nass” (a check against ST avoids it)"),
        ("hitting", "Zustand: Nass; Dauer: 2", "“Nass” for 2 turns"),
        ("hitting", "Zurückstoßen 2\nUmwerfen", "pushed back 2 hexes and is knocked down"),
        ("hitting", "Schaden 1W6; Rüstung schützt", "loses 1d6 ST (armour protects)"),
    ],
)
def test_effects_as_people_type_them(when, cell, words):
    tables = sheet(housed(FLANK), "Name;Wann;Wirkungen", f'Neu;{when};"{cell}"')
    assert words in ENGLISH(tables.traits["neu"].in_words(tables))


@each_ruleset
@each_language
def test_separate_spreadsheets_that_name_each_other_are_read_together(rules, say):
    built_in, wanted = with_all_examples(rules)
    listed = sections(type(wanted))
    names = dict.fromkeys(c.path.split(".")[0] for c in changes_between(built_in, wanted))
    files = [(section_csv(wanted, listed[name], say), f"{name}.csv") for name in names]
    arrived = import_files(built_in, files)
    assert arrived.notices == []
    assert [section_csv(arrived.tables, listed[name], say) for name in names] == [
        content for content, _name in files
    ]


def test_the_command_reads_several_files(tmp_path, capsys):
    traits, conditions = tmp_path / "traits.csv", tmp_path / "conditions.csv"
    traits.write_text("Name,When,Effects\nBite,hitting,condition Sick\nFever,turn,damage 1d4")
    conditions.write_text("Name,Traits,Duration in turns\nSick,Fever,3")
    assert run(["tables", str(traits), str(conditions), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [(found["number"], found["changes"]) for found in result["found"]] == [
        (1, ["traits.bite", "traits.fever"]),
        (2, ["conditions.sick"]),
    ]
    assert run(["tables", *[str(traits)] * 11, "--lang", "en"]) != 0
    assert "at most 10 files" in capsys.readouterr().err


FAULTS = [
    # When, only and effects in a file and in cells, and what the refusals name.
    (
        ("hitting", "{}", '{ kind = "condition", condition = "Krank" }'),
        ("hitting", "", "condition Krank"),
        ("traits.Odd.effects.1.condition: “Krank” is unknown", "column D (Effects) › 1: “Krank”"),
    ),
    (
        ("attacking", '{ material = "Käse" }', '{ kind = "ignore_shield" }'),
        ("attacking", "material Käse", "ignore_shield"),
        ("traits.Odd.only.material: “Käse” is unknown", "column C (Only): “Käse” is unknown"),
    ),
    (
        ("turn", '{ from = "behind" }', '{ kind = "disarm" }'),
        ("turn", "from behind", "disarm"),
        ("“From” can never hold here. Remove it from “Only”",) * 2,
    ),
    (
        ("attacking", "{}", '{ kind = "disarm" }'),
        ("attacking", "", "disarm"),
        ("Effects, When = attacking: the effect “disarm” cannot apply here",) * 2,
    ),
    (
        ("wounded", "{}", '{ kind = "damage", dice = "1" }'),
        ("wounded", "", "damage 1"),
        ("When = wounded: damage to oneself is a wound, and would set the trait off again",) * 2,
    ),
]


@each_ruleset
@pytest.mark.parametrize(("fields", "cells", "messages"), FAULTS)
def test_a_trait_that_cannot_work_is_refused_with_its_row_and_field(rules, fields, cells, messages):
    tables = ruleset_named(rules).load_tables()
    text = '[traits.Odd]\nwhen = "{}"\nonly = {}\neffects = [{}]'.format(*fields)
    with pytest.raises(Refusal, match=r"^ours\.toml, traits\.Odd") as in_file:
        housed(text, tables, rules)
    with pytest.raises(Refusal, match=r"^traits\.csv, row 2") as in_sheet:
        sheet(tables, "Name;When;Only;Effects", ";".join(("Odd", *cells)))
    assert messages[0] in str(in_file.value) and messages[1] in str(in_sheet.value)


def test_a_case_that_cannot_be_read_is_refused_with_its_cell():
    with pytest.raises(Refusal, match=r"row 2, column C \(Nur\): “bei Regen” does not fit"):
        sheet(housed(FLANK), "Name;Wann;Nur", "Flanke;attacking;bei Regen")


def test_a_condition_that_renews_itself_is_refused_with_its_row_and_field():
    again = 'traits.Again = { when = "turn", effects = [{ kind = "condition", text = "Nass" }] }'
    tables = housed(again, housed(FLANK))
    message = "“Nass” would never end, because its “Traits” bring it back"
    with pytest.raises(Refusal, match=f"^ours.toml: {message}"):
        housed('conditions.Nass.traits = ["Again"]', tables)
    with pytest.raises(Refusal, match=f"^conditions.csv: {message}"):
        import_file(tables, b"Name;Traits\nNass;Again", "conditions.csv")


def test_tables_can_be_compared_after_they_were_asked_for_themselves_without_traits():
    one, other = (ruleset_named("kerr").load_tables().model_copy() for _time in range(2))
    assert one.without_traits is one
    assert other.without_traits == one
