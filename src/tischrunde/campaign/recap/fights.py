"""A fight or a brawl in one line: who against whom, how long, how it ended and who fell."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from tischrunde.campaign.recap.glimpses import Actor, Fate, Glimpse
from tischrunde.engine import PARTY, FigureId, SideId
from tischrunde.i18n import Joined, Language, Listed, Localizable, Text, _
from tischrunde.tabletop.inventory.amounts import count_text

NUMBER = re.compile(r" \d+$")
FATES: dict[Fate, tuple[Text, Text]] = {
    "dead": (_("{names} dies."), _("{names} die.")),
    "down": (_("{names} goes down."), _("{names} go down.")),
    "surrendered": (_("{names} gives up."), _("{names} give up.")),
    "fled": (_("{names} takes flight."), _("{names} take flight.")),
}
"""What became of one, and of several."""


@dataclass(frozen=True)
class Crowd:
    """Some names, in which "Orc 1" to "Orc 3" become "3 × Orc"."""

    actors: Sequence[Actor]

    def localize(self, language: Language) -> str:
        names = [language(actor.name) for actor in self.actors]
        stems = [NUMBER.sub("", name) for name in names]
        alike = Counter(stems)
        counted = {
            stem: count_text(stem, alike[stem]) if alike[stem] > 1 else name
            for name, stem in zip(names, stems, strict=True)
        }
        return language(Listed(tuple(counted.values())))


def _sentence(
    forms: tuple[Text, Text], actors: Sequence[Actor], **params: Localizable
) -> Localizable:
    """The singular or plural form, with the actors as its `names`."""
    return Text(forms[len(actors) > 1].template, {"names": Crowd(actors), **params})


def fates(actors: Iterable[Actor]) -> Iterator[Localizable]:
    by_fate: dict[Fate, list[Actor]] = {fate: [] for fate in ("", *FATES)}
    for actor in actors:
        by_fate[actor.fate].append(actor)
    return (_sentence(forms, by_fate[fate]) for fate, forms in FATES.items() if by_fate[fate])


class Clash:
    """Those who have come to blows, each under the camp it began in and as it was last seen."""

    def __init__(self) -> None:
        self.actors: dict[FigureId, Actor] = {}
        self._camps: dict[FigureId, SideId] = {}

    def see(self, seen: Glimpse) -> None:
        self.actors |= {key: seen.actors[key] for key in self.actors if key in seen.actors}

    def _join(self, key: FigureId, actor: Actor, camp: SideId) -> None:
        self.actors[key] = actor
        self._camps.setdefault(key, camp)

    def _parties(self) -> tuple[list[Actor], list[Actor]]:
        """The party, or else the first camp, and all the others."""
        camps = self._camps
        first = PARTY if PARTY in camps.values() else next(iter(camps.values()), None)
        return (
            [actor for key, actor in self.actors.items() if camps[key] == first],
            [actor for key, actor in self.actors.items() if camps[key] != first],
        )


class BrawlLine(Clash):
    def add_blow(self, seen: Glimpse, striker: FigureId, struck: FigureId) -> None:
        one, other = seen.actors[striker], seen.actors[struck]
        self._join(striker, one, one.camp)
        # Friends who hit each other are told as two camps.
        self._join(struck, other, struck if other.camp == self._camps[striker] else other.camp)

    def localize(self, language: Language) -> str:
        ours, theirs = self._parties()
        forms = (
            _("{names} comes to blows with {others}."),
            _("{names} come to blows with {others}."),
        )
        opening = _sentence(forms, ours, others=Crowd(theirs))
        return language(Joined((opening, *fates(self.actors.values())), " "))


class FightLine(Clash):
    def __init__(self, duration: Callable[[int], Localizable]) -> None:
        super().__init__()
        self._over = False
        self._winners: list[Actor] = []
        self._duration, self._turns = duration, 1

    def see(self, seen: Glimpse) -> None:
        super().see(seen)
        for key, actor in seen.actors.items():
            if actor.fights:
                self._join(key, actor, actor.camp)
        self._turns = seen.turn or 1

    def end(self, winner: SideId | None) -> None:
        """A camp of which the reader has seen nobody standing does not count as the winner."""
        self._over = True
        self._winners = [a for a in self.actors.values() if a.camp == winner and a.fights]

    def localize(self, language: Language) -> str:
        parts = self._opening(), self._outcome(), *fates(self.actors.values())
        return language(Joined(parts, " "))

    def _opening(self) -> Localizable:
        ours, theirs = self._parties()
        if not theirs:
            return _("A fight breaks out.")
        forms = _("{names} fights {others}."), _("{names} fight {others}.")
        return _sentence(forms, ours, others=Crowd(theirs))

    def _outcome(self) -> Localizable:
        after = self._duration(self._turns)
        if not self._over:
            return _("The fight is still undecided {after}.", after=after)
        if not self._winners:
            return _("The fight ends {after} without a winner.", after=after)
        if self._winners[0].camp == PARTY:
            return _("The party wins {after}.", after=after)
        if PARTY in self._camps.values():
            return _("The party is beaten {after}.", after=after)
        forms = _("{names} wins {after}."), _("{names} win {after}.")
        return _sentence(forms, self._winners, after=after)
