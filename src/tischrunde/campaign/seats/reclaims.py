"""A player on a new seat asks for the one that they lost, and the game master decides.

Agreeing gives the lost seat the asker's token and ends the asker's seat. So the asker's link and
cookie lead to all that the lost seat had, and its old link, perhaps on a lost phone, to nothing.
"""

import hashlib
import secrets
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.journal.journal import Journal
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.campaign.seats.drafts import Drafts, Topic, drafts_by_seat, pass_on_drafts
from tischrunde.campaign.seats.seat import Seat
from tischrunde.engine import PARTY, FigureId
from tischrunde.i18n import Name, Refusal

MAX_WAITING = 10
MAX_ASKS, ASKING_MINUTES = 5, 10

Standing: TypeAlias = Literal["waiting", "declined", "lapsed"]


@dataclass(frozen=True, kw_only=True)
class StoredReclaim:
    id: str
    figure: FigureId
    name: Name
    """The figure's name as the asker saw it."""
    number: int
    """Shown to the asker and the game master, who can thus tell two devices apart."""
    links: str
    """A digest of both seats' tokens. Once either is another, as after an import, it lapses."""
    declined: bool = False


RECLAIM = Topic("reclaim", StoredReclaim)


@dataclass(frozen=True)
class OwnReclaim:
    """All that the asker learns."""

    name: Name
    number: int
    standing: Standing


@dataclass(frozen=True, kw_only=True)
class Reclaim:
    """A waiting request, for the game master."""

    id: str
    number: int
    figure: FigureId
    asker: str
    lost: str
    """The seat that plays the figure."""


class Reclaims:
    """Requests for a lost seat: one for each seat that plays nobody."""

    def __init__(self, writer: CommitWriter, journal: Journal) -> None:
        self._writer, self._journal = writer, journal
        self._store, self._seats = writer.store, writer.seats
        self._asks = RateLimiter(MAX_ASKS, ASKING_MINUTES * 60)

    def taken_characters(self, seat: str) -> list[FigureId]:
        """Those of the party in the seat's view that other players have, without companions."""
        figures = self._writer.view(seat).figures.values()
        party = (f.id for f in figures if f.side == PARTY and not f.master)
        return [f for f in party if (holder := self._holder(f)) and holder.id != seat]

    def ask(self, seat: str, figure: FigureId) -> None:
        """Ask for the seat that plays the figure, in place of an earlier request."""
        asker = self._player(seat)
        if asker.figures:
            raise Refusal(
                "has-character",
                "You already play a character. Hand it back first, then ask for your own.",
            )
        holder = self._holder(figure)
        if holder is None or figure not in self.taken_characters(seat):
            raise Refusal("not-taken", "No player has that character. Choose another.")
        waiting = self._waiting()
        if any(reclaim.asker == seat and reclaim.figure == figure for reclaim in waiting):
            return
        if sum(reclaim.asker != seat for reclaim in waiting) >= MAX_WAITING:
            raise Refusal(
                "too-often",
                "{count} devices are already waiting for the game master. Try again later.",
                count=MAX_WAITING,
            )
        if not self._asks.spend(seat):
            raise Refusal(
                "too-often",
                "You have asked too often. Talk to your game master, or try again in "
                "{count} minutes.",
                count=ASKING_MINUTES,
            )
        in_use = {stored.number for _asker, stored in drafts_by_seat(self._store, RECLAIM)}
        unused = [number for number in range(10, 100 + len(in_use)) if number not in in_use]
        stored = StoredReclaim(
            id=secrets.token_hex(8),
            figure=figure,
            name=self._writer.view(seat).figures[figure].name,
            number=secrets.choice(unused),
            links=_digest(asker, holder),
        )
        Drafts(self._store, seat).put(RECLAIM, stored)
        self._writer.subscribers.notify()

    def cancel(self, seat: str) -> None:
        Drafts(self._store, self._player(seat).id).drop(RECLAIM)
        self._writer.subscribers.notify()

    def own(self, seat: str) -> OwnReclaim | None:
        stored = Drafts(self._store, self._seats[seat].id).get(RECLAIM)
        if stored is None:
            return None
        standing: Standing = "waiting" if self._if_waiting(seat, stored) else "lapsed"
        return OwnReclaim(stored.name, stored.number, "declined" if stored.declined else standing)

    def waiting(self, seat: str) -> list[Reclaim]:
        """The requests that wait for the game master, oldest first."""
        self._seats[seat].require_game_master()
        return self._waiting()

    def agree(self, seat: str, reclaim_id: str) -> None:
        """Put the asker in the lost seat. What they have written meanwhile comes along."""
        reclaim = self._find(seat, reclaim_id)
        asker, lost = self._seats[reclaim.asker], self._seats[reclaim.lost]
        found = replace(
            lost,
            token=asker.token,
            gone=(*lost.gone, *asker.gone),
            language=lost.language or asker.language,
        )
        with self._store.transaction():
            self._journal.pass_on(asker.id, lost.id)
            pass_on_drafts(self._store, asker.id, lost.id, but=RECLAIM)
            self._seats.erase(asker.id)
            self._seats.write(found)
        self._seats.reload()
        self._writer.subscribers.notify()

    def decline(self, seat: str, reclaim_id: str) -> None:
        drafts = Drafts(self._store, self._find(seat, reclaim_id).asker)
        if stored := drafts.get(RECLAIM):
            drafts.put(RECLAIM, replace(stored, declined=True))
        self._writer.subscribers.notify()

    def _find(self, seat: str, reclaim_id: str) -> Reclaim:
        for reclaim in self.waiting(seat):
            if reclaim.id == reclaim_id:
                return reclaim
        raise Refusal("stale", "That has already been answered, or is no longer asked.")

    def _waiting(self) -> list[Reclaim]:
        found = (self._if_waiting(*each) for each in drafts_by_seat(self._store, RECLAIM))
        return [reclaim for reclaim in found if reclaim]

    def _if_waiting(self, seat: str, stored: StoredReclaim) -> Reclaim | None:
        holder = self._holder(stored.figure)
        if stored.declined or holder is None or seat not in self._seats:
            return None
        asker = self._seats[seat]
        if asker.figures or stored.links != _digest(asker, holder):
            return None
        return Reclaim(
            id=stored.id, number=stored.number, figure=stored.figure, asker=seat, lost=holder.id
        )

    def _holder(self, figure: FigureId) -> Seat | None:
        return next((seat for seat in self._seats.playing(figure) if seat.is_player), None)

    def _player(self, seat: str) -> Seat:
        if not self._seats[seat].is_player:
            raise Refusal("forbidden", "Only a player can ask for a character back.")
        return self._seats[seat]


def _digest(asker: Seat, holder: Seat) -> str:
    return hashlib.sha256(f"{asker.token} {holder.token}".encode()).hexdigest()
