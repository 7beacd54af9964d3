"""What a builder's steps share: the draft, and widgets that follow it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Generic, TypeVar

from nicegui import ui

from tischrunde.engine import Command, Figure
from tischrunde.engine.validation import LONGEST_NAME
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, Good, Row
from tischrunde.tabletop.figures.review import Rework, reworked
from tischrunde.tabletop.figures.roster import LONGEST_STORY, STORY, AddCharacter
from tischrunde.web.drafts import TYPING_PAUSE_MS, drafts_of, keep_typed_text
from tischrunde.web.kit import Node, StaticHtml, Stepper, box, button, heading, node, text, toast
from tischrunde.web.marks import mark, reasons
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted, price
from tischrunde.web.sheet.versions import D, Version, Versions

R = TypeVar("R", bound=Row)
T = TypeVar("T", bound=BaseTables)


def offered(rows: Iterable[R]) -> list[R]:
    return [row for row in rows if not row.retired]


class BuilderState(Generic[T, D]):
    """The draft stays with the seat, so neither closing the builder nor a restart loses it."""

    def __init__(self, session: PageSession, tables: T, start: D, figure: Figure | None) -> None:
        """`start` is a blank draft, or that of a waiting `figure` which is to be reworked."""
        self._figure = figure
        self._session, self.say, self.tables = session, session.say, tables
        self._versions = Versions(drafts_of(session), start, figure.id if figure else None)
        self.painters: list[Callable[[D], object]] = []
        self.redraw: Callable[[], object] = self.paint
        """Is called when another draft has taken this one's place."""
        self._saved = False
        if self._versions.lost_choices:
            toast(self.say(_("The rules have changed, and some of your choices no longer exist.")))

    @property
    def draft(self) -> D:
        return self._versions.draft

    def take(self, change: Callable[[D], D]) -> None:
        if not self._saved:
            self._session.attempt(lambda: self._versions.edit(change(self.draft)))
            self.paint()

    def replace(self, change: Callable[[D], D]) -> None:
        """For a change that overwrites the player's choices. `ways_back` offers them again."""
        if not self._saved:
            self._session.attempt(lambda: self._versions.replace(change(self.draft)))
            self.redraw()

    def ways_back(self) -> None:
        """A button for each earlier draft, except one that is at the table."""

        def go_back(version: Version[D]) -> None:
            if not self._saved:
                self._session.attempt(lambda: self._versions.go_back(version))
                self.redraw()

        names = {figure.name for figure in self._session.view.figures.values()}
        for version in self._versions.earlier:
            if version.origin != "sent" or version.draft.figure.name not in names:
                label = self.say(_("Back to: {draft}", draft=version.draft.caption))
                button(label, partial(go_back, version), "chip", classes="way-back")

    def paint(self) -> None:
        for paint in self.painters:
            paint(self.draft)

    def save(self, finished: Callable[[D], Figure], done: Callable[[], None]) -> None:
        session = self._session

        def send() -> None:
            if not self._saved and session.send(self._command(finished(self.draft))):
                self._saved = True
                session.attempt(self._versions.mark_sent)
                done()

        session.attempt(send)

    def _command(self, character: Figure) -> Command[Any]:
        if self._figure is None:
            return AddCharacter(character, overrule=self._session.seat.is_game_master)
        waiting = self._session.view.figure(self._figure.id)
        return Rework(waiting.id, reworked(waiting, self._versions.start.figure, character))

    def head(
        self,
        title: Localizable,
        tally: Callable[[D], Localizable],
        ruled: Mapping[str, Localizable],
    ) -> None:
        with box("builder-head"):
            heading(self.say(title))
            mark(reasons(self.tables, ruled), self.say)
            self.live(lambda draft: node("tally", self.say(tally(draft))))

    def face(
        self, name: Localizable, price: Localizable | None, detail: Localizable, tone: str = "muted"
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
            shown = StaticHtml(node(""))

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
            StaticHtml(node("entry-text", node("entry-name", say(row)), node("muted", say(detail))))
            stepper = Stepper(say(row), 0, lambda n: self.take(lambda d: packing(d, row.key, n)))
        self.painters.append(lambda draft: stepper.show(packed(draft).get(row.key, 0)))

    def live(self, tree: Callable[[D], Node]) -> None:
        shown = StaticHtml(node(""))
        self.painters.append(lambda draft: shown.show(tree(draft)))

    def name_and_story(
        self,
        name: str,
        story: Mapping[str, str],
        named: Callable[[D, str], D],
        telling: Callable[[D, str, str], D],
    ) -> None:
        def entry(key: str, label: Localizable) -> None:
            field = ui.textarea(self.say(label), value=story.get(key, ""))
            field.props.update(
                {"autogrow": True, "maxlength": LONGEST_STORY, "debounce": TYPING_PAUSE_MS}
            )
            field.on_value_change(lambda e: self.take(lambda d: telling(d, key, e.value or "")))

        advice = _("Only the name is needed now. The rest can wait, and grow on your sheet.")
        with box("stack builder-step", "section") as step:
            keep_typed_text(step, "builder story")
            field = ui.input(self.say(_("Name")), value=name)
            field.props.update({"maxlength": LONGEST_NAME, "debounce": TYPING_PAUSE_MS})
            field.on_value_change(lambda e: self.take(lambda d: named(d, e.value or "")))
            text(self.say(advice), "muted")
            for key, label in STORY.items():
                entry(key, label)
