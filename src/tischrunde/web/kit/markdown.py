"""Simple Markdown as `Node`s. It has no HTML, links or pictures: those stay as they were typed."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from tischrunde.i18n.markdown import Markup, read_markdown
from tischrunde.web.kit.static_html import Node, node

Marker = Callable[[str], Iterable[Node | str]]
"""Turns a run of plain text into its parts, such as words and buttons."""


def markdown_node(text: str, mark: Marker | None = None) -> Node:
    """The text as a tree. Each line break is kept."""
    tree = _read(text)
    return _marked(tree, mark) if mark else tree


def _marked(tree: Node, mark: Marker) -> Node:
    children: list[Node | str] = []
    for child in tree.children:
        children += mark(child) if isinstance(child, str) else [_marked(child, mark)]
    return node(tree.classes, *children, tag=tree.tag)


@lru_cache(maxsize=256)
def _read(text: str) -> Node:
    return node("markdown", *map(_node, read_markdown(text).children), tag="div")


def _node(part: Markup | str) -> Node | str:
    if isinstance(part, str):
        return part
    children = map(_node, part.children)
    return node("bullet", *children) if part.tag == "bullet" else node("", *children, tag=part.tag)
