import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from tests.rulesets.alpha.camp import TABLES, character
from tischrunde.dice import Dice
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.rulebook import read_toml
from tischrunde.rulesets.alpha.rules.character.character_file import write_character
from tischrunde.rulesets.alpha.rules.character.sheet import sheet_data, sheet_rows
from tischrunde.rulesets.alpha.rules.figure import NaturalAttack
from tischrunde.rulesets.alpha.ruleset import RULES

HILDE = read_toml(Path(__file__).parents[5] / "examples" / "hilde.toml")


def read(**changes):
    document = {key: value for key, value in (HILDE | changes).items() if value is not None}
    return RULES.read_character(document, TABLES, "hilde.toml")


def test_the_examples_sheet():
    expected = {
        "level": 3,
        "next_level_xp": 10_000,
        "save_magic": 4,
        "save_mundane": 5,
        "items_per_load_point": 4,
        "load_points": 1,
        "reflex_die": 12,
        "hit_die": 8,
        "skill_points_modifier": 2,
        "bonuses": {"melee": 0, "firearms": 1, "ranged": 0, "defence": 1},
        "parry": 4,
        "parry_out_of_turn": 2,
        "warnings": [],
    }
    data = sheet_data(TABLES, read(), ENGLISH)
    assert {key: data[key] for key in expected} == expected
    rows = {GERMAN(label): GERMAN(value) for label, value in sheet_rows(TABLES, read())}
    assert rows["Reflexe"] == "17 (Reflexwürfel 1W12)"


def test_items_become_wares_where_the_shop_knows_them():
    figure = read(items=["fackel", "Fackel", "Stein"])
    assert (figure.items["torch"], figure.oddments) == (2, ("Stein",))


def test_german_keys():
    assert read(might=None, Kraft=8, KLASSE="spezialist", **{"class": None}) == read()


def test_a_written_file_reads_back_the_same():
    odd = character(
        xp=6000,
        level=2,
        health=0,
        items={"sword": 2, "ration": 700, "plate": 1},
        money=Decimal("7.5"),
        spells=("spark",),
        spells_cast=1,
        natural_movement=0,
        natural_attack=NaturalAttack(Name("Biss", "Bite"), Dice.of(1, 4), "small"),
        story={"quirks": "Hums."},
    )
    for figure in (read(), odd):
        assert (
            RULES.read_character(tomllib.loads(write_character(figure, TABLES)), TABLES, "f")
            == figure
        )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"might": 2}, "might: 2 is too small. Use at least 3."),
        ({"wits": 19}, "wits: 19 is too large. Use at most 18."),
        ({"class": "Spezalist"}, "Did you mean “Spezialist”?"),
        ({"class": None}, "Add what is missing: class."),
        ({"bonus_category": "Tanzen"}, "“Tanzen” is unknown"),
        ({"rules": "kerr"}, "This file is for the rules “kerr”"),
    ],
)
def test_bad_input_names_the_cause(changes, words):
    with pytest.raises(Refusal) as refused:
        read(**changes)
    assert words in ENGLISH(refused.value.text)
