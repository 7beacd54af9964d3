"""A tree of HTML tags as one cheap element, for content whose only input is a tap on a link."""

from __future__ import annotations

from typing import NamedTuple

from nicegui.element import Element

LINK_TAPPED = "link"


class Node(NamedTuple):
    tag: str
    classes: str
    children: tuple[Node | str, ...]
    style: str = ""
    link: str = ""
    """A tap sends it to the page as the event `LINK_TAPPED`."""
    label: str = ""

    def as_tuples(self) -> tuple[object, ...]:
        """The tree for the browser, in tuples: NiceGUI would wrap each list in an observer."""
        children = tuple(c if isinstance(c, str) else c.as_tuples() for c in self.children)
        link = (self.link, self.label) if self.link else ()
        return self.tag, self.classes, self.style, children, *link


def node(
    classes: str,
    *children: Node | str | None,
    tag: str = "span",
    style: str = "",
    link: str = "",
    label: str = "",
) -> Node:
    """Make a `Node`. Strings stay text, and `None` and empty strings drop out."""
    return Node(tag, classes, tuple(child for child in children if child), style, link, label)


class StaticHtml(Element, component="static_html.js"):
    def __init__(self, tree: Node) -> None:
        super().__init__()
        self._tree = tree
        self._props["tree"] = tree.as_tuples()

    def show(self, tree: Node) -> None:
        """Change the tree in place, so that CSS transitions run."""
        if tree is not self._tree and tree != self._tree:
            self._tree = tree
            self._props["tree"] = tree.as_tuples()
