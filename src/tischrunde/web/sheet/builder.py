"""The frame of a character builder: steps to take in any order, beside a running summary."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic

from nicegui import ui

from tischrunde.engine import Figure
from tischrunde.i18n import Language, Localizable, Money, _
from tischrunde.web.kit import Node, Panel, box, button, node, stylesheet
from tischrunde.web.sheet import STYLE
from tischrunde.web.sheet.builder_state import BuilderState
from tischrunde.web.sheet.draft import CharacterDraft, D
from tischrunde.web.sheet.tiles import number, warnings_html


def summary_html(
    draft: CharacterDraft,
    say: Language,
    description: Localizable,
    numbers: Iterable[tuple[Localizable, Localizable]],
    note: Localizable,
    warnings: Iterable[Localizable],
) -> Node:
    """The running summary, with the money left after the rule set's own numbers."""
    labelled = (*numbers, (_("Money"), Money(draft.money_left)))
    return node(
        "summary",
        node("heading summary-name", say(draft.figure) or None),
        node("", say(description)),
        node("numbers", *(number(say, label, value) for label, value in labelled)),
        node("muted", say(note)),
        warnings_html(say, warnings),
    )


class Builder(Generic[D]):
    def __init__(
        self,
        state: BuilderState[D],
        steps: Sequence[tuple[Localizable, Callable[[BuilderState[D]], None]]],
        summary: Callable[[D, Language], Node],
        randomize: Callable[[D], D],
        finish: Callable[[D], Figure],
        done: Callable[[], None],
    ) -> None:
        self._state, self._steps, self._randomize, say = state, steps, randomize, state.say
        self._step, self._last = 0, len(steps) - 1
        stylesheet(STYLE)
        with box("builder") as self._root:
            with box("builder-nav", "nav", label=say(_("Steps"))):
                self._tabs = [
                    button(say(title), partial(self._open, index), "chip")
                    for index, (title, _draw) in enumerate(steps)
                ]
            with box("builder-columns"):
                self._page: Panel[int] = Panel(self._draw_step, "builder-steps")
                with box("builder-summary", "aside", label=say(_("Summary"))):
                    state.live_html(lambda draft: summary(draft, say))
                    self._next = button(
                        say(_("Next step")),
                        lambda: self._open(min(self._step + 1, self._last)),
                        "primary",
                    )
                    save = partial(state.save, finish, done)
                    self._finish = button(say(_("Bring to the table")), save, "primary")
        self._permanent_listeners = list(state.listeners)
        state.redraw = self._redraw
        self._open(0)

    def _open(self, step: int) -> None:
        self._step = step
        self._page.show(step)
        for index, tab in enumerate(self._tabs):
            tab.set_pressed(index == step)
        self._root.classes(replace="builder" if step == self._last else "builder under-way")
        self._next.set_visibility(step < self._last)
        self._finish.set_visibility(step == self._last)
        self._state.refresh()
        root = f"document.getElementById('{self._root.html_id}')"
        _unawaited = ui.run_javascript(f"{root}?.parentElement.scrollTo(0, 0)")

    def _draw_step(self, step: int) -> None:
        state = self._state
        state.listeners = list(self._permanent_listeners)
        if step in (0, self._last):
            with box("cluster builder-rolling"):
                button(state.say(_("Roll up a whole character")), self._roll_whole_character)
                state.earlier_draft_buttons()
        self._steps[step][1](state)

    def _roll_whole_character(self) -> None:
        self._step = self._last
        self._state.replace(self._randomize)

    def _redraw(self) -> None:
        self._page.show(None)
        self._open(self._step)
