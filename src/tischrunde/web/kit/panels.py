"""Containers that redraw only what changed.

Their data is frozen and already translated, so comparing it says whether the screen would differ.
Whatever is not redrawn keeps its scroll position, focus and half-typed text.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, Generic, TypeVar

from nicegui.element import Element

T = TypeVar("T")
V = TypeVar("V")
K = TypeVar("K", bound=Hashable)


class Panel(Element, Generic[T]):
    """A container that `draw` refills whenever its data changes. With `None` it is empty."""

    def __init__(self, draw: Callable[[T], object], classes: str = "", tag: str = "div") -> None:
        super().__init__(tag)
        self.classes(classes)
        self._draw = draw
        self._shown: T | None = None
        self._drawings = 0

    def show(self, data: T | None) -> None:
        if data != self._shown:
            self._shown = data
            self._drawings += 1
            with self.clear():
                if data is not None:
                    self._draw(data)


def alive_check(container: Element) -> Callable[[], bool]:
    """Return a test of whether the container's present content is still on the page."""
    if not isinstance(container, Panel):
        return lambda: not container.is_deleted
    drawing = container._drawings
    return lambda: not container.is_deleted and container._drawings == drawing


class Keyed(Element, Generic[T]):
    """A list with one child for each item. `draw` makes exactly one element and returns it."""

    def __init__(self, draw: Callable[[T], Element], classes: str = "", tag: str = "div") -> None:
        super().__init__(tag)
        self.classes(classes)
        self._draw = draw
        self._shown: dict[Any, tuple[T, Element]] = {}

    def show(self, items: Mapping[K, T]) -> None:
        for key, (data, child) in list(self._shown.items()):
            if key not in items or (items[key] is not data and items[key] != data):
                self.remove(child)
                del self._shown[key]
        children = self.default_slot.children
        for index, (key, data) in enumerate(items.items()):
            if key not in self._shown:
                with self:
                    self._shown[key] = data, self._draw(data)
            child = self._shown[key][1]
            if children[index] is not child:
                child.move(self, index)


class Memo(Generic[T, V]):
    """Caches `make(item)` by key, and calls it again only for an item that has changed."""

    def __init__(self, make: Callable[[T], V]) -> None:
        self._make = make
        self._items: dict[Any, T] = {}
        self._made: dict[Any, V] = {}

    def __call__(self, items: Mapping[K, T]) -> dict[K, V]:
        before, made = self._items, self._made
        self._made = {
            key: made[key]
            if key in made and ((known := before[key]) is item or known == item)
            else self._make(item)
            for key, item in items.items()
        }
        self._items = dict(items)
        return dict(self._made)
