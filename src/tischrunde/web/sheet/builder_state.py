"""The state of an open builder: the draft, and widgets that follow it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from nicegui import ui

from tischrunde.engine import Command, Figure, FigureId
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.i18n import Localizable, Money, Refusal, _
from tischrunde.rulebook import Good
from tischrunde.tabletop.figures.review import Rework, reworked
from tischrunde.tabletop.figures.roster import MAX_STORY_LENGTH, STORY, AddCharacter
from tischrunde.web.drafts import TYPING_PAUSE_MS, drafts_of, keep_typed_text
from tischrunde.web.kit import (
    Node,
    Panel,
    StaticHtml,
    Stepper,
    box,
    button,
    heading,
    node,
    text,
    toast,
)
from tischrunde.web.marks import draw_mark, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.draft import CharacterDraft, D
from tischrunde.web.sheet.phrases import dotted, price
from tischrunde.web.sheet.rows import R, open_to_all
from tischrunde.web.sheet.versions import Version, Versions


def money_tally(draft: CharacterDraft) -> Localizable:
    return _("{money} left", money=Money(draft.money_left))


class BuilderState(Generic[D]):
    """Holds the draft and saves it with the seat, so that closing or a restart loses nothing."""

    def __init__(self, session: PageSession, draft_type: type[D], figure: FigureId | None) -> None:
        """Begins with a blank draft, or with that of a waiting `figure` which is to be reworked."""
        view = session.view
        if figure:
            start = draft_type.from_figure(view.tables, view.figure(figure))
        else:
            start = draft_type.blank(view.tables)
        start = replace(start, may_overspend=session.seat.is_game_master)
        self._session, self.say, self._figure = session, session.say, figure
        self._versions = Versions(drafts_of(session), start, figure)
        self.listeners: list[Callable[[D], object]] = []
        """Each is called with the draft after every change."""
        self.redraw: Callable[[], object] = self.refresh
        """Is called when another draft has taken this one's place."""
        self._saved = False
        if self._versions.lost_choices:
            toast(self.say(_("The rules have changed, and some of your choices no longer exist.")))

    @property
    def draft(self) -> D:
        return self._versions.draft

    def edit(self, change: Callable[[D], D]) -> None:
        if not self._saved:
            self._session.attempt(lambda: self._versions.edit(change(self.draft)))
            self.refresh()

    def replace(self, change: Callable[[D], D]) -> None:
        """Replaces the whole draft, and keeps the former one to go back to."""
        if not self._saved:
            self._session.attempt(lambda: self._versions.replace(change(self.draft)))
            self.redraw()

    def earlier_draft_buttons(self) -> None:
        """Draws a button for each earlier draft, except one that is at the table."""

        def go_back(version: Version[D]) -> None:
            if not self._saved:
                self._session.attempt(lambda: self._versions.go_back(version))
                self.redraw()

        names = {figure.name for figure in self._session.view.figures.values()}
        for version in self._versions.earlier:
            if version.origin != "sent" or version.draft.figure.name not in names:
                caption = dotted(version.draft.name.strip(), version.draft.description)
                label = self.say(_("Back to: {draft}", draft=caption))
                button(label, partial(go_back, version), "chip", classes="way-back")

    def refresh(self) -> None:
        for listener in self.listeners:
            listener(self.draft)

    def save(self, finished: Callable[[D], Figure], done: Callable[[], None]) -> None:
        session = self._session

        def send() -> None:
            if not self._saved and session.send(self._command(finished(self.draft))):
                self._saved = True
                session.attempt(self._versions.mark_sent)
                done()

        session.attempt(send)

    def _command(self, character: Figure) -> Command[Any]:
        if not self._figure:
            return AddCharacter(character, overrule=self._session.seat.is_game_master)
        waiting = self._session.view.figure(self._figure)
        return Rework(waiting.id, reworked(waiting, self._versions.start.figure, character))

    @contextmanager
    def section(
        self,
        title: Localizable,
        tally: Callable[[D], Localizable] = lambda _draft: "",
        marked: Mapping[str, Localizable] | None = None,
        *,
        named: bool = False,
    ) -> Iterator[None]:
        """A part of a step, under its title, a mark for the `marked` table paths and a tally.

        With `named`, screen readers are given the title as its name.
        """
        with box("stack builder-step", "section", label=self.say(title) if named else ""):
            with box("builder-head"):
                heading(self.say(title))
                draw_mark(reasons_for(self.draft.tables, marked or {}), self.say)
                self.live_html(lambda draft: node("tally", self.say(tally(draft))))
            yield

    def choice_html(
        self, name: Localizable, price: Localizable | None, detail: Localizable, tone: str = "muted"
    ) -> Node:
        say = self.say
        cost = node("pick-price", say(price)) if price else None
        title = node("pick-title", node("pick-name", say(name)), cost)
        return node("", title, node(f"pick-detail {tone}", say(detail)))

    def choice(
        self,
        row: R,
        step: Callable[[D, str], D],
        chosen: Callable[[D], Iterable[str | None]],
        content: Callable[[R, D], Node],
    ) -> None:
        """Draws a row to tap. If the `step` would be refused, the button already says why."""
        with button("", lambda: self.edit(lambda d: step(d, row.key)), classes="pick") as pick:
            shown = StaticHtml(node(""))

        def refresh(draft: D) -> None:
            why = None
            try:
                step(draft, row.key)
            except Refusal as refusal:
                why = node("pick-refusal", self.say(refusal))
            pick.set_pressed(row.key in chosen(draft))
            classes = "pick-face pick-closed" if why else "pick-face"
            shown.show(node(classes, content(row, draft), why))

        self.listeners.append(refresh)

    def goods(
        self,
        rows: Mapping[str, Good],
        change: Callable[[D, str, int], D],
        bundles: Callable[[D], Mapping[str, int]],
    ) -> None:
        """Draws a stepper for the number of bundles of each good that is for sale."""

        def draw(row: Good) -> None:
            bundle = _("{count} pieces", count=row.bundle) if row.bundle > 1 else None
            name, detail = self.say(row), self.say(dotted(price(row), bundle, row.note))
            with box("card entry"):
                StaticHtml(node("entry-text", node("entry-name", name), node("muted", detail)))
                stepper = Stepper(name, 0, lambda n: self.edit(lambda d: change(d, row.key, n)))
            self.listeners.append(lambda draft: stepper.show(bundles(draft).get(row.key, 0)))

        for row in open_to_all(rows).values():
            if row.price is not None:
                draw(row)

    def weapon_in_hand(
        self, weapons: Callable[[D], tuple[str, ...]], wield: Callable[[D, str], D]
    ) -> None:
        """Draws a chip for each weapon, if there are several. The first one is in hand."""

        def choose(key: str) -> None:
            self.edit(lambda draft: wield(draft, key))

        def draw(keys: tuple[str, ...]) -> None:
            text(self.say(_("In hand:")), "muted")
            for key in sorted(keys):
                name = self.say(self.draft.tables.wares[key])
                button(name, partial(choose, key), "chip", pressed=key == keys[0])

        chips = Panel(draw, "cluster")
        self.listeners.append(lambda d: chips.show(weapons(d) if len(weapons(d)) > 1 else None))

    def live_html(self, tree: Callable[[D], Node]) -> None:
        shown = StaticHtml(node(""))
        self.listeners.append(lambda draft: shown.show(tree(draft)))

    def name_and_story(self) -> None:
        def entry(key: str, label: Localizable) -> None:
            field = ui.textarea(self.say(label), value=self.draft.story.get(key, ""))
            field.props.update(
                {"autogrow": True, "maxlength": MAX_STORY_LENGTH, "debounce": TYPING_PAUSE_MS}
            )
            field.on_value_change(lambda e: self.edit(lambda d: d.with_story(key, e.value or "")))

        advice = _("Only the name is needed now. The rest can wait, and grow on your sheet.")
        with box("stack builder-step", "section") as step:
            keep_typed_text(step, "builder story")
            field = ui.input(self.say(_("Name")), value=self.draft.name)
            field.props.update({"maxlength": MAX_NAME_LENGTH, "debounce": TYPING_PAUSE_MS})
            field.on_value_change(lambda e: self.edit(lambda d: d.with_name(e.value or "")))
            text(self.say(advice), "muted")
            for key, label in STORY.items():
                entry(key, label)
