"""Finding the button that a tap means, when the tapped one was redrawn while the tap travelled."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from weakref import WeakKeyDictionary, ref

from nicegui import Client
from nicegui.element import Element

REMEMBERED = 300
MAX_DEPTH = 4


@dataclass(frozen=True)
class Meaning:
    """What a button shows and does, and the ids under which its taps arrive."""

    element: int
    listener: int
    face: object
    action: Callable[[], object]


@dataclass(frozen=True)
class _Gone:
    meaning: Meaning
    containers: tuple[ref[Element], ...]
    """From the nearest outwards."""


class Tappable(Element):
    """An element that hands its late taps on to an equal one in the same container."""

    @property
    def meaning(self) -> Meaning:
        raise NotImplementedError

    def _handle_delete(self) -> None:
        client = self.client
        if client not in _GONE:
            _GONE[client] = deque(maxlen=REMEMBERED)
            client.on_delete(lambda: _GONE.pop(client, None))
        _GONE[client].append(_Gone(self.meaning, tuple(map(ref, self._containers()))))
        super()._handle_delete()

    def _containers(self) -> Iterator[Element]:
        """`ancestors`, whose recursion is slow in a deep page."""
        element: Element = self
        while slot := element.parent_slot:
            yield (element := slot.parent)


_GONE: WeakKeyDictionary[Client, deque[_Gone]] = WeakKeyDictionary()


def successor(client: Client, element: object, listener: object) -> Meaning | None:
    """The button that now shows and does exactly what a deleted one did."""
    tapped = (element, listener)
    known = (g for g in _GONE.get(client, ()) if (g.meaning.element, g.meaning.listener) == tapped)
    if (gone := next(known, None)) is None:
        return None
    containers = (container() for container in gone.containers)
    redrawn = next((c for c in containers if c is not None and not c.is_deleted), None)
    # Directly in the page lie dialogs, and a closed one has no successor.
    if redrawn is None or redrawn is client.content:
        return None
    offered = (each.meaning for each in redrawn.descendants() if isinstance(each, Tappable))
    was = gone.meaning
    return next(
        (m for m in offered if m.face == was.face and does_same(m.action, was.action)), None
    )


def does_same(one: object, other: object, depth: int = MAX_DEPTH) -> bool:
    """Whether two callbacks run the same code on equal values. In doubt they do not."""
    if one is other:
        return True
    if not (isinstance(one, partial | FunctionType) and type(one) is type(other)):
        return type(one) is type(other) and (one == other) is True
    parts, others = _parts(one), _parts(other)
    same_shape = depth > 0 and parts.keys() == others.keys()
    return same_shape and all(does_same(parts[key], others[key], depth - 1) for key in parts)


def _parts(callback: object) -> dict[object, object]:
    if isinstance(callback, partial):
        return dict([(None, callback.func), *enumerate(callback.args), *callback.keywords.items()])
    assert isinstance(callback, FunctionType)
    try:
        held = [cell.cell_contents for cell in callback.__closure__ or ()]
    except ValueError:  # One of its variables has no value.
        return {None: object()}
    values = (*held, *(callback.__defaults__ or ()), callback.__kwdefaults__)
    return {None: id(callback.__code__), **dict(enumerate(values))}
