"""What pages are made of. `template.typ` draws each block by the function of the same name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, dataclass_transform

from tischrunde.i18n import Language, Localizable
from tischrunde.i18n.markdown import Markup

Width: TypeAlias = Literal["wide", "text", "name", "narrow", "snug"]
"""A column's share of the room. A narrow one is centred, and a snug one is as wide as its words."""


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Element:
    """A node of a document. Its fields are `Localizable`s, numbers, switches, nodes or lists."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Block(Element):
    def blank(self) -> Self:
        """A copy without what belongs to one character."""
        return self


class Value(Element):
    label: Localizable
    value: Localizable | None = None
    note: Localizable | None = None
    prompt: Localizable | None = None
    """What stands in place of the note on a blank sheet."""


class Marked(Element):
    """A value that a house rule has changed."""

    text: Localizable


Cell: TypeAlias = Localizable | Marked | None
Rows: TypeAlias = Iterator[tuple[Cell, ...]]


class _Values(Block):
    values: Sequence[Value]

    def blank(self) -> Self:
        return replace(self, values=[Value(v.label, note=v.prompt) for v in self.values])


class Fields(_Values):
    """Values on lines, side by side."""


class Tiles(_Values):
    """Large values in frames, side by side."""


class Track(Block):
    """Boxes to cross off. Those beyond `total` are faint, for the character to grow into."""

    title: Localizable
    total: int | None
    crossed: int = 0

    def blank(self) -> Self:
        return replace(self, total=None, crossed=0)


class WriteInTable(Block):
    """A table to write in, with at least `room` lines, of which one is always empty."""

    columns: Sequence[tuple[Localizable, Width]]
    rows: Sequence[Sequence[Cell]]
    room: int

    def blank(self) -> Self:
        return replace(self, rows=())


class Inventory(Block):
    """Short entries in three columns, on at least `room` lines each."""

    title: Localizable
    entries: Sequence[Localizable]
    room: int

    def blank(self) -> Self:
        return replace(self, entries=())


class Story(_Values):
    """Texts of any length, and a line for each that is missing."""

    title: Localizable


class Notes(Block):
    """Lines down to the foot of the page."""

    title: Localizable


class TwoColumns(Block):
    left: Sequence[Block]
    right: Sequence[Block]

    def blank(self) -> Self:
        left, right = ([block.blank() for block in side] for side in (self.left, self.right))
        return replace(self, left=left, right=right)


class Heading(Block):
    text: Localizable


class ChapterTitle(Block):
    text: Localizable


class Passage(Block):
    """An article of the rule book. In its `words`, the tags "ruling" and "house" mark layers."""

    title: Localizable
    words: Callable[[Language], Markup]
    label: Localizable | None = None
    """What sets it apart from the others, such as being the group's own."""
    note: Localizable | None = None


class Remark(Block):
    text: Localizable


class Steps(Block):
    """Numbered frames side by side, each with a name and what happens in it."""

    steps: Sequence[tuple[Localizable, Localizable]]


class Terms(Block):
    """Short rules, each after its catchword."""

    title: Localizable | None
    terms: Sequence[tuple[Localizable, Localizable]]


class Line(Element):
    cells: Sequence[Cell]
    details: Sequence[Cell] = ()
    """The small print under the cells."""


class Table(Block):
    title: Localizable
    columns: Sequence[tuple[Localizable, Width]]
    lines: Sequence[Line]


class QuestionBox(Block):
    """A question with boxes to tick, and a line to write on after the last."""

    number: int
    question: Localizable
    answer: Localizable
    reason: Localizable | None
    house_rules: Sequence[Marked]
    choices: Sequence[Localizable]


class Part(Element):
    """A part of a document that begins on a new page, and counts its own pages."""

    title: Localizable | None
    """The heading, or `None` for a line to write it on."""
    eyebrow: Localizable
    blocks: Sequence[Block]
    footnote: Localizable | None = None
    one_page: bool = False
    """Whether the type shrinks until everything fits on one page."""


class Document(Element):
    title: Localizable
    parts: Sequence[Part]
