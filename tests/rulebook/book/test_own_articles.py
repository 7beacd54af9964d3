"""The group's own articles: in files and spreadsheets, in the chapters, the search and the log."""

import tomllib

import pytest

from tests.rulebook.spreadsheets.one_file import import_file
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.lab.basis import describe_house_rules, rulings_behind
from tischrunde.lab.fights.reports import house_rules_of
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.book.chapters import chapters
from tischrunde.rulebook.book.search import search
from tischrunde.rulebook.files.house_file import house_rules_toml
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import (
    Change,
    apply_changes,
    changes_between,
    describe_changes,
    reverting_changes,
)
from tischrunde.rulebook.tables.listing import listings
from tischrunde.rulebook.tables.outline import sections
from tischrunde.rulebook.tables.own_articles import MAX_ARTICLE_LENGTH, MAX_TOTAL_LENGTH

TEXT = '- Bis zum **ersten Blut**; "sonst" nichts\n\n  - {rulings.x} [a|b] \\ =1+1\n\nEnde'


@pytest.fixture(params=COMPLETE_RULE_SETS)
def ruleset(request):
    return ruleset_named(request.param)


def written(ruleset, **articles):
    document = {"rules": ruleset.id, "articles": articles}
    return with_house_rules(ruleset.load_tables(), document, "house.toml", ruleset.id)


def test_a_file_takes_german_keys_and_is_written_back_line_by_line(ruleset):
    built_in = ruleset.load_tables()
    assert built_in.articles == {}
    row = {"Titel": {"de": "Duelle", "en": "Duels"}, "Kapitel": "Magie", "geheim": "ja"}
    document = {"rules": ruleset.id, "Artikel": {"Duelle": row | {"Text": TEXT}}}
    tables = with_house_rules(built_in, document, "house.toml", ruleset.id)
    article = tables.articles["duelle"]
    assert (article.name.en, article.text.de, article.unknown) == ("Duels", TEXT, True)
    file = house_rules_toml(tables, built_in, ruleset.id)
    assert "\n\nEnde" in file
    again = with_house_rules(built_in, tomllib.loads(file), "house.toml", ruleset.id)
    assert again.articles == tables.articles


@pytest.mark.parametrize("language", [GERMAN, ENGLISH], ids=["de", "en"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_spreadsheet_keeps_the_line_breaks(ruleset, language, line_end):
    tables = written(ruleset, Duelle={"text": TEXT, "chapter": "Magie", "secret": True})
    sheet = section_csv(tables, sections(type(tables))["articles"], language)
    sheet = sheet.replace(b"\r\n", b"\n").replace(b"\n", line_end)
    for start in (ruleset.load_tables(), tables):
        assert import_file(start, sheet, "sheet.csv").tables.articles == tables.articles


def test_an_article_stands_in_the_chapter_that_it_names_in_any_way(ruleset):
    named = {"A": "magie", "B": "Magic", "C": "Unsere Welt", "D": "unsere welt", "E": ""}
    rows = {title: {"text": "x", "chapter": chapter} for title, chapter in named.items()}
    tables = written(ruleset, **rows, F={"text": "x", "chapter": "Alt", "retired": True})
    book = ruleset.book()
    found = {c.title.en: list(c.articles) for c in chapters(book, tables).values()}
    assert found["Magic"] == [*book.chapter("magic"), "articles.a", "articles.b"]
    assert list(found.items())[len(book.chapters) :] == [
        ("Unsere Welt", ["articles.c", "articles.d"]),
        ("Own articles", ["articles.e"]),
    ]
    assert "articles" not in listings(tables)


def test_the_search_ranks_them_with_the_others_and_suggests_their_words(ruleset):
    tables = written(
        ruleset,
        Sitten={"text": "Vor der **Initiative** wird im Ehrenhandel gegrüßt."},
        Ehrenhandel={"text": "Bis zum ersten Blut.", "aliases": ["Mensur"]},
        Früher={"text": "Ehrenhandel", "retired": True},
    )

    def found(words):
        return search(ruleset.book(), tables, words, GERMAN).articles

    assert found("ehrenhandels") == ("articles.ehrenhandel", "articles.sitten")
    assert found("Mensur") == ("articles.ehrenhandel",)
    assert found("Initiative").index("articles.sitten") > 0
    with pytest.raises(Refusal) as refused:
        found("Ehrenhnadel")
    assert "“Ehrenhandel”" in ENGLISH(refused.value)


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("text", "x" * (MAX_ARTICLE_LENGTH + 1), "at most 10,000 characters"),
        ("text", " \n", "must not be empty"),
        ("chapter", "x" * 101, "at most 100 characters"),
    ],
    ids=["long", "empty", "chapter"],
)
def test_a_bad_value_is_refused_from_a_file_and_as_a_change(ruleset, field, value, problem):
    tables = written(ruleset, Duelle={"text": "x" * MAX_ARTICLE_LENGTH})
    change = Change(f"articles.duelle.{field}", None, {"de": "x", "en": value})
    for attempt in (
        lambda: written(ruleset, Duelle={"text": "x", field: {"de": "x", "en": value}}),
        lambda: apply_changes(tables, [change]),
    ):
        with pytest.raises(Refusal) as refused:
            attempt()
        assert all(word in ENGLISH(refused.value).lower() for word in ("duelle", field, problem))


def test_all_texts_together_have_a_limit(ruleset):
    full = {"text": "x" * MAX_ARTICLE_LENGTH}
    rows = {f"Teil {n}": full for n in range(MAX_TOTAL_LENGTH // MAX_ARTICLE_LENGTH)}
    assert len(written(ruleset, **rows).articles) == len(rows)
    with pytest.raises(Refusal) as refused:
        written(ruleset, **rows, Mehr={"text": "x"})
    assert "together may have 300,000" in ENGLISH(refused.value)


def test_a_change_is_told_without_the_text_and_can_be_reverted(ruleset):
    first, second = (written(ruleset, Duels={"text": text}) for text in (TEXT, "Other"))
    added, rewritten = changes_between(ruleset.load_tables(), first), changes_between(first, second)
    told = [ENGLISH(line) for line in describe_changes(added + rewritten, second)]
    assert told == ["Own articles: Duels new", "Duels: Text is rewritten"]
    reverted = apply_changes(second, reverting_changes(second, rewritten))
    assert reverted.articles["duels"].text == Name(TEXT, TEXT)
    gone = apply_changes(reverted, reverting_changes(reverted, added))
    assert chapters(ruleset.book(), gone).keys() == ruleset.book().chapters.keys()


def test_the_lab_counts_no_article_among_the_house_rules(ruleset):
    tables = written(ruleset, Duels={"text": TEXT})
    assert (house_rules_of(tables), rulings_behind(tables, ())) == ({}, ())
    assert ENGLISH(describe_house_rules(tables)) == "no house rules"
