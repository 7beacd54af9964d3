"""Seats and their permissions. They stand outside the history, so no undo removes one."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from tischrunde.campaign.bots.assignments import BotAssignments
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Command, Figure, FigureId, Request, Viewer
from tischrunde.i18n import Refusal
from tischrunde.i18n.language import Code


class Role(StrEnum):
    GAME_MASTER = "game master"
    PLAYER = "player"
    SCREEN = "screen"


def new_token() -> str:
    return secrets.token_urlsafe(16)


def same_token(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


@dataclass(frozen=True, kw_only=True)
class Seat:
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    token: str = field(default_factory=new_token, repr=False)
    role: Role = Role.PLAYER
    figures: tuple[FigureId, ...] = ()
    gone: tuple[FigureId, ...] = ()
    """Its figures that are not in the game. They are its own again if an undo or a restore
    brings them back, and what it could read about them stays readable."""
    selected: FigureId | None = None
    """The figure that its pages open with."""
    language: Code | None = None
    """The language of its pages. `None` follows the browser."""
    real_dice: bool = False
    real_initiative: bool = False
    """Whether real dice also cover its side's initiative, which is one more tap."""
    crew: BotAssignments = field(default_factory=BotAssignments, hash=False)
    """The bots, which only the game master's seat has."""
    reserved: tuple[FigureId, ...] = ()
    """Figures that the game master has taken to play. No player is offered them."""

    @property
    def is_game_master(self) -> bool:
        return self.role is Role.GAME_MASTER

    @property
    def is_player(self) -> bool:
        return self.role is Role.PLAYER

    @property
    def is_screen(self) -> bool:
        return self.role is Role.SCREEN

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.is_game_master, frozenset((*self.figures, *self.gone)))

    @property
    def referenced_ids(self) -> set[str]:
        """The ids of all figures and sides that it or its bots have."""
        return {*self.figures, *self.gone, *self.reserved, *self.crew.referenced_ids}

    def without(self, ids: Collection[str]) -> Seat:
        return replace(
            self,
            figures=tuple(figure for figure in self.figures if figure not in ids),
            gone=tuple(figure for figure in self.gone if figure not in ids),
            reserved=tuple(figure for figure in self.reserved if figure not in ids),
            crew=self.crew.forgetting(ids),
        )

    def require_game_master(self) -> None:
        if not self.is_game_master:
            raise Refusal("forbidden", "Only the game master can do that.")

    def require_person(self) -> None:
        """Refuse the shared screen, which only watches."""
        if self.is_screen:
            raise Refusal("forbidden", "The shared screen only watches. Use your own device.")

    def require_may_send(self, command: Command[Any]) -> None:
        self.require_person()
        if command.sender == "rules":
            raise Refusal("forbidden", "The table does that by itself when it is due.")
        if command.sender == "game master" or command.overrule:
            self.require_game_master()
        if command.sender == "player" and command.actor not in self.figures:
            if command.actor is not None and not self.is_game_master:
                raise Refusal("forbidden", "You do not play that figure.")
            self.require_game_master()

    def may_answer(self, request: Request[Any]) -> bool:
        return self.is_game_master or any(figure in self.figures for figure in request.by)


_SEAT = TypeAdapter(Seat)


class Seats:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._masters: dict[FigureId, FigureId] = {}
        self._in_game: set[FigureId] | None = None
        self.reload()

    def reload(self) -> None:
        rows = self._store.execute("SELECT body FROM seats ORDER BY rowid").fetchall()
        stored = (_SEAT.validate_json(body) for (body,) in rows)
        self._seats = {
            seat.id: self._with_companions(self._with_gone_figures(seat)) for seat in stored
        }

    def match_figures(self, figures: Collection[Figure]) -> None:
        """Match the seats to the world's figures. Companions join their masters, unstored."""
        self._masters = {figure.id: figure.master for figure in figures if figure.master}
        self._in_game = {figure.id for figure in figures}
        self.reload()

    def _with_gone_figures(self, seat: Seat) -> Seat:
        if self._in_game is None:
            return seat
        own = dict.fromkeys((*seat.figures, *seat.gone))
        return replace(
            seat,
            figures=tuple(figure for figure in own if figure in self._in_game),
            gone=tuple(figure for figure in own if figure not in self._in_game),
        )

    def _without_companions(self, seat: Seat) -> Seat:
        return replace(seat, figures=tuple(f for f in seat.figures if f not in self._masters))

    def _with_companions(self, seat: Seat) -> Seat:
        own = self._without_companions(seat).figures
        companions = (figure for figure, master in self._masters.items() if master in own)
        return replace(seat, figures=(*own, *companions))

    def __iter__(self) -> Iterator[Seat]:
        return iter(tuple(self._seats.values()))

    def __contains__(self, seat_id: object) -> bool:
        return seat_id in self._seats

    def __getitem__(self, seat_id: str) -> Seat:
        try:
            return self._seats[seat_id]
        except KeyError:
            raise Refusal("no-seat", "This link is not valid. Ask for a new one.") from None

    @property
    def game_master(self) -> Seat:
        return next(seat for seat in self._seats.values() if seat.role is Role.GAME_MASTER)

    @property
    def screen(self) -> Seat | None:
        return next((seat for seat in self if seat.is_screen), None)

    def with_token(self, token: str) -> Seat | None:
        return next((seat for seat in self if same_token(token, seat.token)), None)

    def playing(self, *figures: FigureId) -> list[Seat]:
        return [seat for seat in self if any(figure in seat.figures for figure in figures)]

    def delete(self, seat_id: str) -> None:
        with self._store.transaction():
            self.erase(seat_id)
        self.reload()

    def erase(self, seat_id: str) -> None:
        """Like `delete`, inside the caller's transaction. Call `reload` once that has ended."""
        self._store.execute("DELETE FROM seats WHERE id = ?", seat_id)
        self._store.execute("DELETE FROM drafts WHERE seat = ?", seat_id)

    def save(self, *seats: Seat) -> None:
        with self._store.transaction():
            for seat in seats:
                self.write(seat)
        self.reload()

    def write(self, seat: Seat) -> None:
        """Like `save`, inside the caller's transaction. Call `reload` once that has ended."""
        body = _SEAT.dump_json(self._without_companions(seat), by_alias=True).decode()
        statement = "INSERT INTO seats VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body"
        self._store.execute(statement, seat.id, body)
