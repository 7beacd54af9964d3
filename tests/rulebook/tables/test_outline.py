"""Every field of both rule sets can be shown to someone who does not program."""

from collections import defaultdict

import pytest

from tischrunde.i18n import ENGLISH, GERMAN
from tischrunde.rulebook import ChoiceLabels, Spellings, fold
from tischrunde.rulebook.tables.listing import listing
from tischrunde.rulebook.tables.outline import columns, format_value, sections
from tischrunde.rulesets.alpha import tables as alpha
from tischrunde.rulesets.kerr import tables as kerr

SAME_IN_GERMAN = {
    "name",
    "st",
    "dx",
    "iq",
    "ma",
    "material",
    "intuition",
    "melee",
    "iq_bonus",
    "text",
}
SECTIONS = [section for rules in (kerr, alpha) for section in sections(rules.Tables).values()]


def models_in(model):
    yield model
    for column in columns(model).values():
        if column.model:
            yield from models_in(column.model)


MODELS = list(dict.fromkeys(model for section in SECTIONS for model in models_in(section.model)))
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)


def test_every_label_is_worded_in_german():
    parts = [*SECTIONS, *(column for model in MODELS for column in columns(model).values())]
    assert {part.name for part in parts if fold(part.label.de) == fold(part.name)} == SAME_IN_GERMAN
    assert [part.name for part in parts if "_" in part.label.de + part.label.en] == []


@every_model
def test_no_two_fields_share_a_label_or_a_spelling(model):
    owners = defaultdict(set)
    for name, column in columns(model).items():
        marks = model.model_fields[name].metadata
        others = [word for mark in marks if isinstance(mark, Spellings) for word in mark.spellings]
        for word in (name, column.label.de, column.label.en, *others):
            owners[fold(word)].add(name)
    assert [names for names in owners.values() if len(names) > 1] == []


@every_model
def test_every_choice_has_words(model):
    for name, column in columns(model).items():
        marks = model.model_fields[name].metadata
        worded = {key for mark in marks if isinstance(mark, ChoiceLabels) for key, _ in mark.words}
        assert worded == {choice for choice in column.choices if isinstance(choice, str)}, name


@every_model
def test_a_field_applies_only_for_kinds_that_exist(model):
    for column in columns(model).values():
        assert all(kind in columns(model)["kind"].choices for kind in column.only_for)


@pytest.mark.parametrize(
    ("rules", "path", "german", "english"),
    [
        (kerr, "armour.fine_plate.price", "2.500\xa0Ss", "2,500\xa0Ss"),
        (kerr, "schools.grey.iq_bonus", "+3", "+3"),
        (kerr, "armour.leather.dx", "−2", "−2"),
        (kerr, "magic_items.blank_shard.kind", "Scherben", "shard"),
        (kerr, "spells.healing.effects", "heilt 1W4 ST", "heals 1d4 ST"),
        (
            kerr,
            "spells.sure_hand.effects",
            "DX +2 für 3 weitere Spielzüge",
            "DX +2 for 3 more turns",
        ),
        (
            alpha,
            "spells.spark.effects",
            "Schaden 2W6 (Rettungswurf gegen Magia)",
            "damage 2d6 (save against Magia)",
        ),
        (alpha, "bands.average.hit_die", "1W8", "1d8"),
    ],
)
def test_values_in_words(rules, path, german, english):
    tables = rules.load_tables()
    table, key, field = path.split(".")
    row = getattr(tables, table)[key]
    words = format_value(columns(type(row))[field], getattr(row, field), tables)
    assert (GERMAN(words), ENGLISH(words)) == (german, english)


def test_a_school_lists_only_the_bonuses_that_it_has():
    rows = listing(kerr.load_tables(), "schools").rows
    told = {ENGLISH(row[0].text): [ENGLISH(c.text) for c in row[1:] if not c.blank] for row in rows}
    for school, bonuses in {"White": 0, "Black": 1, "Grey": 2}.items():
        assert told[school].count("+3") == told[school].count("−3") == bonuses
