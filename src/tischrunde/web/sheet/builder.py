"""The frame of a character builder: steps to take in any order, beside a running summary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic

from nicegui import ui

from tischrunde.engine import Figure
from tischrunde.i18n import Language, Localizable, _
from tischrunde.web.kit import Node, Panel, box, button, stylesheet
from tischrunde.web.sheet import STYLE
from tischrunde.web.sheet.builder_state import BuilderState, T
from tischrunde.web.sheet.versions import D


@dataclass(frozen=True)
class Recipe(Generic[T, D]):
    """How a rule set gets from a draft to a character."""

    steps: Sequence[tuple[Localizable, Callable[[BuilderState[T, D]], None]]]
    summary: Callable[[D, Language], Node]
    rolled_up: Callable[[D], D]
    finished: Callable[[D], Figure]


class Builder(Generic[T, D]):
    def __init__(
        self, bench: BuilderState[T, D], recipe: Recipe[T, D], done: Callable[[], None]
    ) -> None:
        self._bench, self._recipe, say = bench, recipe, bench.say
        self._step, self._last = 0, len(recipe.steps) - 1
        stylesheet(STYLE)
        with box("builder") as self._root:
            with box("builder-nav", "nav", label=say(_("Steps"))):
                self._tabs = [
                    button(say(title), partial(self._open, index), "chip")
                    for index, (title, _draw) in enumerate(recipe.steps)
                ]
            with box("builder-columns"):
                self._page: Panel[int] = Panel(self._draw_step, "builder-steps")
                with box("builder-summary", "aside", label=say(_("Summary"))):
                    bench.live(lambda draft: recipe.summary(draft, say))
                    self._next = button(
                        say(_("Next step")),
                        lambda: self._open(min(self._step + 1, self._last)),
                        "primary",
                    )
                    save = partial(bench.save, recipe.finished, done)
                    self._finish = button(say(_("Bring to the table")), save, "primary")
        self._lasting = list(bench.painters)
        bench.redraw = self._redraw
        self._open(0)

    def _open(self, step: int) -> None:
        self._step = step
        self._page.show(step)
        for index, tab in enumerate(self._tabs):
            tab.press(index == step)
        self._root.classes(replace="builder" if step == self._last else "builder under-way")
        self._next.set_visibility(step < self._last)
        self._finish.set_visibility(step == self._last)
        self._bench.paint()
        root = f"document.getElementById('{self._root.html_id}')"
        _unawaited = ui.run_javascript(f"{root}?.parentElement.scrollTo(0, 0)")

    def _draw_step(self, step: int) -> None:
        bench = self._bench
        bench.painters = list(self._lasting)
        if step in (0, self._last):
            with box("cluster builder-rolling"):
                button(bench.say(_("Roll up a whole character")), self._roll_up)
                bench.ways_back()
        self._recipe.steps[step][1](bench)

    def _roll_up(self) -> None:
        self._step = self._last
        self._bench.replace(self._recipe.rolled_up)

    def _redraw(self) -> None:
        self._page.show(None)
        self._open(self._step)
