"""The dialog that lists the seats with their figures, and hands over those of absent players."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nicegui import ui
from nicegui.element import Element

from tischrunde.campaign import Seat
from tischrunde.campaign.seats.reclaims import Reclaim
from tischrunde.campaign.storage.dates import first_visit_since_import
from tischrunde.engine import PARTY, Figure, FigureId
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.tabletop.figures.absence import ComeBack, takes_part
from tischrunde.web.kit import (
    Dialog,
    Keyed,
    box,
    button,
    confirm,
    heading,
    icon_button,
    stylesheet,
    text,
)
from tischrunde.web.lobby.invitation import invitation_dialog, seat_dialog
from tischrunde.web.presence import POLL_SECONDS, present_seats
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("roster.css")


@dataclass(frozen=True)
class FigureRow:
    id: FigureId
    name: str
    takes_part: bool
    approved: bool
    free: bool
    reserved: bool


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    title: str
    present: bool
    figures: tuple[FigureRow, ...]
    takers: tuple[tuple[str, str], ...]
    """The seats that could take a figure over, each with its button's label."""
    has_scene: bool
    reclaim: tuple[str, str] | None
    """The id and the wording of its request for a lost seat."""


def seat_players_after_import(session: PageSession) -> None:
    """Open the list of seats when the game master first enters an imported campaign."""
    campaign = session.campaign
    with suppress(Refusal):  # On a full disk it comes next time.
        if first_visit_since_import(campaign.store) and any(s.figures for s in campaign.seats):
            advice = _(
                "This campaign was imported, so its players need new links. Show each one the "
                "link of their seat, with the QR button: it has their characters and notes."
            )
            SeatsDialog(session, advice)


class SeatsDialog:
    def __init__(self, session: PageSession, advice: Localizable | None = None) -> None:
        if not session.attempt(session.seat.require_game_master):
            return
        self._session, self._campaign, say = session, session.campaign, session.say
        stylesheet(STYLE)
        with Dialog(say(in_context("seats", "Who is here")), say, wide=True) as self._dialog:
            if advice:
                text(say(advice))
            self._empty = text(say(_("Nobody has joined yet. Show them the invitation.")), "muted")
            self._rows: Keyed[SeatRow] = Keyed(self._draw, "stack")
            session.on_change(self._show)
            ui.timer(POLL_SECONDS, self._show)
        with self._dialog.footer:
            button(
                say(_("Invite")),
                partial(self._dialog.close_and, invitation_dialog, session),
                "primary",
            )
        self._show()

    def _show(self) -> None:
        view, say = self._session.view, self._session.say
        present = present_seats(self._campaign)
        seats = sorted(self._campaign.seats, key=lambda s: (s.is_screen, s.is_game_master))
        self._empty.set_visibility(not any(seat.is_player for seat in seats))
        takers = [
            (seat.id, say(_("Give to {name}", name=self._title(seat))))
            for seat in seats
            if seat.is_player and seat.id in present
        ]
        takers.append((self._session.seat.id, say(_("Play it myself"))))
        free = self._campaign.seating.free_characters(self._session.seat.id)
        reserved = self._campaign.seats.game_master.reserved

        reclaims = {
            asked.asker: (asked.id, say(self._reclaim_text(asked)))
            for asked in self._campaign.reclaims.waiting(self._session.seat.id)
        }

        def figure_row(figure: Figure) -> FigureRow:
            key, name = figure.id, say(figure.name)
            part = takes_part(view.around(key), figure)
            is_reserved = key in reserved and not figure.creature
            return FigureRow(key, name, part, figure.approved, key in free, is_reserved)

        rows = {
            seat.id: SeatRow(
                seat,
                self._title(seat),
                seat.id in present,
                tuple(map(figure_row, self._figures(seat))),
                tuple(taker for taker in takers if taker[0] != seat.id),
                view.scene is not None,
                reclaims.get(seat.id),
            )
            for seat in seats
        }
        self._rows.show(rows)

    def _reclaim_text(self, reclaim: Reclaim) -> Localizable:
        name = self._campaign.view(self._session.seat.id).figures[reclaim.figure].name
        return _("Asks for {name} back, with the number {number}", name=name, number=reclaim.number)

    def _figures(self, seat: Seat) -> list[Figure]:
        """A seat's figures without their companions. For the game master, only the party's."""
        figures = self._session.view.figures
        if seat.is_game_master:
            own = self._campaign.viewer(seat.id).figures
            held = [f for f in figures.values() if f.id in own and f.side == PARTY]
        else:
            held = [figures[key] for key in seat.figures if key in figures]
        return [figure for figure in held if not figure.master]

    def _title(self, seat: Seat) -> str:
        """A seat's name. There are no accounts, so a player goes by their first character."""
        say = self._session.say
        if not seat.is_player:
            return say(_("Television") if seat.is_screen else _("With you"))
        if figures := self._figures(seat):
            return say(figures[0].name)
        players = [other.id for other in self._campaign.seats if other.is_player]
        return say(_("Guest {number}", number=players.index(seat.id) + 1))

    def _draw(self, row: SeatRow) -> Element:
        session, say = self._session, self._session.say
        with box("card seat", "section", label=row.title) as card:
            with box("seat-head"):
                heading(row.title, 3)
                if not row.seat.is_game_master:
                    state = say(_("here now") if row.present else _("not connected"))
                    text(state, "seat-state seat-present" if row.present else "seat-state")
                    show = partial(seat_dialog, session, row.seat)
                    icon_button("qr_code_2", say(_("Show this seat’s link")), show, "bare")
                    button(say(_("Withdraw the link")), partial(self._withdraw, row), "chip")
            for figure in row.figures:
                self._draw_figure(row, figure)
            if row.reclaim:
                self._draw_reclaim(*row.reclaim)
            elif not row.figures and not row.seat.is_screen:
                nobody = _("No character yet") if row.seat.is_player else _("Only creatures")
                text(say(nobody), "muted")
        return card

    def _draw_reclaim(self, reclaim_id: str, wording: str) -> None:
        say, reclaims = self._session.say, self._campaign.reclaims
        with box("seat-figure"):
            text(wording, "seat-name tone-critical")
            button(say(_("Decline")), self._handler(reclaims.decline, reclaim_id), "chip")
            button(say(_("Give it back")), self._handler(reclaims.agree, reclaim_id), "chip")

    def _draw_figure(self, row: SeatRow, figure: FigureRow) -> None:
        session, say, seating = self._session, self._session.say, self._campaign.seating
        with box("seat-figure", label=figure.name) as line:
            text(figure.name, "seat-name")
            if figure.takes_part:
                button(say(_("Sit out")), self._handler(seating.sit_out, figure.id), "chip")
            elif row.has_scene and figure.approved:
                back = partial(session.send, ComeBack(figure.id))
                button(say(_("Back into the game")), back, "chip", classes="seat-back")
            for taker, label in row.takers:
                button(label, self._handler(seating.hand_over, figure.id, taker), "chip")
            if figure.free:
                keep = self._handler(seating.hand_over, figure.id, session.seat.id)
                button(say(_("Play it myself")), keep, "chip")
            elif figure.reserved:
                offer = self._handler(seating.offer, figure.id)
                button(say(_("Offer to the players")), offer, "chip")
        line.props["role"] = "group"

    def _withdraw(self, row: SeatRow) -> None:
        """End a seat, asking first unless it is the television's, which has nothing to lose."""
        withdraw = self._handler(self._campaign.seating.withdraw, row.seat.id)
        if row.seat.is_screen:
            withdraw()
            return
        loss = _(
            "The seat of {name} ends for good, with its notes and drafts. "
            "Its figures fall to you until another player takes them.",
            name=row.title,
        )
        confirm(self._session.say, loss, _("End the seat"), withdraw)

    def _handler(self, action: Callable[..., object], *arguments: str) -> Callable[[], bool]:
        return partial(self._session.attempt, action, self._session.seat.id, *arguments)
