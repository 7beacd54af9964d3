"""What players ask the game master to allow, and the answers that they have not yet read."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.seats.drafts import Drafts, Topic, drafts_by_seat
from tischrunde.engine import Command, FigureId, Waivable
from tischrunde.i18n import Language, Localizable, Name, Refusal

MAX_ANSWERS = 10

Outcome: TypeAlias = Literal["allowed", "declined", "lapsed"]


@dataclass(frozen=True, kw_only=True)
class StoredPetition:
    id: str
    command: dict[str, Any]
    moment: str
    code: str
    """The code of the refusal that the player would like lifted."""
    wish: Name
    """The action as the player knows it, for the answer to name."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    wish: Name
    outcome: Outcome
    petition: str | None = None


PETITION = Topic("petition", StoredPetition)
ANSWERS = Topic("answers", tuple[Answer, ...])


@dataclass(frozen=True, kw_only=True)
class Petition:
    """An open petition, in the game master's names for things."""

    id: str
    seat: str
    name: Name
    wish: Localizable
    refusal: Refusal


class Petitions:
    """Players' requests to waive a rule: one for each seat, until the game has moved on."""

    def __init__(self, writer: CommitWriter, submit: Callable[..., int]) -> None:
        """`submit` is `Campaign.submit`, through which an allowed command is played."""
        self._writer, self._submit = writer, submit
        self._seats, self._codec = writer.seats, writer.history.codec

    def ask(self, seat: str, command: Command[Any], moment: str) -> str:
        """Make a petition in place of the seat's older one, and return its id."""
        self._seats[seat].require_may_send(command)
        refusal = self._waivable_refusal(seat, command, moment)
        if refusal is None:
            raise Refusal("stale", "The game has moved on since you chose that.")
        petition = StoredPetition(
            id=secrets.token_hex(8),
            command=self._codec.write(command),
            moment=moment,
            code=refusal.code,
            wish=self._in_both_languages(command.petition_text(self._writer.view(seat))),
        )
        self._drafts(seat).put(PETITION, petition)
        self._writer.subscribers.notify()
        return petition.id

    def waiting(self, seat: str) -> Iterator[Petition]:
        """The open petitions for the game master, oldest first."""
        self._seats[seat].require_game_master()
        for asker, stored in drafts_by_seat(self._writer.store, PETITION):
            if standing := self._if_still_open(asker, stored):
                command, refusal = standing
                # Players may know a creature under another name than the game master does.
                whole = command.refusal(self._writer.world)
                yield Petition(
                    id=stored.id,
                    seat=asker,
                    name=self._writer.world.figure(command.actor or "").name,
                    wish=command.petition_text(self._writer.world),
                    refusal=whole if whole and whole.code == refusal.code else refusal,
                )

    def settle(self, seat: str, petition: Petition, *, allowed: bool) -> None:
        """Allow or decline, once. Raises the command's refusal if `overrule` cannot lift it."""
        self._seats[seat].require_game_master()
        stored = self._drafts(petition.seat).get(PETITION)
        if stored is None or stored.id != petition.id:
            return
        outcome: Outcome = "lapsed" if allowed else "declined"
        try:
            if allowed:
                command = replace(self._codec.read_command(stored.command), overrule=True)
                self._submit(seat, command, command_id=stored.id, moment=stored.moment)
                outcome = "allowed"
        finally:
            self._close(petition.seat, stored, outcome)
            self._writer.subscribers.notify()

    def tell(self, figure: FigureId, wish: Localizable, *, allowed: bool) -> None:
        """Leave an answer to something that was asked another way, for whoever plays the figure."""
        answer = Answer(
            wish=self._in_both_languages(wish), outcome="allowed" if allowed else "declined"
        )
        for seat in self._seats.playing(figure):
            self._add_answer(seat.id, answer)
        self._writer.subscribers.notify()

    def has_answers(self, seat: str) -> bool:
        return bool(self._lapsed(seat) or self._drafts(seat).get(ANSWERS))

    def take_answers(self, seat: str) -> tuple[Answer, ...]:
        """Remove and return the seat's unread answers."""
        if lapsed := self._lapsed(seat):
            self._close(seat, lapsed, "lapsed")
        answers = self._drafts(seat).get(ANSWERS) or ()
        self._drafts(seat).drop(ANSWERS)
        return answers

    def _lapsed(self, seat: str) -> StoredPetition | None:
        stored = self._drafts(seat).get(PETITION)
        return stored if stored and not self._if_still_open(seat, stored) else None

    def _if_still_open(
        self, seat: str, stored: StoredPetition
    ) -> tuple[Command[Any], Refusal] | None:
        """The command and its refusal, as long as that is the one that was asked about."""
        try:
            command = self._codec.read_command(stored.command)
            refusal = self._waivable_refusal(seat, command, stored.moment)
        except Refusal:
            return None
        return (command, refusal) if refusal and refusal.code == stored.code else None

    def _waivable_refusal(self, seat: str, command: Command[Any], moment: str) -> Waivable | None:
        """What the seat would be told on sending the command, if the game master can lift it."""
        if command.actor not in self._seats[seat].figures:
            return None
        world, view = self._writer.world, self._writer.view(seat)
        if moment != command.setting(world).moment and moment != view.moment:
            return None
        refusal = command.refusal(view) or command.refusal(world)
        return refusal if isinstance(refusal, Waivable) else None

    def _close(self, seat: str, stored: StoredPetition, outcome: Outcome) -> None:
        self._add_answer(seat, Answer(wish=stored.wish, outcome=outcome, petition=stored.id))
        self._drafts(seat).drop(PETITION)

    def _add_answer(self, seat: str, answer: Answer) -> None:
        drafts = self._drafts(seat)
        drafts.put(ANSWERS, (*(drafts.get(ANSWERS) or ()), answer)[-MAX_ANSWERS:])

    def _drafts(self, seat: str) -> Drafts:
        return Drafts(self._writer.store, seat)

    def _in_both_languages(self, words: Localizable) -> Name:
        dialect = self._writer.ruleset.id
        return Name(Language("de", dialect)(words), Language("en", dialect)(words))
