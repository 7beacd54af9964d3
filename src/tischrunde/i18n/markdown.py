"""Simple Markdown as a tree. It has no HTML, links or pictures: those stay as they were typed."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

MAX_DEPTH = 16
MAX_TAGS = 5_000
MAX_LENGTH = 20_000
"""A text that is deeper, richer or longer than these is shown as it was typed."""

_STAR_WITHIN_WORD = re.compile(r"(?<=[^\W_])\*(?=[^\W_])")


@dataclass(frozen=True)
class Markup:
    """A part of a text, for a page or for paper. Its strings are plain text."""

    tag: str
    """As in HTML. Each "li" holds a "bullet" and a "div"."""
    children: tuple[Markup | str, ...] = ()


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


@lru_cache(maxsize=256)
def read_markdown(text: str) -> Markup:
    """The text as a tree. Each line break is kept."""
    try:
        return _markup("div", *_parts(_tokens(text)))
    except _TooIntricate:
        return _markup("div", _markup("p", text))


def markdown_words(text: str) -> str:
    """The text without its markup, for a place that shows only a few lines of it."""

    def words(tree: Markup) -> str:
        inner = "".join(c if isinstance(c, str) else words(c) for c in tree.children)
        if tree.tag in ("bullet", "th", "td"):
            return f"{inner} "
        return f"{inner}\n" if tree.tag in ("p", "h4", "h5", "pre", "tr") else inner

    return words(read_markdown(text)).strip()


def _markup(tag: str, *children: Markup | str) -> Markup:
    return Markup(tag, tuple(filter(None, children)))


def _tokens(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise _TooIntricate
    tokens = [token for block in _READER.parse(text) for token in block.children or [block]]
    if len(tokens) > MAX_TAGS:
        raise _TooIntricate
    return tokens


def _parts(tokens: list[Token]) -> list[Markup | str]:
    levels: list[list[Markup | str]] = [[]]
    for token in tokens:
        if token.nesting > 0:
            levels.append([])
            if len(levels) > MAX_DEPTH:
                raise _TooIntricate
            if token.type == "list_item_open":
                # The number as typed: "3. Mai" is a date, and no list that should count from 1.
                levels[-1].append(
                    _markup("bullet", token.info + token.markup if token.info else "•")
                )
        elif token.nesting < 0:
            children = levels.pop()
            levels[-1].append(_closed(token.tag, children))
        else:
            levels[-1].append(_leaf(token))
    return levels[0]


def _closed(tag: str, children: list[Markup | str]) -> Markup:
    if tag == "li":
        return _markup(tag, children[0], _markup("div", *children[1:]))
    if tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
        return _markup("h4" if tag in ("h1", "h2") else "h5", *children)
    return _markup(tag, *children)


def _leaf(token: Token) -> Markup | str:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "hr":
            return _markup("hr")
        case "code_inline":
            return _markup("code", token.content)
        case "fence":
            return _markup("pre", f"{token.info}\n{token.content}".strip("\n"))
    return token.content
