"""A sheet's lists of named values."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from nicegui.element import Element

from tischrunde.i18n import Language, Localizable
from tischrunde.web.kit import Keyed, box, text
from tischrunde.web.marks import Reason, draw_mark


@dataclass(frozen=True)
class Entry:
    name: Localizable
    value: Localizable = ""
    detail: Localizable = ""
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Section:
    title: Localizable
    entries: tuple[Entry, ...]


def draw_entry(say: Language, entry: Entry, control: Callable[[], object] | None = None) -> Element:
    """`control` draws a widget in the place of a value."""
    with box("entry") as made:
        text(say(entry.name), "entry-name")
        draw_mark(entry.reasons, say)
        if control:
            with box("entry-value"):
                control()
        elif entry.value != "":
            text(say(entry.value), "entry-value")
        if entry.detail:
            text(say(entry.detail), "muted entry-detail")
    return made


class Sections:
    def __init__(self, say: Language) -> None:
        self._say = say
        self._list = Keyed(self._draw, "sheet-sections")

    def show(self, sections: Iterable[Section]) -> None:
        """Shows the sections that have entries."""
        self._list.show(dict(enumerate(section for section in sections if section.entries)))

    def _draw(self, section: Section) -> Element:
        say = self._say
        with box("sheet-section", "section") as made:
            text(say(section.title), "eyebrow", "h2")
            with box("card"):
                for entry in section.entries:
                    draw_entry(say, entry)
        return made
