"""The rule book on paper, with the group's own articles."""

import pytest
import tomli_w

from tests.printing.test_paper import (
    assert_inside,
    each_language,
    each_ruleset,
    pages_of,
    paper,
    squeezed,
    words,
)
from tischrunde.i18n.markdown import MAX_DEPTH
from tischrunde.registry import ruleset_named

CODE = '#panic("x") $a$ @b <c> [d](http://e) // f {rulings.g}'


def printed(key, rules, tmp_path, **articles):
    return paper(key, rules, tmp_path, tomli_w.dumps({"articles": articles}))


@each_ruleset
@each_language
def test_the_book_has_every_article_and_the_own_one_in_its_chapter(rules, language, tmp_path):
    row = {"text": f"**Bold** and\n\n- {CODE}", "chapter": "Magic", "note": "Noted"}
    text = words(pages_of(printed("book", rules, tmp_path, **{"#Xyzzy*": row}), language))
    book = ruleset_named(rules).book()
    assert all(squeezed(language(each.title)) in text for each in book.articles.values())
    label = "eigener Artikel" if language.code == "de" else "own article"
    own = text.index(squeezed(f"#Xyzzy* {label} Bold and • {CODE} Noted"))
    before, after = (book.articles[k].title for k in (book.chapter("magic")[-1], "ground"))
    assert text.index(squeezed(language(before))) < own < text.rindex(squeezed(language(after)))


def test_a_house_rule_and_a_ruling_are_marked(tmp_path):
    text = words(pages_of(paper("book", "kerr", tmp_path, "[rulings]\ndodge_dice = 5")))
    assert squeezed("throws 5 * dice") in text
    assert squeezed("but not through it.§") in text


@pytest.mark.parametrize("key", ["book", "tables"])
def test_secret_articles_have_pages_of_their_own(key, tmp_path):
    rows = {"King": {"text": "Plugh", "secret": True}, "Manners": {"text": "Grue"}}
    *others, last = pages_of(printed(key, "kerr", tmp_path, **rows))
    assert "grue" in words(others) and "plugh" not in words(others)
    assert words([last]).count("plugh") == 1 and "grue" not in words([last])
    assert squeezed("For the game master only") in words([last])


@pytest.mark.parametrize(
    "text",
    [
        "W" * 9000,
        "line\n" * 1500,
        "> " * (MAX_DEPTH - 2) + "deep",
        "> " * 200 + "too deep",
        "- " * (MAX_DEPTH // 2 - 1) + "deep",
        "-\n-\n\n#\n\n>\n\n```\n```\n\n---",
        "|a|b|\n|-|-|",
        "|a|b|\n|-|-|\n" + f"|{'W' * 200}||\n" * 30,
        "|" + f"{'W' * 30}|" * 10 + "\n|" + "-|" * 10,
        "|" + "cell|" * 200 + "\n|" + "-|" * 200,
        f"```\n{'W' * 300}\n```",
    ],
    ids=range(11),
)
def test_any_markdown_stays_on_the_page_to_its_end(text, tmp_path):
    pages = pages_of(printed("book", "alpha", tmp_path, Odd={"text": f"{text}\n\nPlugh"}))
    assert_inside(pages)
    assert "plugh" in words(pages)


MECHANISMS = """
[traits.Flank]
when = "attacking"
only = { from = "side" }
effects = [{ kind = "modifier", modifier = 2 }]

[traits.Plugh]
secret = true
when = "always"
effects = [{ kind = "hold" }]
"""


@each_ruleset
@pytest.mark.parametrize("key", ["book", "tables"])
def test_a_trait_is_printed_as_its_sentence(key, rules, tmp_path):
    text = words(pages_of(paper(key, rules, tmp_path, MECHANISMS)))
    assert squeezed("When it attacks from the side: +2 on the attack roll.") in text


def test_a_secret_trait_stands_on_the_books_last_page(tmp_path):
    *others, last = pages_of(paper("book", "kerr", tmp_path, MECHANISMS))
    assert "plugh" not in words(others)
    assert squeezed("Always: it cannot leave its hex.") in words([last])
