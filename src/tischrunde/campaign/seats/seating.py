"""Joining a campaign, and who plays which figure."""

from dataclasses import replace
from typing import Any

from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.history.interruptions import cancel_all_of
from tischrunde.campaign.seats.seat import Role, Seat, new_token
from tischrunde.engine import PARTY, FigureId, Step
from tischrunde.i18n import Refusal
from tischrunde.i18n.language import Code
from tischrunde.tabletop.figures.absence import SitOut, with_companions

MAX_PLAYERS = 200


class Seating:
    """Adds and removes seats, and assigns figures to them."""

    def __init__(self, writer: CommitWriter) -> None:
        self._writer = writer
        self._store, self._seats = writer.store, writer.seats
        self.invitation = writer.store.settings()["invitation"]
        """The token with which anyone can `join`."""

    def join(self) -> Seat:
        if sum(seat.is_player for seat in self._seats) >= MAX_PLAYERS:
            raise Refusal(
                "table-full",
                "All {most} seats are taken. Ask your game master to withdraw an unused link.",
                most=MAX_PLAYERS,
            )
        return self._writer.save_seats(Seat())

    def screen(self, seat: str) -> Seat:
        """The shared screen's seat, which is made when the game master first asks for it."""
        self._seats[seat].require_game_master()
        return self._seats.screen or self._writer.save_seats(Seat(role=Role.SCREEN))

    def withdraw(self, seat: str, withdrawn: str) -> None:
        """End a seat and its link. Its figures fall to the game master."""
        self._seats[seat].require_game_master()
        if self._seats[withdrawn].is_game_master:
            raise Refusal("forbidden", "Your own seat cannot be withdrawn.")
        self._seats.delete(withdrawn)
        self._writer.subscribers.notify()

    def renew_invitation(self, seat: str) -> None:
        self._seats[seat].require_game_master()
        with self._store.transaction():
            self._store.put_setting("invitation", token := new_token())
        self.invitation = token
        self._writer.subscribers.notify()

    def sit_out(self, seat: str, figure: FigureId) -> int:
        """Take a figure off the map, and cancel what it has begun and what waits for it alone."""
        self._seats[seat].require_game_master()

        def begin(action: str) -> list[Step]:
            runner, command = self._writer.runner, SitOut(figure)
            command.check(self._writer.world)
            leaving = set(with_companions(self._writer.world, figure))
            return [*cancel_all_of(runner, leaving), runner.start(action, command)]

        return self._writer.commit(self._seats[seat], begin)

    def set_preferences(
        self,
        seat: str,
        *,
        language: Code | None = None,
        real_dice: bool | None = None,
        real_initiative: bool | None = None,
    ) -> Seat:
        before = self._seats[seat]
        before.require_person()
        given = {"language": language, "real_dice": real_dice, "real_initiative": real_initiative}
        changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        return self._writer.save_seats(replace(before, **changes))

    def save_selection(self, seat: str, figure: FigureId | None) -> None:
        """Remember the selected figure. The seat's other open pages keep their own."""
        self._seats[seat].require_person()
        self._seats.save(replace(self._seats[seat], selected=figure))

    def free_characters(self, seat: str) -> list[FigureId]:
        """The characters in the seat's view that neither a player nor the game master has taken."""
        figures = self._writer.view(seat).figures.values()
        party = [f.id for f in figures if f.side == PARTY and not f.creature]
        reserved = self._seats.game_master.reserved
        return [f for f in party if not self._seats.playing(f) and f not in reserved]

    def claim(self, seat: str, figure: FigureId) -> None:
        claimant = self._seats[seat]
        claimant.require_person()
        if claimant.is_game_master or figure not in self.free_characters(seat):
            raise Refusal("taken", "That character is not free. Choose another.")
        self._move(figure, claimant)

    def hand_over(self, seat: str, figure: FigureId, to_seat: str) -> None:
        """The game master gives any figure to a player, or with their own seat takes it."""
        self._seats[seat].require_game_master()
        self._seats[to_seat].require_person()
        self._writer.world.figure(figure)
        if not self._seats[to_seat].is_game_master and figure in self._seats[to_seat].figures:
            return
        self._move(figure, self._seats[to_seat])

    def release(self, seat: str, figure: FigureId) -> None:
        """A player frees a figure. The game master takes it from its player, to play it."""
        if figure in self._seats[seat].figures:
            self._move(figure, None)
        else:
            self.hand_over(seat, figure, seat)

    def offer(self, seat: str, figure: FigureId) -> None:
        """The game master lets any player take a character."""
        self._seats[seat].require_game_master()
        self._move(figure, None)

    def _move(self, figure: FigureId, taker: Seat | None) -> None:
        """Move a figure to a seat, or free it. A player who takes it replaces its bot."""
        changed = [
            replace(holder, figures=tuple(f for f in holder.figures if f != figure))
            for holder in self._seats.playing(figure)
        ]
        master = self._seats.game_master
        reserved, crew = tuple(f for f in master.reserved if f != figure), master.crew
        if taker and taker.is_player:
            changed.append(replace(taker, figures=(*taker.figures, figure)))
            crew = replace(crew, figures=crew.without(figure))
        elif taker:
            reserved = (*reserved, figure)
        self._writer.save_seats(replace(master, reserved=reserved, crew=crew), *changed)
