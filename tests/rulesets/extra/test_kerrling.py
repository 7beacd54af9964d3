from pathlib import Path

import pytest

from scripts.catalogues import german_catalogues, messages_in, read
from tests.rulesets.extra import EXTRA_RULE_SETS
from tischrunde.engine.codec import Codec
from tischrunde.i18n import GERMAN, Refusal
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.rulebook.book.search import search

FOLDER = Path(__file__).with_name("kerrling")


@pytest.fixture
def kerrling(monkeypatch):
    monkeypatch.setitem(RULE_SETS, "kerrling", EXTRA_RULE_SETS["kerrling"])
    return ruleset_named("kerrling")


def test_kerr_does_not_take_the_records_of_a_rule_set_whose_name_begins_like_its_own(kerrling):
    own, kerr = Codec(kerrling), Codec(ruleset_named("kerr"))
    assert "struck" in own.events
    assert "struck" not in kerr.events
    assert own.commands["strike"] is not kerr.commands["strike"]


def test_it_inherits_house_rules_and_a_book(kerrling, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('rules = "kerrling"\n[rulings]\ndamage = 3', encoding="utf-8")
    assert kerrling.load_tables(file).rulings.damage == 3
    assert kerrling.book().explaining("events", "struck") == ("striking",)


def test_it_inherits_the_table_of_own_articles(kerrling, tmp_path):
    file = tmp_path / "house.toml"
    file.write_text('rules = "kerrling"\n[articles.Mut]\ntext = "Zähneklappern"', encoding="utf-8")
    found = search(kerrling.book(), kerrling.load_tables(file), "Zähneklappern", GERMAN)
    assert found.articles == ("articles.mut",)


def test_its_book_names_no_value_that_it_lacks(kerrling):
    book, tables = kerrling.book(), kerrling.load_tables()
    assert list(search(book, tables, "Mumm", GERMAN).articles) == ["striking"]


def test_what_it_leaves_out_is_refused_by_name(kerrling):
    with pytest.raises(Refusal) as refused:
        kerrling.read_character({}, kerrling.load_tables(), "ada.toml")
    assert GERMAN(refused.value) == "Kerrling kennt keine Charakterdateien."


def test_its_messages_have_german_without_another_rule_set():
    shared = (path for path in german_catalogues() if "rulesets" not in path.parts)
    german = read(*shared, FOLDER / "locale" / "de.po")
    used = {key for file in FOLDER.rglob("*.py") for key in messages_in(file)}
    assert used - german.keys() == set()
