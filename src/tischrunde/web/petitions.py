"""What players have asked the game master to allow. It is kept in memory only."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from tischrunde.campaign import Campaign
from tischrunde.engine import Command
from tischrunde.wording import Refusal, Wordable


@dataclass(frozen=True, eq=False)
class Petition:
    name: Wordable
    command: Command[Any]
    moment: str
    refusal: Refusal
    answered: Callable[[bool], object]
    """Is told whether the command was played."""


class Petitions:
    """A seat has one at a time: a newer one takes the place of the older."""

    def __init__(self) -> None:
        self._by_seat: dict[str, Petition] = {}
        self._subscribers: list[Callable[[], None]] = []

    @property
    def first(self) -> Petition | None:
        return next(iter(self._by_seat.values()), None)

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        self._subscribers.append(changed)
        return lambda: self._subscribers.remove(changed)

    def put(self, seat: str, petition: Petition) -> None:
        self._by_seat[seat] = petition
        self._announce()

    def settle(self, petition: Petition, play: Callable[[], bool]) -> None:
        """Only the first answer counts, however many pages show the petition."""
        if petition in self._by_seat.values():
            self._by_seat = {s: p for s, p in self._by_seat.items() if p is not petition}
            self._announce()
            petition.answered(play())

    def _announce(self) -> None:
        for changed in tuple(self._subscribers):
            changed()


_BY_CAMPAIGN: WeakKeyDictionary[Campaign, Petitions] = WeakKeyDictionary()


def petitions_of(campaign: Campaign) -> Petitions:
    return _BY_CAMPAIGN.setdefault(campaign, Petitions())
