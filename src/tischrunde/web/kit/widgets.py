"""Widgets on native elements, which cost a phone far less than Quasar's."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal, Self, TypeAlias

from nicegui.element import Element
from nicegui.elements.mixins.text_element import TextElement
from nicegui.events import GenericEventArguments

from tischrunde.web.kit.redrawn import Meaning, Tappable
from tischrunde.web.kit.static_html import Node, StaticHtml

Look: TypeAlias = Literal["primary", "plain", "chip", "bare"]

SECOND_TAP = ContextVar("second_tap", default=False)
"""True while a button handles the rest of a double tap, as `taps.js` tells it."""


def box(classes: str = "", tag: str = "div", *, label: str = "") -> Element:
    """A container. `label` names it for screen readers."""
    element = Element(tag).classes(classes)
    if label:
        element.props["aria-label"] = label
    return element


def text(content: str, classes: str = "", tag: str = "div") -> TextElement:
    return TextElement(tag=tag, text=content).classes(classes)


def heading(content: str, level: int = 2, classes: str = "") -> TextElement:
    return text(content, f"heading {classes}", f"h{level}")


def card(classes: str = "") -> Element:
    return box(f"card {classes}")


class Button(TextElement, Tappable):
    """A native button. It is also a container, for content other than a label."""

    def __init__(self, label: str, on_click: Callable[[], object], look: Look = "plain") -> None:
        super().__init__(tag="button", text=label)
        self.classes(f"btn btn-{look}").props["type"] = "button"
        self._on_click = on_click
        self._enabled = True
        self._repeats = False
        self.face: Node | None = None
        """What it shows in place of a label."""
        self.on("click", self._click, ["again"])

    @property
    def meaning(self) -> Meaning:
        face = (self.text, self.face, self.props.get("aria-label"), self.props.get("aria-checked"))
        return Meaning(self.id, next(iter(self._event_listeners)), face, self._on_click)

    def repeating(self) -> Self:
        """Let quick successive taps each count, instead of being taken for a double tap."""
        self._repeats = True
        return self

    def default(self) -> Self:
        """Let Enter in a nearby field press it. Not for what cannot be taken back."""
        self.props["data-default"] = ""
        return self

    def enable(self, enabled: bool) -> None:
        if enabled != self._enabled:
            self._enabled = enabled
            self.props["disabled"] = not enabled

    def set_pressed(self, pressed: bool) -> None:
        """Mark it as the chosen one among several, or as not chosen."""
        if self.props.get("aria-pressed") != (value := str(pressed).lower()):
            self.props["aria-pressed"] = value

    def _click(self, click: GenericEventArguments) -> None:
        if not self._enabled:
            return
        again = isinstance(click.args, dict) and click.args.get("again") is True
        before = SECOND_TAP.set(again and not self._repeats)
        try:
            # The click may redraw the button's own container, so it runs in the page's.
            with self.client:
                self._on_click()
        finally:
            SECOND_TAP.reset(before)


def button(
    label: str | Node,
    on_click: Callable[[], object],
    look: Look = "plain",
    *,
    classes: str = "",
    name: str = "",
    enabled: bool = True,
    pressed: bool | None = None,
) -> Button:
    """Make a button. `name` is its tooltip and accessible name, where the label is only a sign."""
    made = Button(label if isinstance(label, str) else "", on_click, look).classes(classes)
    if isinstance(label, Node):
        made.face = label
        with made:
            StaticHtml(label)
    made.enable(enabled)
    if name:
        made.props.update({"aria-label": name, "title": name})
    if pressed is not None:
        made.set_pressed(pressed)
    return made


def icon_button(
    icon: str, name: str, on_click: Callable[[], object], look: Look = "plain", classes: str = ""
) -> Button:
    """Make a button that shows the Material icon named `icon`."""
    return button(icon, on_click, look, classes=f"btn-icon {classes}", name=name)


class Stepper(Element):
    """A number between − and +. A tap only calls `on_change`; `show` changes the number."""

    def __init__(
        self,
        label: str,
        value: int,
        on_change: Callable[[int], object],
        *,
        least: int = 0,
        most: int = 999,
    ) -> None:
        def step_button(sign: str, step: int) -> Button:
            name = f"{label} {sign}"
            return button(sign, lambda: on_change(self.value + step), name=name).repeating()

        super().__init__("div")
        self.classes("stepper").props.update({"role": "group", "aria-label": label})
        with self:
            self._less = step_button("−", -1)
            self._number = text("", "stepper-value", "output")
            self._more = step_button("+", 1)
        self.show(value, least=least, most=most)

    def show(self, value: int, *, least: int = 0, most: int = 999) -> None:
        self.value = value
        self._number.set_text(str(value).replace("-", "−"))
        self._less.enable(value > least)
        self._more.enable(value < most)


class Switch(Button):
    def __init__(self, label: str, value: bool, on_change: Callable[[bool], object]) -> None:
        super().__init__(label, self._flip, "bare")
        self.classes("switch").props["role"] = "switch"
        self._on_change = on_change
        self.show(value)

    def show(self, value: bool) -> None:
        self.value = value
        self.props["aria-checked"] = str(value).lower()

    def _flip(self) -> None:
        self.show(not self.value)
        self._on_change(self.value)
