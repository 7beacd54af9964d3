"""The field under the log, which says, whispers and rolls."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from tischrunde.campaign.journal.posts import Person
from tischrunde.campaign.seats.drafts import Topic
from tischrunde.engine import FigureId
from tischrunde.i18n import Refusal, _
from tischrunde.tabletop.free_rolls import RollDice, SeenBy
from tischrunde.web.chronicle.chat_commands import Rolled, read_line, roller
from tischrunde.web.drafts import drafts_of, keep_typed_text
from tischrunde.web.kit import Dialog, box, button, icon_button, text
from tischrunde.web.session import PageSession

LISTENER = Topic("whispering to", Person)
"""One for all chat fields of a seat, on every page and device."""


class ChatField:
    def __init__(
        self,
        session: PageSession,
        selected: Callable[[], FigureId | None],
        place: str = "chronicle",
    ) -> None:
        self._session, self._selected, say = session, selected, session.say
        self._place = place
        self._to: Person | None = None
        with box("dice-field chat-field") as self._root:
            self._mode = text("", "chat-mode")
            self._who = icon_button("groups", say(_("Who hears it")), self._choose)
            self._field = ui.input().classes("grow").on("keydown.enter", self._send, [])
            icon_button("send", say(_("Send")), self._send, classes="chat-send")
        self._field.props.update({"aria-label": say(_("Message or dice")), "autocomplete": "off"})
        self._mode.props["role"] = "status"
        self._show_mode()
        keep_typed_text(self._root, self._root.props["data-keep"])
        session.on_change(self._show_mode)

    @property
    def _figure(self) -> FigureId | None:
        session = self._session
        if session.seat.is_game_master:
            return self._selected()
        own = [figure for figure in session.seat.figures if figure in session.view.figures]
        return next((f for f in (self._selected(), *own) if f in own), None)

    def _show_mode(self) -> None:
        """A listener who has left stays chosen, so that no line turns public by itself."""
        session = self._session
        stored = drafts_of(session).get(LISTENER)
        company = session.campaign.journal.addressees(session.seat.id) if stored else []
        present = next((p for p in company if stored and p.seat == stored.seat), None)
        to = self._to = present or stored
        if to is None:
            hint, mode = _("Say something, or /r 3d6+2"), None
        else:
            hint = _("Whisper to {name}", name=to.label)
            mode = (
                _("Whispering to {name}", name=to.label)
                if present
                else _("{name} has left the table. Choose who hears you.", name=to.label)
            )
        # What was typed for one listener is never put back into a field for another.
        _set_prop(self._root, "data-keep", f"{self._place} chat {to.seat if to else 'aloud'}")
        _set_prop(self._field, "placeholder", session.say(hint))
        self._mode.set_text(session.say(mode or ""))
        self._who.set_text("lock" if to else "groups")
        self._who.press(to is not None)

    def _whisper_to(self, to: Person | None) -> None:
        drafts = drafts_of(self._session)
        if to is None:
            drafts.drop(LISTENER)
        else:
            drafts.put(LISTENER, to)
        self._session.campaign.subscribers.notify()

    def _choose(self) -> None:
        session, say = self._session, self._session.say

        def pick(to: Person | None) -> None:
            if session.attempt(self._whisper_to, to):
                dialog.close()

        def speak_as(figure: FigureId) -> None:
            session.selection.pick(figure)
            dialog.close()

        with Dialog(say(_("Who hears it")), say) as dialog:
            for to in (None, *session.campaign.journal.addressees(session.seat.id)):
                label = _("Whisper to {name}", name=to.label) if to else _("Everyone")
                button(say(label), partial(pick, to), pressed=to == self._to)
            own = [f for f in session.view.figures.values() if f.id in session.seat.figures]
            for figure in own if len(own) > 1 else ():
                label, now = _("Speak as {name}", name=figure), figure.id == self._figure
                button(say(label), partial(speak_as, figure.id), "chip", pressed=now)
            hint = _(
                "/s 3d6 rolls in secret: only you and the game master see it. "
                "While you whisper, every roll from this field is secret."
            )
            text(say(hint), "muted")

    def _send(self) -> None:
        try:
            if self._do(self._field.value or ""):
                self._field.set_value("")
        except Refusal as refusal:
            self._session.refuse(refusal)

    def _do(self, line: str) -> bool:
        session, campaign, seat = self._session, self._session.campaign, self._session.seat
        to = self._to.seat if self._to else None
        wish = read_line(
            line, campaign.journal.addressees(seat.id, every_figure=True), to, session.say
        )
        if isinstance(wish, Rolled):
            few: SeenBy = "game master" if seat.is_game_master else "player"
            seen_by = few if wish.secret else "everyone"
            figure = roller(wish.expression, self._figure) if seat.is_game_master else self._figure
            return session.send(RollDice(wish.expression, figure, seen_by))
        speaker = None if seat.is_game_master else self._figure
        if wish.to is None:
            campaign.journal.say(seat.id, wish.text, speaker)
        else:
            campaign.journal.whisper(seat.id, wish.to, wish.text, speaker)
        return True


def _set_prop(element: ui.element, name: str, value: str) -> None:
    """Only if it differs, since an update of a field would put back text that is a moment old."""
    if element.props.get(name) != value:
        element.props[name] = value
