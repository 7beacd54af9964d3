"""“Something else …” at the table: describing a deed, waiting for the answer, and giving it."""

from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from tischrunde.engine import Command, FigureId, Offer
from tischrunde.engine.world import ProposedDeed
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.checks.deeds import ProposeDeed, TurnDownDeed, WithdrawDeed, quoted
from tischrunde.tabletop.petition_texts import way_text
from tischrunde.web.checks.dialog import check_kinds, odds_of
from tischrunde.web.checks.fields import STYLE, CheckFields
from tischrunde.web.form import Form
from tischrunde.web.kit import Dialog, Keyed, box, button, heading, stylesheet, text
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession


def may_describe_deed(session: PageSession, figure: FigureId) -> bool:
    """Whether the figure's action is due and could be a deed."""
    commands = screens_of(session).checks
    return commands is not None and not commands.propose_deed(figure, "…").refusal(session.view)


def describe_deed(session: PageSession, figure: FigureId, aimed: Offer | None = None) -> None:
    """Ask for the words. The deed goes with the move of the offer that is `aimed` on the map."""
    commands, view = screens_of(session).checks, session.view
    assert commands
    moment, way, facing = view.moment, aimed.path if aimed else (), aimed.facing if aimed else None

    def proposal() -> ProposeDeed[Any]:
        move = (way, facing) if moves() else ((), None)
        return commands.propose_deed(figure, words(), *move)

    def send() -> None:
        if form.dialog.is_open:
            command = proposal().as_action(fields.read()) if fields else proposal()
            session.send(command, moment, then=form.dialog.close)

    form = Form(session, _("What does {name} do?", name=view.figure(figure)))
    words = form.text(_("In your own words"), focus=True)
    moves = form.switch(way_text(view, view.figure(figure), way), True) if way else lambda: True
    early, fields = proposal().is_early(view), None
    form.warning(lambda: replace(proposal(), words="…").refusal(session.view))
    if session.seat.is_game_master and not early:
        fields = _check_fields(session, form, figure)
    elif early:
        form.note(_("The game master decides when the figure’s turn comes."))
    else:
        form.note(_("If the game master allows it, it is the action for this turn."))
    if not (way or early):
        form.note(_("To move first, tap a hex before you open this."))
    with form.dialog.footer:
        label = _("Do it") if fields else _("Ask the game master")
        button(session.say(label), partial(session.attempt, send), "primary").default()


def _check_fields(session: PageSession, form: Form, figure: FigureId) -> CheckFields:
    commands = screens_of(session).checks
    assert commands

    def odds() -> Localizable:
        on = fields.read()
        return odds_of(commands.call.rules, session.view, [figure], on) if on else ""

    kinds = (kind for kind in check_kinds(session) if not kind.only_opposed)
    fields = CheckFields(form, session.say, _("With a check?"), kinds, none=_("No check"))
    form.note(odds)
    return fields


def awaiting_answer(session: PageSession) -> dict[FigureId, ProposedDeed]:
    """The seat's deeds whose figure's turn has come. The game master has everybody's."""
    view = session.view
    due = session.ruleset.to_act(view) if view.deeds else ()
    return {figure: deed for figure, deed in view.deeds.items() if figure in due}


def answer_deed(session: PageSession, figure: FigureId) -> Dialog:
    """The game master's card for a deed. It closes by itself once that is no longer asked."""
    commands, deed, say = screens_of(session).checks, session.view.deeds[figure], session.say
    assert commands

    def follow() -> None:
        if awaiting_answer(session).get(figure) != deed:
            form.dialog.close()

    def tell_no() -> None:
        petitions = session.campaign.petitions
        session.attempt(lambda: petitions.tell(figure, quoted(deed.words), allowed=False))

    def allow() -> Command[Any]:
        return commands.allow_deed(figure, fields.read())

    form = Form(session, _("{name} wants to do something else", name=session.view.figure(figure)))
    with form.dialog:
        heading(say(quoted(deed.words)), 3, "deed-words")
        if deed.path:
            text(say(way_text(session.view, session.view.figure(figure), deed.path)), "muted")
        session.on_change(follow)
    fields = _check_fields(session, form, figure)
    form.submit(_("Turn down"), lambda: TurnDownDeed(figure), then=tell_no, look="plain")
    form.submit(_("Allow it"), allow)
    return form.dialog


class WaitingDeeds:
    """A row in the action bar for each deed that waits. The game master is asked at once."""

    def __init__(self, session: PageSession) -> None:
        self._session, self._client = session, ui.context.client
        self._card: Dialog | None = None
        self._asked: set[tuple[FigureId, ProposedDeed]] = set()
        stylesheet(STYLE)
        self._rows: Keyed[tuple[FigureId, str]] = Keyed(self._draw, "awaited")
        session.watch(self._show)

    def _show(self) -> None:
        session, view = self._session, self._session.view
        deeds = awaiting_answer(session) if session.seat.is_game_master else view.deeds
        self._rows.show(
            {
                key: (key, session.say(Joined((view.figure(key), quoted(deed.words)), ": ")))
                for key, deed in deeds.items()
            }
        )
        if session.seat.is_game_master:
            self._asked &= set(deeds.items())
            if new := next((item for item in deeds.items() if item not in self._asked), None):
                self._ask(new[0])

    def _ask(self, figure: FigureId) -> None:
        deed = awaiting_answer(self._session).get(figure)
        if deed and not (self._card and self._card.is_open):
            self._asked.add((figure, deed))
            with self._client:
                self._card = answer_deed(self._session, figure)
            self._card.on_closed(self._show)

    def _draw(self, row: tuple[FigureId, str]) -> ui.element:
        (figure, words), session = row, self._session
        with box("awaited-row") as made:
            text(words, "grow deed-words")
            if session.seat.is_game_master:
                button(session.say(_("Decide")), partial(self._ask, figure), "chip")
            else:
                withdraw = partial(session.send, WithdrawDeed(figure))
                button(session.say(_("Withdraw it")), withdraw, "chip")
        return made
