"""The fields of the lab's forms. Each draws itself and returns a function that reads it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from nicegui import ui

from tischrunde.engine import Figure, FigureId
from tischrunde.i18n import Language, Localizable, Refusal, _
from tischrunde.rulebook import parse_whole
from tischrunde.web.kit import box, button, text
from tischrunde.web.session import PageSession

K = TypeVar("K")


def chips(
    say: Language,
    label: Localizable,
    options: Mapping[K, Localizable],
    first: K,
    changed: Callable[[], object] | None = None,
) -> Callable[[], K]:
    chosen = first

    def choose(key: K) -> None:
        nonlocal chosen
        chosen = key
        for other, chip in made.items():
            chip.set_pressed(other == key)
        if changed:
            changed()

    with box("cluster lab-choice", label=say(label)).props("role=group"):
        text(say(label), "eyebrow")
        made = {
            key: button(say(name), partial(choose, key), "chip", pressed=key == first)
            for key, name in options.items()
        }
    return lambda: chosen


def select(
    say: Language,
    label: Localizable,
    options: Mapping[K, Localizable],
    first: K | None = None,
    changed: Callable[[], object] | None = None,
    *,
    search: bool = False,
) -> Callable[[], K]:
    keys = list(options)
    start = keys.index(first) if first in keys else 0 if keys else None
    labels = dict(enumerate(map(say, options.values())))
    field = ui.select(labels, label=say(label), value=start, with_input=search)
    if changed:
        field.on_value_change(lambda: field.value is None or changed())

    def read() -> K:
        if field.value is None:
            raise Refusal("nothing-chosen", "Choose something for “{label}”.", label=label)
        return keys[int(field.value)]

    return read


def whole(say: Language, label: Localizable, value: int) -> Callable[[], int]:
    field = ui.input(say(label), value=str(value)).props("inputmode=numeric")
    return lambda: parse_whole(field.value or "", say)


def optional_whole(
    say: Language, label: Localizable, empty: Localizable
) -> Callable[[], int | None]:
    """A field that may stay empty. `empty` says what happens then."""
    field = ui.input(say(label), placeholder=say(empty)).props("inputmode=numeric stack-label")
    return lambda: parse_whole(field.value, say) if (field.value or "").strip() else None


def fighter(
    session: PageSession,
    label: Localizable,
    first: FigureId | None = None,
    changed: Callable[[], object] | None = None,
) -> Callable[[], Figure]:
    """A figure at the table as it is when read, or a fresh creature from the bestiary."""
    view = session.view
    creatures = view.tables.by_table().get("creatures", {})
    options: dict[tuple[bool, str], Localizable] = {
        **{(True, figure.id): figure.name for figure in view.figures.values()},
        **{(False, key): _("{name} (bestiary)", name=row) for key, row in creatures.items()},
    }
    chosen = select(session.say, label, options, (True, first or ""), changed)

    def read() -> Figure:
        (at_table, key), now = chosen(), session.view
        return now.figure(key) if at_table else session.ruleset.creature(now.tables, key)

    return read
