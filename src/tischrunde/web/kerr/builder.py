"""The character builder: steps to take in any order, beside a running summary."""

from collections.abc import Callable
from functools import partial
from random import SystemRandom

from nicegui import ui

from tischrunde.rulesets.kerr.rolling_up import rolled_up
from tischrunde.tabletop.figures import AddCharacter
from tischrunde.web.kerr import builder_gear, builder_person
from tischrunde.web.kerr.bench import Bench
from tischrunde.web.kerr.summary import summary
from tischrunde.web.kit import Panel, box, button
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _

STEPS = (
    (_("Species"), builder_person.species),
    (_("Profession"), builder_person.profession),
    (_("Points"), builder_person.points),
    (_("Skills"), builder_person.skills),
    (_("Shopping"), builder_gear.shopping),
    (_("Story"), builder_person.story),
)
LAST = len(STEPS) - 1


class Builder:
    def __init__(self, sitting: Sitting, done: Callable[[], None]) -> None:
        self._sitting, self._done, say = sitting, done, sitting.say
        self._bench = bench = Bench(sitting)
        self._step, self._rolled_name = 0, ""
        with box("builder") as self._root:
            with box("builder-nav", "nav", label=say(_("Steps"))):
                self._tabs = [
                    button(say(title), partial(self._open, index), "chip")
                    for index, (title, _draw) in enumerate(STEPS)
                ]
            with box("builder-columns"):
                self._page: Panel[int] = Panel(self._draw_step, "builder-steps")
                with box("builder-summary", "aside", label=say(_("Summary"))):
                    bench.live(lambda draft: summary(draft, say))
                    self._next = button(
                        say(_("Next step")),
                        lambda: self._open(min(self._step + 1, LAST)),
                        "primary",
                    )
                    self._finish = button(say(_("Bring to the table")), self._save, "primary")
        self._lasting = list(bench.painters)
        self._open(0)

    def _open(self, step: int) -> None:
        self._step = step
        self._page.show(step)
        for index, tab in enumerate(self._tabs):
            tab.press(index == step)
        self._next.set_visibility(step < LAST)
        self._finish.set_visibility(step == LAST)
        self._bench.paint()
        root = f"document.getElementById('{self._root.html_id}')"
        _unawaited = ui.run_javascript(f"{root}?.parentElement.scrollTo(0, 0)")

    def _draw_step(self, step: int) -> None:
        bench = self._bench
        bench.painters = list(self._lasting)
        STEPS[step][1](bench)
        if step in (0, LAST):
            button(bench.say(_("Roll up a whole character")), self._roll_up)

    def _roll_up(self) -> None:
        """A name that the player typed stays."""
        bench = self._bench
        model = rolled_up(bench.tables, SystemRandom())
        if bench.draft.name.strip() in ("", self._rolled_name):
            self._rolled_name = model.name.de
            bench.take(lambda draft: draft.named(self._rolled_name))
        bench.take(lambda draft: draft.like(model))
        self._page.show(None)
        self._open(LAST)

    def _save(self) -> None:
        bench, sitting = self._bench, self._sitting
        if bench.saved or not sitting.attempt(bench.draft.finished):
            return
        if sitting.send(AddCharacter(bench.draft.finished(), overrule=sitting.seat.is_game_master)):
            bench.clear()
            self._done()
