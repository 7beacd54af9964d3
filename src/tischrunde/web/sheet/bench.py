"""What a builder's steps share: the draft, and widgets that follow it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from nicegui import ui

from tischrunde.engine import Figure
from tischrunde.engine.bounds import LONGEST_NAME
from tischrunde.rulebook import BaseTables, Good, Row
from tischrunde.tabletop.figures import LONGEST_STORY, STORY, AddCharacter
from tischrunde.web.kit import Node, Stepper, Still, box, button, heading, node, text
from tischrunde.web.marks import mark, reasons
from tischrunde.web.sheet.phrases import dotted, price
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, Wordable, _

D = TypeVar("D")
R = TypeVar("R", bound=Row)
T = TypeVar("T", bound=BaseTables)

KEPT = "character"
_BY_SEAT: dict[tuple[int, str], dict[str, Any]] = {}


def offered(rows: Iterable[R]) -> list[R]:
    return [row for row in rows if not row.retired]


def lost_rows(before: BaseTables, now: BaseTables) -> bool:
    """If so, a draft from before may name a row that has gone."""
    tables = now.by_table()
    return any(not rows.keys() <= tables[name].keys() for name, rows in before.by_table().items())


class Bench(Generic[T, D]):
    """The draft stays with the seat until it is saved, so closing the builder loses nothing."""

    def __init__(self, sitting: Sitting, tables: T, resume: Callable[[D | None], D]) -> None:
        """`resume` makes the draft to begin with from the one that was kept, if any."""
        self._sitting, self.say, self.tables = sitting, sitting.say, tables
        self._storage = _BY_SEAT.setdefault((id(sitting.campaign), sitting.seat.id), {})
        self.draft = self._storage[KEPT] = resume(self._storage.get(KEPT))
        self.painters: list[Callable[[D], object]] = []
        self._saved = False

    def take(self, change: Callable[[D], D]) -> None:
        def advance() -> None:
            self.draft = self._storage[KEPT] = change(self.draft)

        if not self._saved and self._sitting.attempt(advance):
            self.paint()

    def paint(self) -> None:
        for paint in self.painters:
            paint(self.draft)

    def save(self, finished: Callable[[D], Figure], done: Callable[[], None]) -> None:
        sitting = self._sitting
        if self._saved or not sitting.attempt(lambda: finished(self.draft)):
            return
        if sitting.send(AddCharacter(finished(self.draft), overrule=sitting.seat.is_game_master)):
            self._saved = True
            self._storage.pop(KEPT, None)
            done()

    def head(
        self, title: Wordable, tally: Callable[[D], Wordable], ruled: Mapping[str, Wordable]
    ) -> None:
        with box("builder-head"):
            heading(self.say(title))
            mark(reasons(self.tables, ruled), self.say)
            self.live(lambda draft: node("tally", self.say(tally(draft))))

    def face(
        self, name: Wordable, price: Wordable | None, detail: Wordable, tone: str = "muted"
    ) -> Node:
        say = self.say
        cost = node("pick-price", say(price)) if price else None
        title = node("pick-title", node("pick-name", say(name)), cost)
        return node("", title, node(f"pick-detail {tone}", say(detail)))

    def pick(
        self,
        row: R,
        step: Callable[[D, str], D],
        chosen: Callable[[D], Iterable[str | None]],
        face: Callable[[R, D], Node],
    ) -> None:
        """A row to tap. If the step would be refused, the button already says why."""
        with button("", lambda: self.take(lambda d: step(d, row.key)), classes="pick") as pick:
            shown = Still(node(""))

        def paint(draft: D) -> None:
            why = None
            try:
                step(draft, row.key)
            except Refusal as refusal:
                why = node("pick-refusal", self.say(refusal))
            pick.press(row.key in chosen(draft))
            shown.show(node("pick-face pick-closed" if why else "pick-face", face(row, draft), why))

        self.painters.append(paint)

    def good(
        self,
        row: Good,
        packing: Callable[[D, str, int], D],
        packed: Callable[[D], Mapping[str, int]],
    ) -> None:
        """A ware to take by the bundle."""
        say = self.say
        bundle = _("{count} pieces", count=row.bundle) if row.bundle > 1 else None
        detail = dotted(price(row), bundle, row.note)
        with box("card entry"):
            Still(node("entry-text", node("entry-name", say(row)), node("muted", say(detail))))
            stepper = Stepper(say(row), 0, lambda n: self.take(lambda d: packing(d, row.key, n)))
        self.painters.append(lambda draft: stepper.show(packed(draft).get(row.key, 0)))

    def live(self, tree: Callable[[D], Node]) -> None:
        shown = Still(node(""))
        self.painters.append(lambda draft: shown.show(tree(draft)))

    def name_and_story(
        self,
        name: str,
        story: Mapping[str, str],
        named: Callable[[D, str], D],
        telling: Callable[[D, str, str], D],
    ) -> None:
        def entry(key: str, label: Wordable) -> None:
            field = ui.textarea(self.say(label), value=story.get(key, ""))
            field.props.update({"autogrow": True, "maxlength": LONGEST_STORY})
            field.on_value_change(lambda e: self.take(lambda d: telling(d, key, e.value or "")))

        advice = _("Only the name is needed now. The rest can wait, and grow on your sheet.")
        with box("stack builder-step", "section"):
            field = ui.input(self.say(_("Name")), value=name)
            field.props["maxlength"] = LONGEST_NAME
            field.on_value_change(lambda e: self.take(lambda d: named(d, e.value or "")))
            text(self.say(advice), "muted")
            for key, label in STORY.items():
                entry(key, label)
