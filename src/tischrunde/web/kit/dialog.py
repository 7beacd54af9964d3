"""Dialogs and toasts."""

from collections.abc import Callable
from typing import Self

from nicegui import ui

from tischrunde.i18n import Language, Localizable, _
from tischrunde.web.kit.widgets import SECOND_TAP, box, button, heading, icon_button, text


class Dialog:
    """A dialog that opens at once and is deleted when closed. On a phone it is a bottom sheet.

    `with Dialog(title, say) as dialog:` fills the part that scrolls; `with dialog.footer:` the part
    that stays. No redrawing of whatever opened it takes it away, and once something has been typed
    into it, neither does Esc or a tap beside it.
    """

    def __init__(self, title: str, language: Language, *, wide: bool = False) -> None:
        self._say = language
        self._unsaved: list[Callable[[], bool]] = []
        self._closed: list[Callable[[], object]] = []
        with ui.context.client:
            self._anchor = box("hidden")
        with self._anchor:
            self._dialog = ui.dialog(value=True).classes("dialog-frame").on("hide", self._delete)
        self._dialog.props.update({"aria-label": title, "transition-duration": 120})
        with self._dialog, box("dialog dialog-wide" if wide else "dialog") as sheet:
            sheet.on("input.once", self.make_persistent, [])
            with box("dialog-head"):
                heading(title)
                icon_button("close", language(_("Close")), self._close_unless_unsaved, "bare")
            self.body = box("dialog-body")
            self.footer = box("dialog-foot")

    def __enter__(self) -> Self:
        self.body.__enter__()
        return self

    def __exit__(self, *_error: object) -> None:
        self.body.__exit__()

    @property
    def is_open(self) -> bool:
        return not self._dialog.is_deleted and bool(self._dialog.value)

    def make_persistent(self) -> None:
        """Ignore Esc and taps beside it from now on, so that only its buttons close it."""
        if not self._dialog.props.get("persistent"):
            self._dialog.props["persistent"] = True

    def ask_before_closing(self, unsaved: Callable[[], bool]) -> None:
        """Have the close button ask first whenever `unsaved` says that a text would be lost."""
        self._unsaved.append(unsaved)

    def _close_unless_unsaved(self) -> None:
        if any(unsaved() for unsaved in self._unsaved):
            confirm(self._say, _("What you have typed will be lost."), _("Discard it"), self.close)
        else:
            self.close()

    def on_closed(self, callback: Callable[[], object]) -> None:
        """Call back once it has left the screen, whatever closed it."""
        self._closed.append(callback)

    def close(self) -> None:
        if self.is_open:
            self._dialog.value = False

    def close_and(self, action: Callable[..., object], *arguments: object) -> None:
        self.close()
        action(*arguments)

    def answer(self, action: Callable[[], object]) -> None:
        """Close and act, once only, and not on a double tap that began before the dialog opened."""
        if self.is_open and not SECOND_TAP.get():
            self.close_and(action)

    def _delete(self) -> None:
        self._dialog.delete()
        self._anchor.delete()
        with self._anchor.client:
            for callback in self._closed:
                callback()


def confirm(
    say: Language,
    loss: Localizable,
    label: Localizable,
    act: Callable[[], object],
    *,
    rather: Localizable | None = None,
) -> None:
    """Ask before something that cannot be taken back. `label` is for the button that does it."""
    if SECOND_TAP.get():
        return
    with Dialog(say(_("Are you sure?")), say) as dialog:
        text(say(loss))
    with dialog.footer:
        button(say(rather or _("Keep it")), dialog.close)
        button(say(label), lambda: dialog.answer(act), "primary")


def toast(
    message: str, *, bad: bool = False, link: str = "", label: str = "", group: str | bool = True
) -> None:
    """Show a message. With a `link`, as a `Node` has one, it gets a button with this `label`.

    It takes the place of an earlier toast of its `group`, by default of an equal one.
    """
    classes = "toast toast-bad" if bad else "toast"
    actions = (
        [{"label": label, "noCaps": True, "color": "primary", "data-link": link}] if link else []
    )
    timeout = 3000 + 40 * len(message)
    ui.notify(
        message, position="top", classes=classes, timeout=timeout, actions=actions, group=group
    )
