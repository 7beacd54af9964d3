"""Many tags at the cost of one element, for content that takes no input."""

from __future__ import annotations

from dataclasses import dataclass

from nicegui.element import Element


@dataclass(frozen=True)
class Node:
    tag: str
    classes: str
    children: tuple[Node | str, ...]
    style: str = ""

    def plain(self) -> list[object]:
        children = [c if isinstance(c, str) else c.plain() for c in self.children]
        return [self.tag, self.classes, self.style, children]


def node(classes: str, *children: Node | str | None, tag: str = "span", style: str = "") -> Node:
    """Strings stay text. `None` and empty strings drop out."""
    return Node(tag, classes, tuple(child for child in children if child), style)


class Still(Element, component="still.js"):
    def __init__(self, tree: Node) -> None:
        super().__init__()
        self._tree = tree
        self._props["tree"] = tree.plain()

    def show(self, tree: Node) -> None:
        """Changes it in place, so that CSS transitions run."""
        if tree != self._tree:
            self._tree = tree
            self._props["tree"] = tree.plain()
