"""What the builder's steps share: the draft, and widgets that follow it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias, TypeVar

from nicegui import ui

from tischrunde.rulebook import Row
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.draft import Draft
from tischrunde.web.kit import Node, Still, box, button, heading, node
from tischrunde.web.marks import mark, reasons
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, Wordable

Change: TypeAlias = Callable[[Draft], Draft]
R = TypeVar("R", bound=Row)

KEPT = "kerr-draft"


def offered(rows: Iterable[R]) -> list[R]:
    return [row for row in rows if not row.retired]


class Bench:
    """The draft stays with the page until it is saved, so closing the builder loses nothing."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self.say = sitting, sitting.say
        self.tables = facts.tables_of(sitting)
        self._storage = ui.context.client.storage
        kept: Draft = self._storage.get(KEPT) or Draft.blank(self.tables)
        self.draft = replace(kept, tables=self.tables, may_overspend=sitting.seat.is_game_master)
        if any(
            not rows.keys() <= self.tables.by_table()[name].keys()
            for name, rows in kept.tables.by_table().items()
        ):
            # Rows have gone since, and the draft may name one of them.
            self.draft = replace(
                Draft.blank(self.tables),
                name=kept.name,
                story=kept.story,
                may_overspend=self.draft.may_overspend,
            )
        self.painters: list[Callable[[Draft], object]] = []
        self.saved = False

    def take(self, change: Change) -> None:
        def advance() -> None:
            self.draft = self._storage[KEPT] = change(self.draft)

        if not self.saved and self._sitting.attempt(advance):
            self.paint()

    def paint(self) -> None:
        for paint in self.painters:
            paint(self.draft)

    def clear(self) -> None:
        self.saved = True
        self._storage.pop(KEPT, None)

    def head(
        self, title: Wordable, tally: Callable[[Draft], Wordable], ruled: dict[str, Wordable]
    ) -> None:
        with box("builder-head"):
            heading(self.say(title))
            mark(reasons(self.tables, ruled), self.say)
            self.live(lambda draft: node("tally", self.say(tally(draft))))

    def face(self, row: Row, price: Wordable | None, detail: Wordable, tone: str = "muted") -> Node:
        say = self.say
        name = node("pick-name", say(row))
        title = node("pick-title", name, node("pick-price", say(price)) if price else None)
        return node("", title, node(f"pick-detail {tone}", say(detail)))

    def pick(
        self,
        row: R,
        step: Callable[[Draft, str], Draft],
        chosen: Callable[[Draft], Iterable[str | None]],
        face: Callable[[R, Draft], Node],
    ) -> None:
        """A row to tap. If the step would be refused, the button already says why."""
        with button("", lambda: self.take(lambda d: step(d, row.key)), classes="pick") as pick:
            shown = Still(node(""))

        def paint(draft: Draft) -> None:
            why = None
            try:
                step(draft, row.key)
            except Refusal as refusal:
                why = node("pick-refusal", self.say(refusal))
            pick.press(row.key in chosen(draft))
            shown.show(node("pick-face pick-closed" if why else "pick-face", face(row, draft), why))

        self.painters.append(paint)

    def live(self, tree: Callable[[Draft], Node]) -> None:
        shown = Still(node(""))
        self.painters.append(lambda draft: shown.show(tree(draft)))
