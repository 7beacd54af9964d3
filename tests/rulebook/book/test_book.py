"""The rule book explains everything that the table can say, with the group's own values."""

import ast
import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import tischrunde
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.engine.codec import Codec
from tischrunde.engine.records import Event
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.book.articles import (
    PASSAGE,
    PLACEHOLDER,
    articles_showing,
    case_of,
    column_at,
    pieces,
    plain_text,
)
from tischrunde.rulebook.book.search import search
from tischrunde.rulebook.tables.listing import listing, listings, listings_at
from tischrunde.rulebook.tables.outline import Kind, columns, sections

SOURCE = Path(tischrunde.__file__).parent
CAUSES = {"kerr": "rules.character.gear", "alpha": "rules.combat.attack_plan"}
NO_RULE_TOLD = {
    "sat-out",
    "came-back",
    "figure-added",
    "figure-removed",
    "secrecy-set",
    "dice-rolled",
    "scene-shown",
    "mended",
    "cancelled",
    "lapsed",
    "overruled",
    "turned-down",
    "reworked",
}
NO_RULE_BROKEN = {
    "on-map",
    "long-story",
    "approved",
    "bad-health",
    "no-such-option",
    "no-fog",
    "nothing-given",
    "no-change",
    "negative-points",
    "nobody",
    "no-such-figure",
    "no-such-condition",
    "nothing-there",
    "ground-full",
    "too-fine",
    "purse-full",
    "not-owned",
    "no-such-picture",
    "bad-fit",
    "bad-object",
    "no-such-object",
    "bad-stroke",
    "too-many-objects",
    "bad-facing",
    "long-text",
    "scene-shown",
    "no-such-subject",
    "no-such-table",
    "no-result",
    "too-many-tables",
    "beyond-the-edge",
    "too-many-sides",
    "bad-span",
    "bad-name",
    "name_taken",
    "proposed-already",
    "too-many-proposals",
    "bad-form",
    "no-scene",
    "no-figures",
    "nobody-asked",
    "too-long",
    "price-too-fine",
    "malformed",
    "too_many",
    "retired",
    "companion",
    "too-many-companions",
}
"""Refusals of bad input."""
FROM_THE_ENGINE = {"no-fight"}
READ_FROM_FILES = (
    "tables",
    "map_files",
    "adventures",
    "character_file.py",
    "character_files.py",
    "house_rules.py",
)


@pytest.fixture(params=COMPLETE_RULE_SETS)
def rules(request):
    return ruleset_named(request.param)


def nodes(rules):
    for folder in (SOURCE / "tabletop", SOURCE / "rulesets" / rules.id / "rules"):
        for file in folder.rglob("*.py"):
            if not set(file.relative_to(folder).parts) & set(READ_FROM_FILES):
                yield from ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def listed(rules, what):
    return {name for article in rules.book().articles.values() for name in getattr(article, what)}


def with_house_rules(tmp_path, text):
    file = tmp_path / "house.toml"
    file.write_text(f'rules = "kerr"\n{text}', encoding="utf-8")
    return ruleset_named("kerr").load_tables(file)


def test_every_told_event_has_an_article(rules):
    told = {
        kind for kind, event in Codec(rules).events.items() if event.log_line is not Event.log_line
    }
    assert listed(rules, "events") == told - NO_RULE_TOLD


def test_every_refusal_by_a_rule_has_an_article(rules):
    codes = {
        node.args[0].value
        for node in nodes(rules)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Refusal", "Waivable")
    }
    assert codes - NO_RULE_BROKEN <= listed(rules, "refusals") <= codes | FROM_THE_ENGINE


def test_every_modifier_has_an_article(rules):
    module = import_module(f"tischrunde.rulesets.{rules.id}.{CAUSES[rules.id]}")
    assert listed(rules, "modifiers") == {*get_args(module.Cause), "situation", "trait"}


def test_articles_name_every_ruling_and_follow_every_switch(rules):
    book, tables, named = rules.book(), rules.load_tables(), set()
    for key, article in book.articles.items():
        assert article.chapter in book.chapters
        assert set(article.tables) <= listings(tables).keys() - {"creatures"}, key
        passages = (*article.cases.values(), *article.rows.values())
        for text in (article.text, *(t for each in passages for t in each.values())):
            found = sorted(PLACEHOLDER.findall(text.en))
            assert found == sorted(PLACEHOLDER.findall(text.de)), key
            paths = (path for placeholder, _sign in found for path in placeholder.split("+"))
            for path in (path for path in paths if path.startswith("rulings.")):
                column = column_at(tables, path)
                named.add(path.split(".")[1])
                values = (True, False) if column.kind is Kind.SWITCH else column.choices
                assert set(article.cases.get(path, ())) == set(map(case_of, values)), path
        assert not set("{}[|]") & set(
            plain_text(article, tables, GERMAN) + plain_text(article, tables, ENGLISH)
        )
    assert named == set(columns(sections(type(tables))["rulings"].model))


def test_the_summary_names_just_the_passages_that_both_languages_mark(rules):
    book, marked = rules.book(), set()
    for key, article in book.articles.items():
        for text in (article.text, *(t for each in article.cases.values() for t in each.values())):
            german, english = ([k for k, _words in PASSAGE.findall(t)] for t in (text.de, text.en))
            assert german == english, key
            marked.update(english)
    sections = (*book.summary.left, *book.summary.right)
    assert {*book.summary.steps, *(key for each in sections for key in each.terms)} == marked


def test_an_article_follows_house_rules(tmp_path):
    article = ruleset_named("kerr").book().articles["contact"]
    tables = with_house_rules(
        tmp_path, '[rulings]\ndisengage = "parting_blow"\ndisengage_bonus = 2'
    )
    assert plain_text(article, tables, ENGLISH).endswith("gets a free blow at +2.")
    assert "+4 gegen Dich" in plain_text(article, ruleset_named("kerr").load_tables(), GERMAN)


def test_a_listing_keeps_what_tells_and_sets_retired_rows_apart(tmp_path):
    armour = listing(with_house_rules(tmp_path, "[armour.cloth]\nretired = true"), "armour")
    assert [ENGLISH(cells[0].text) for cells in armour.retired] == ["Cloth armour"]
    assert "Cloth armour" not in [ENGLISH(cells[0].text) for cells in armour.rows]
    assert not {"note", "aliases", "retired"} & {column.name for column in armour.columns}
    shared = listing(ruleset_named("alpha").load_tables(), "weapons")
    assert "damage" in [column.name for column in shared.columns]


@pytest.mark.parametrize("words", ["Rüstung", "RUESTUNG", "rustung", "Ru\u0308stung", "armour"])
def test_search_forgives_case_umlauts_and_language(words):
    kerr = ruleset_named("kerr")
    found = search(kerr.book(), kerr.load_tables(), words, GERMAN)
    assert found.articles[0] == "armour"
    assert "armour" in found.tables


def test_search_finds_rows_by_alias_and_short_words_whole():
    kerr = ruleset_named("kerr")
    book, tables = kerr.book(), kerr.load_tables()
    rows = search(book, tables, "Säbel", GERMAN).tables["weapons"].rows
    assert [cells[0].path for cells in rows] == ["weapons.small_sword.name"]
    assert list(search(book, tables, "sz", GERMAN).abbreviations) == ["SZ"]


@pytest.mark.parametrize(
    ("words", "advice"), [("Intiative", "(?i)mean “initiative”"), ("?!", "fewer or other")]
)
def test_a_miss_gives_advice(rules, words, advice):
    with pytest.raises(Refusal, match=advice):
        search(rules.book(), rules.load_tables(), words, ENGLISH)


def marked(rules, articles):
    tables = rules.load_tables()
    return {piece.question for a in articles for piece in pieces(a, tables, GERMAN)} - {""}


def test_every_ruling_without_a_value_marks_a_passage(rules):
    book = rules.book()
    behaviour = {key for key, q in book.questions.items() if q.answer and not q.paths}
    assert behaviour <= marked(rules, book.articles.values())
    own = [article for article in book.articles.values() if article.chapter != "table"]
    assert marked(rules, own) <= book.questions.keys()


@pytest.mark.parametrize("say", [GERMAN, ENGLISH])
def test_no_article_doubles_a_unit_or_a_mark(rules, say):
    tables = rules.load_tables()
    for key, article in rules.book().articles.items():
        assert not re.search(r"Ss\s+Ss|%\s+(Prozent|percent)", plain_text(article, tables, say)), (
            key
        )
        assert "}{§" not in say(article.text), key


def test_learning_reads_as_dice_and_follows_house_rules(tmp_path):
    kerr = ruleset_named("kerr")
    article = kerr.book().articles["learning"]
    told = plain_text(article, kerr.load_tables(), GERMAN)
    assert "3-mal mit 4W6 gegen DX gelingen, dann 3-mal mit 3W6 gegen DX−3." in told
    tables = with_house_rules(tmp_path, "[rulings]\nphase_1_extra_dice = 2\nphase_1_modifier = -1")
    assert "with 5d6 against DX−1," in plain_text(article, tables, ENGLISH)
    assert articles_showing(kerr.book(), tables, ["rulings.phase_1_extra_dice"]) == ["learning"]


def test_classes_are_named_with_their_numbers():
    alpha = ruleset_named("alpha")
    articles, tables = alpha.book().articles, alpha.load_tables()
    assert "\nMagier: +1 mit Feuerwaffen, +1 in" in plain_text(articles["classes"], tables, GERMAN)
    assert "Magier, Spezialist)" in plain_text(articles["parry"], tables, GERMAN)


def test_paths_narrow_the_tables_to_their_rows_and_switches():
    paths = ["weapons.club.price", "rulings.three_dice.fumble", "nowhere"]
    found = listings_at(ruleset_named("kerr").load_tables(), paths)
    shown = {(len(each.rows), each.rows[0][0].path) for each in found}
    assert shown == {(1, "weapons.club.name"), (1, "rulings.three_dice")}


TERMS = {
    "kerr": {
        "missiles": "Fernkampf, Fernkampfwaffen, Fernwaffenangriff, letzter Schuss",
        "schools": "Schwarze Magie, Graue Zauberys, grünen Zauberern, Spezialistys",
        "teaching": "Lehrer, Lehrerys, Wie man lehrt, teachers",
        "learning": "Wie man neue Sachen lernt, Versuch-und-Irrtum",
        "criticals": "Kritische Würfel-Würfe, kritischer Erfolg",
        "gathering": "Wie man Feld-Magie wirkt, Fokussieren, überladen",
        "magic_items": "Scherben-Magie, Orb-Magie, Trank-Magie, Tränken",
        "spells": "Anwendungen von Feldmagie, Zaubersprüche, Energieball",
        "initiative": "Sequenz eines Spielzuges",
        "actions": "Mögliche Handlungen in einem Spielzug",
        "character": "Spezies, Professionen, Biographie, Spiel-Persönlichkeit",
        "armour": "Rüstungen, Schilde, Panzerung",
        "trade": "Allgemeine Preistabelle",
        "companions": "Tierische Begleiter",
    },
    "alpha": {
        "saves": "Rettungswürfe, Rettungswurfs",
        "attributes": "Essenz, Intuition, Kraft, Konstitution, Verstand",
        "classes": "Klassen und Stufen, Kampf Boni, Kämpfern, Spezialisten",
        "round": "Neue Kampfregeln, Initiative und Reihenfolge, Zauberphase",
        "shooting": "Fernkampf, Feuerwaffen",
        "attack": "Waffenschaden",
        "miscasts": "Fehlzaubertabelle, hilflos",
        "parry": "Parade, parieren, Riposte",
    },
}


def test_the_rule_texts_terms_find_their_articles(rules):
    book, tables = rules.book(), rules.load_tables()
    missed = [
        term
        for key, terms in TERMS[rules.id].items()
        for term in terms.split(", ")
        if key not in search(book, tables, term, GERMAN).articles
    ]
    assert not missed
