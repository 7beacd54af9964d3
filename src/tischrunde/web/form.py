"""A dialog that collects a few values and sends one command."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar
from zlib import crc32

from nicegui import ui

from tischrunde.engine import Command
from tischrunde.engine.merging import merged
from tischrunde.i18n import Localizable, Refusal
from tischrunde.rulebook import number_for_input, parse_number, parse_whole
from tischrunde.web.drafts import keep_typed_text
from tischrunde.web.kit import Button, Dialog, Stepper, Switch, box, button, text
from tischrunde.web.kit.widgets import Look
from tischrunde.web.session import PageSession

K = TypeVar("K")
MAX_CHIPS = 12


def merge_edits(current: Callable[[], K], read: Callable[[], K]) -> Callable[[], K]:
    """Wrap a field's reader so that it keeps what others change while the form is open.

    The result gives the `current` stored value, with only the user's own edits applied.
    """
    untouched = read()
    return lambda: merged(untouched, read(), current())


class Form:
    """A form dialog, open at once. Each field method returns its reader, which may refuse.

        form = Form(session, _("Heal"))
        points = form.stepper(_("Points"), 1, least=1)
        form.submit(_("Heal"), lambda: Heal(figure, points()))

    Enter sends it. A refusal leaves the dialog open with all that was typed.
    """

    def __init__(self, session: PageSession, title: Localizable, *, wide: bool = False) -> None:
        self._session, self._say = session, session.say
        self._initial_text = self._say(title)
        self._watchers: list[Callable[[], object]] = []
        self.dialog = Dialog(self._say(title), self._say, wide=wide)

    def text(
        self, label: Localizable, value: str = "", *, long: bool = False, focus: bool = False
    ) -> Callable[[], str]:
        with self.dialog:
            field = (ui.textarea if long else ui.input)(self._say(label), value=value)
            field.props["autogrow"] = long
            field.props["autofocus"] = focus
            field.on_value_change(self.refresh)
        self._initial_text += value
        if long:
            # The key tells two scenes' forms apart, so that neither gets the other's text.
            keep_typed_text(self.dialog.body, f"form {crc32(self._initial_text.encode())}")
            self.dialog.ask_before_closing(lambda: (field.value or "") != value)
        return lambda: str(field.value or "").strip()

    def amount(
        self,
        label: Localizable,
        value: Decimal | int | None = None,
        *,
        empty: Decimal | None = None,
    ) -> Callable[[], Decimal]:
        """A decimal field in the seat's language. Left blank, it reads as `empty`."""
        typed = self.text(label, "" if value is None else number_for_input(value, self._say))
        return lambda: parse_number(typed(), self._say) if typed() or empty is None else empty

    def integer(
        self, label: Localizable, value: int | None = None, *, focus: bool = False
    ) -> Callable[[], int]:
        """A text field for an integer that is too large to step to."""
        typed = self.text(label, "" if value is None else str(value), focus=focus)
        return lambda: parse_whole(typed(), self._say)

    def stepper(
        self, label: Localizable, value: int = 0, *, least: int = 0, most: int = 999
    ) -> Callable[[], int]:
        def step(wanted: int) -> None:
            stepper.show(wanted, least=least, most=most)
            self.refresh()

        with self.dialog, box("spread"):
            text(self._say(label))
            stepper = Stepper(self._say(label), value, step, least=least, most=most)
        return lambda: stepper.value

    def switch(self, label: Localizable, value: bool = False) -> Callable[[], bool]:
        with self.dialog:
            switch = Switch(self._say(label), value, lambda _on: self.refresh())
        return lambda: switch.value

    def one_of(
        self, label: Localizable, options: Mapping[K, Localizable], value: K | None = None
    ) -> Callable[[], K]:
        initial = [value] if value in options else list(options)[:1]
        chosen = self._add_choices(label, options, initial, several=False)

        def read() -> K:
            if not chosen():
                raise Refusal("nothing-chosen", "Choose something for “{label}”.", label=label)
            return chosen()[0]

        return read

    def optional(
        self,
        label: Localizable,
        options: Mapping[K, Localizable],
        value: K | None = None,
        *,
        none: Localizable = "–",
    ) -> Callable[[], K | None]:
        """Like `one_of`, with a first option that is labelled `none` and reads as `None`."""
        return self.one_of(label, dict([(None, none), *options.items()]), value)

    def some_of(
        self, label: Localizable, options: Mapping[K, Localizable], chosen: Collection[K] = ()
    ) -> Callable[[], tuple[K, ...]]:
        return self._add_choices(label, options, chosen, several=True)

    @contextmanager
    def group(self) -> Iterator[ui.element]:
        """Gather the fields made inside it in one element, to show or hide them together."""
        with self.dialog:
            group = box("stack")
        yield group
        fields = self.dialog.body.default_slot.children
        for field in fields[fields.index(group) + 1 :]:
            field.move(group)

    def note(self, preview: Localizable | Callable[[], Localizable]) -> None:
        """A line of explanation. A function is called again after each change."""
        self._add_line("muted", preview if callable(preview) else lambda: preview, refusals=True)

    def warning(self, preview: Callable[[], Localizable | None]) -> None:
        """A red line, updated after each change. Refusals are left for a `note` to show."""
        self._add_line("tone-bad", preview, refusals=False)

    def _add_line(
        self, classes: str, preview: Callable[[], Localizable | None], *, refusals: bool
    ) -> None:
        with self.dialog:
            line = text("", classes)

        def show() -> None:
            try:
                line.set_text(self._say(preview() or ""))
            except Refusal as refusal:
                line.set_text(self._say(refusal) if refusals else "")

        self.watch(show)

    def watch(self, show: Callable[[], object]) -> None:
        """Call `show` now, and again after each change."""
        self._watchers.append(show)
        show()

    def submit(
        self,
        label: Localizable,
        make: Callable[[], Command[Any] | None],
        *,
        then: Callable[[], object] | None = None,
        look: Look = "primary",
    ) -> None:
        """Add a submit button. `make` returns the command, or acts itself and returns `None`."""

        def send() -> None:
            if not self.dialog.is_open:
                return
            try:
                command = make()
            except Refusal as refusal:
                self._session.refuse(refusal)
                return
            if command is None:
                done()
            else:
                self._session.send(command, then=done)

        def done() -> None:
            self.dialog.close()
            if then:
                then()

        with self.dialog.footer:
            made = button(self._say(label), send, look)
        if look == "primary":
            made.default()

    def _add_choices(
        self,
        label: Localizable,
        options: Mapping[K, Localizable],
        initial: Collection[Any],
        several: bool,
    ) -> Callable[[], tuple[K, ...]]:
        keys, name = list(options), self._say(label)
        picked = {index for index, key in enumerate(keys) if key in initial}

        def choose(*indices: int) -> None:
            picked.clear()
            picked.update(indices)
            for index, chip in enumerate(chips):
                chip.set_pressed(index in picked)
            self.refresh()

        def tap(index: int) -> None:
            choose(*(picked ^ {index} if several else {index}))

        chips: list[Button] = []
        labels = dict(enumerate(map(self._say, options.values())))
        with self.dialog:
            if len(keys) > MAX_CHIPS:
                value = sorted(picked) if several else min(picked, default=None)
                select = ui.select(
                    labels, label=name, value=value, multiple=several, with_input=True
                )
                select.on_value_change(
                    lambda e: choose(
                        *(e.value if several else () if e.value is None else [e.value])
                    )
                )
            else:
                text(name, "eyebrow")
                with box("cluster", label=name).props("role=group"):
                    for i, option in labels.items():
                        chips.append(button(option, partial(tap, i), "chip", pressed=i in picked))
        return lambda: tuple(keys[index] for index in sorted(picked))

    def refresh(self) -> None:
        """Work out the notes and warnings again, as each change of a field does."""
        for watcher in self._watchers:
            watcher()
