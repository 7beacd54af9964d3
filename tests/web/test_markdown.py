import pytest

from tischrunde.i18n.markdown import MAX_DEPTH, MAX_LENGTH
from tischrunde.web.kit import markdown_node, markdown_words

HARMLESS = {
    *("div", "span", "p", "h4", "h5", "ul", "ol", "li", "blockquote", "hr", "pre", "code"),
    *("em", "strong", "s", "table", "thead", "tbody", "tr", "th", "td"),
}


def html(tree):
    inner = "".join(c if isinstance(c, str) else html(c) for c in tree.children)
    return inner if tree.tag in ("div", "span") else f"<{tree.tag}>{inner}</{tree.tag}>"


def assert_inert(tree, depth=0):
    assert (tree.tag in HARMLESS, tree.style, tree.link) == (True, "", "")
    assert depth <= 2 * MAX_DEPTH
    for child in tree.children:
        if not isinstance(child, str):
            assert_inert(child, depth + 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**200 Ss** *or* ~~less~~", "<p><strong>200 Ss</strong> <em>or</em> <s>less</s></p>"),
        ("# Inn\n> Welcome", "<h4>Inn</h4><blockquote><p>Welcome</p></blockquote>"),
        ("- ale\n- bread", "<ul><li>•<p>ale</p></li><li>•<p>bread</p></li></ul>"),
        ("one\ntwo\n\nthree", "<p>one\ntwo</p><p>three</p>"),
    ],
)
def test_simple_markdown_is_drawn(text, expected):
    assert html(markdown_node(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1W6*10 Ss oder 2W6*5",
        "Jäger*innen und Händler*innen",
        "3. Mai 1204",
        "2) links\n7) rechts",
        "Zimmer #3 & snake_case_name &amp; 5 * 3 * 2",
        "Titel\n=====",
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <b>bold</b>",
        "[tap](javascript:alert(1)) <https://example.org> https://example.org",
        "![map](https://example.org/map.png) ![x](data:image/svg+xml,x)",
        "[tap][ref] ![pic][ref]\n[ref]: https://example.org/x.png",
    ],
)
def test_plain_text_html_links_and_pictures_stay_as_typed(text):
    assert_inert(markdown_node(text))
    assert markdown_words(text) == text


def test_an_indented_line_is_no_code():
    assert html(markdown_node("      Dein Oheim")) == "<p>Dein Oheim</p>"


@pytest.mark.parametrize(
    "piece",
    ["> ", "- ", "1. ", "*a ", "**a*", "[", "![[", "`a``", "~~", "\\", "|a|\n|-|\n", "<", "a\n"],
)
@pytest.mark.parametrize("length", [400, MAX_LENGTH - 100, 50 * MAX_LENGTH])
def test_deep_or_huge_markdown_loses_no_word(piece, length):
    text = piece * (length // len(piece)) + "core" + " a*" * 30
    assert_inert(markdown_node(text))
    assert "core" in markdown_words(text)
