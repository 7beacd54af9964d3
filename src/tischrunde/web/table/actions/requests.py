"""Requests in the action bar: a choice, a roll, the pad for real dice, and who is awaited."""

from dataclasses import dataclass
from functools import partial

from nicegui import ui

from tischrunde.campaign import Asked
from tischrunde.i18n import Joined, Percent, _
from tischrunde.web.book.links import linked
from tischrunde.web.kit import Keyed, Node, Panel, StaticHtml, box, button, node, text
from tischrunde.web.table.actions.pad import draw_pad, pad_question
from tischrunde.web.table.map_selection import MapSelection


@dataclass(frozen=True)
class RequestView:
    id: str
    title: str
    detail: Node
    chance: str
    options: tuple[tuple[str, str], ...]
    outcomes: range | None
    """What the dice can show. A choice has none."""
    good: frozenset[int] | None
    pad_question: str
    """Empty while the pad is closed."""
    own: bool


class Requests:
    def __init__(self, selection: MapSelection) -> None:
        self._selection, self._session = selection, selection.session
        self._say = selection.session.say
        self._pad_opened_for: str | None = None
        self._awaited = Keyed(self._draw_awaited, "awaited")
        self._current = Panel(self._draw, "question")

    def show(self) -> None:
        request = self._selection.request
        others = [] if request else self._selection.asked
        self._awaited.show({asked.id: self._localize(asked) for asked in others})
        self._current.show(self._localize(request) if request else None)

    def clear(self) -> None:
        self._awaited.show({})
        self._current.show(None)

    def _localize(self, asked: Asked) -> RequestView:
        say, prompt, dice = self._say, asked.prompt, asked.dice
        book, question = self._session.ruleset.book(), ""
        if dice is not None and (self._session.seat.real_dice or asked.id == self._pad_opened_for):
            question = say(pad_question(dice))
        return RequestView(
            id=asked.id,
            title=say(prompt.title),
            detail=node("caption-detail", *linked(prompt.detail or "", book, say), tag="div"),
            chance="" if prompt.chance is None else say(Percent(prompt.chance)),
            options=tuple((option.key, say(option.label)) for option in prompt.options),
            outcomes=None if dice is None else dice.outcomes,
            good=prompt.good,
            pad_question=question,
            own=asked.own,
        )

    def _draw_awaited(self, request: RequestView) -> ui.element:
        say = self._say
        with box("awaited-row") as row:
            text(request.title, "grow")
            take_over = partial(self._selection.take_over, request.id)
            button(say(_("Answer for them")), take_over, "chip")
            button(say(_("Cancel the action")), partial(self._cancel, request), "chip")
        return row

    def _draw(self, request: RequestView) -> None:
        say, answer = self._say, partial(self._answer, request)
        with box("caption") as caption:
            text(request.title, "caption-title")
            StaticHtml(request.detail)
        caption.props["role"] = "alert"
        if request.pad_question and request.outcomes:
            draw_pad(self._session, request.pad_question, request.outcomes, answer, request.good)
        with box("answers"):
            for index, (key, label) in enumerate(request.options):
                button(label, partial(answer, key), "plain" if index else "primary")
            if request.pad_question:
                button(say(_("Roll for me")), partial(answer, None), classes="grow")
            elif request.outcomes:
                label = say(Joined((_("Roll"), request.chance), " · "))
                button(label, partial(answer, None), "primary")
                button(say(_("Real dice")), partial(self._open_pad, request))
            if not request.own:
                button(say(_("Leave it to them")), partial(self._selection.take_over, None))
            if self._session.seat.is_game_master:
                button(say(_("Cancel the action")), partial(self._cancel, request))

    def _open_pad(self, request: RequestView) -> None:
        self._pad_opened_for = request.id
        self.show()

    def _answer(self, request: RequestView, answer: int | str | None) -> None:
        session = self._session
        session.attempt(session.campaign.answer, session.seat.id, request.id, answer)

    def _cancel(self, request: RequestView) -> None:
        session = self._session
        session.attempt(session.campaign.cancel_request, session.seat.id, request.id)
