"""Joining a campaign, and who plays which figure."""

from __future__ import annotations

from dataclasses import replace

from tischrunde.campaign.ledger import Ledger
from tischrunde.campaign.seats import Seat
from tischrunde.engine import (
    PARTY,
    FigureId,
)
from tischrunde.wording import Refusal
from tischrunde.wording.language import Code


class Seating(Ledger):
    def join(self) -> Seat:
        return self._save_seats(Seat())

    def prefer(
        self, seat: str, *, language: Code | None = None, real_dice: bool | None = None
    ) -> Seat:
        before = self.seats[seat]
        dice = before.real_dice if real_dice is None else real_dice
        return self._save_seats(
            replace(before, language=language or before.language, real_dice=dice)
        )

    def free_characters(self, seat: str) -> list[FigureId]:
        """The characters in the seat's view that no player has taken."""
        figures = self.view(seat).figures.values()
        party = [f.id for f in figures if f.side == PARTY and not f.creature]
        return [figure for figure in party if not self.seats.playing(figure)]

    def claim(self, seat: str, figure: FigureId) -> None:
        sitter = self.seats[seat]
        if sitter.is_game_master or figure not in self.free_characters(seat):
            raise Refusal("taken", "That character is not free. Choose another.")
        self._save_seats(replace(sitter, figures=(*sitter.figures, figure)))

    def hand_over(self, seat: str, figure: FigureId, to_seat: str) -> None:
        """The game master gives any figure to a player, or with their own seat takes it."""
        self.seats[seat].require_game_master()
        self.world.figure(figure)
        if not self.seats[to_seat].is_game_master and figure in self.seats[to_seat].figures:
            return
        self.release(seat, figure)
        if not (taker := self.seats[to_seat]).is_game_master:
            self._save_seats(replace(taker, figures=(*taker.figures, figure)))

    def release(self, seat: str, figure: FigureId) -> None:
        """Hand a figure back to the game master, who can also take it."""
        if figure not in self.seats[seat].figures:
            self.seats[seat].require_game_master()
        for holder in self.seats.playing(figure):
            self._save_seats(
                replace(holder, figures=tuple(f for f in holder.figures if f != figure))
            )

    def _save_seats(self, seat: Seat) -> Seat:
        with self.store.transaction():
            self.seats.write(seat)
        self.seats.reload()
        self.announce()
        return seat
