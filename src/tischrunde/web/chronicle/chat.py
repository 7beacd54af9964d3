"""The chat field under the log, for messages, whispers and dice rolls."""

import json
from collections.abc import Callable
from functools import partial

from nicegui import ui
from nicegui.events import GenericEventArguments

from tischrunde.campaign.journal.posts import Person
from tischrunde.campaign.seats.drafts import Topic
from tischrunde.engine import Figure, FigureId
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.free_rolls import RollDice, SeenBy
from tischrunde.web.chronicle.chat_commands import ChatRoll, figure_for_roll, parse_line
from tischrunde.web.drafts import drafts_of
from tischrunde.web.kit import Dialog, box, button, icon_button, text
from tischrunde.web.session import PageSession

LISTENER = Topic("whispering to", Person)
"""Whom a seat whispers to. All its chat fields share it, on every page and device."""
VOICE = Topic("speaking as", FigureId)
"""The figure that the game master speaks as, while it is in the scene."""
FOCUS = """setTimeout(() => [...document.querySelectorAll(".chat-field input")]
    .find((field) => field.offsetParent)?.focus(), 50)"""
SEND = "(event) => chatLines.send(event)"
"""`chat.js` takes the line out of the field, and keeps it until it is answered."""


def focus_chat() -> None:
    _unawaited = ui.run_javascript(FOCUS)


def speak_as(session: PageSession, figure: FigureId | None) -> None:
    """Let the game master speak as a figure from now on, or with `None` as the game master."""
    drafts = drafts_of(session)
    if session.attempt(
        partial(drafts.put, VOICE, figure) if figure else partial(drafts.drop, VOICE)
    ):
        session.campaign.subscribers.notify()
        focus_chat()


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
            back = partial(speak_as, session, None)
            self._own_voice = icon_button("close", say(_("Speak as the game master")), back)
            self._audience = icon_button("groups", say(_("Who hears it")), self._choose_listener)
            self._field = ui.input().classes("grow").on("keydown.enter", js_handler=SEND)
            send = text("send", "btn btn-plain btn-icon chat-send", "button")
        name = say(_("Send"))
        send.props.update({"type": "button", "aria-label": name, "title": name})
        send.on("click", js_handler=SEND)
        self._root.on("line", self._receive, ["detail"])
        self._field.props.update({"aria-label": say(_("Message or dice")), "autocomplete": "off"})
        self._mode.props["role"] = "status"
        self._show_mode()
        _unawaited = self._root.client.run_javascript("chatLines.drawn()")
        session.on_change(self._show_mode)

    @property
    def _figure(self) -> FigureId | None:
        session = self._session
        if session.seat.is_game_master:
            return self._selected()
        own = [figure for figure in session.seat.figures if figure in session.view.figures]
        return next((f for f in (self._selected(), *own) if f in own), None)

    @property
    def _voice(self) -> Figure | None:
        session, view = self._session, self._session.view
        chosen = drafts_of(session).get(VOICE) if session.seat.is_game_master else None
        figure = view.figures.get(chosen or "")
        return figure if figure and figure.scene == view.shown else None

    def _show_mode(self) -> None:
        """Show who will hear. One who has left stays chosen, so no whisper turns public."""
        session = self._session
        stored = drafts_of(session).get(LISTENER)
        people = session.campaign.journal.addressees(session.seat.id) if stored else []
        present = next((p for p in people if stored and p.seat == stored.seat), None)
        to = self._to = present or stored
        mode: Localizable | None
        if to is None:
            hint, mode = _("Say something, or /r 3d6+2"), None
        else:
            hint = _("Whisper to {name}", name=to.label)
            mode = (
                _("Whispering to {name}", name=to.label)
                if present
                else _("{name} has left the table. Choose who hears you.", name=to.label)
            )
        if voice := self._voice:
            hint = hint if to else _("What does {name} say?", name=voice)
            mode = Joined((_("Speaking as {name}", name=voice), mode), " · ")
        self._own_voice.set_visibility(voice is not None)
        # What was typed for one listener is never put back into a field for another.
        _set_prop(self._root, "data-audience", f"{self._place} {to.seat if to else 'aloud'}")
        _set_prop(self._field, "placeholder", session.say(hint))
        self._mode.set_text(session.say(mode or ""))
        self._audience.set_text("lock" if to else "groups")
        self._audience.set_pressed(to is not None)

    def _whisper_to(self, to: Person | None) -> None:
        drafts = drafts_of(self._session)
        if to is None:
            drafts.drop(LISTENER)
        else:
            drafts.put(LISTENER, to)
        self._session.campaign.subscribers.notify()

    def _choose_listener(self) -> None:
        session, say = self._session, self._session.say

        def pick(to: Person | None) -> None:
            if session.attempt(self._whisper_to, to):
                dialog.close()

        def choose_figure(figure: FigureId) -> None:
            session.selection.pick(figure)
            dialog.close()

        with Dialog(say(_("Who hears it")), say) as dialog:
            for to in (None, *session.campaign.journal.addressees(session.seat.id)):
                label = _("Whisper to {name}", name=to.label) if to else _("Everyone")
                button(say(label), partial(pick, to), pressed=to == self._to)
            own = [f for f in session.view.figures.values() if f.id in session.seat.figures]
            for figure in own if len(own) > 1 else ():
                label, now = _("Speak as {name}", name=figure), figure.id == self._figure
                button(say(label), partial(choose_figure, figure.id), "chip", pressed=now)
            hint = _(
                "/s 3d6 rolls in secret: only you and the game master see it. "
                "While you whisper, every roll from this field is secret."
            )
            text(say(hint), "muted")

    def _receive(self, event: GenericEventArguments) -> None:
        match event.args:
            case {"detail": {"ticket": int(ticket), "line": str(line)}}:
                taken = False
                try:
                    taken = self._submit(line)
                except Refusal as refusal:
                    self._session.refuse(refusal)
                finally:
                    answer = f"chatLines.answered(...{json.dumps([ticket, taken])})"
                    _unawaited = event.client.run_javascript(answer)

    def _submit(self, line: str) -> bool:
        session, campaign, seat = self._session, self._session.campaign, self._session.seat
        to = self._to.seat if self._to else None
        people = campaign.journal.addressees(seat.id, every_figure=True)
        parsed = parse_line(line, people, to, session.say)
        if isinstance(parsed, ChatRoll):
            in_secret: SeenBy = "game master" if seat.is_game_master else "player"
            figure = self._figure
            if seat.is_game_master:
                figure = figure_for_roll(parsed.expression, figure)
            seen_by = in_secret if parsed.secret else "everyone"
            return session.send(RollDice(parsed.expression, figure, seen_by))
        voice = self._voice
        speaker = (voice.id if voice else None) if seat.is_game_master else self._figure
        if parsed.to is None:
            campaign.journal.say(seat.id, parsed.text, speaker)
        else:
            campaign.journal.whisper(seat.id, parsed.to, parsed.text, speaker)
        return True


def _set_prop(element: ui.element, name: str, value: str) -> None:
    """Set a prop only if it differs: updating a field would put back slightly old text."""
    if element.props.get(name) != value:
        element.props[name] = value
