"""Simple Markdown as `Node`s. It has no HTML, links or pictures: those stay as they were typed."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tischrunde.web.kit.static_html import Node, node

MAX_DEPTH = 16
MAX_TAGS = 5_000
MAX_LENGTH = 20_000
"""A text that is deeper, richer or longer than these is shown as it was typed."""

_STAR_WITHIN_WORD = re.compile(r"(?<=[^\W_])\*(?=[^\W_])")

Marker = Callable[[str], Iterable[Node | str]]
"""Turns a run of plain text into its parts, such as words and buttons."""


def _star_within_word(state: StateInline, silent: bool) -> bool:
    """Keep the star of "2d6*10" and "Jäger*innen", which CommonMark would read as emphasis."""
    if not _STAR_WITHIN_WORD.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


_READER = MarkdownIt("zero", {"maxNesting": MAX_DEPTH + 2}).enable(
    ["heading", "list", "blockquote", "hr", "table", "fence"]
)
_READER.enable(["newline", "escape", "emphasis", "strikethrough", "backticks"])
_READER.inline.ruler.before("emphasis", "star_within_word", _star_within_word)


class _TooIntricate(Exception):
    pass


def markdown_node(text: str, mark: Marker | None = None) -> Node:
    """The text as a tree. Each line break is kept."""
    tree = _read(text)
    return _marked(tree, mark) if mark else tree


def markdown_words(text: str) -> str:
    """The text without its markup, for a place that shows only a few lines of it."""

    def words(tree: Node) -> str:
        inner = "".join(c if isinstance(c, str) else words(c) for c in tree.children)
        if tree.classes == "bullet" or tree.tag in ("th", "td"):
            return f"{inner} "
        return f"{inner}\n" if tree.tag in ("p", "h4", "h5", "pre", "tr") else inner

    return words(_read(text)).strip()


def _marked(tree: Node, mark: Marker) -> Node:
    children: list[Node | str] = []
    for child in tree.children:
        children += mark(child) if isinstance(child, str) else [_marked(child, mark)]
    return node(tree.classes, *children, tag=tree.tag)


@lru_cache(maxsize=256)
def _read(text: str) -> Node:
    try:
        return node("markdown", *_nodes(_tokens(text)), tag="div")
    except _TooIntricate:
        return node("markdown", node("", text, tag="p"), tag="div")


def _tokens(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise _TooIntricate
    tokens = [token for block in _READER.parse(text) for token in block.children or [block]]
    if len(tokens) > MAX_TAGS:
        raise _TooIntricate
    return tokens


def _nodes(tokens: list[Token]) -> list[Node | str]:
    levels: list[list[Node | str]] = [[]]
    for token in tokens:
        if token.nesting > 0:
            levels.append([])
            if len(levels) > MAX_DEPTH:
                raise _TooIntricate
            if token.type == "list_item_open":
                # The number as typed: "3. Mai" is a date, and no list that should count from 1.
                levels[-1].append(node("bullet", token.info + token.markup if token.info else "•"))
        elif token.nesting < 0:
            children = levels.pop()
            levels[-1].append(_closed(token.tag, children))
        else:
            levels[-1].append(_leaf(token))
    return levels[0]


def _closed(tag: str, children: list[Node | str]) -> Node:
    if tag == "li":
        return node("", children[0], node("", *children[1:], tag="div"), tag=tag)
    if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        return node("", *children, tag="h4" if tag in ("h1", "h2") else "h5")
    return node("", *children, tag=tag)


def _leaf(token: Token) -> Node | str:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "hr":
            return node("", tag="hr")
        case "code_inline":
            return node("", token.content, tag="code")
        case "fence":
            return node("", f"{token.info}\n{token.content}".strip("\n"), tag="pre")
    return token.content
