"""The fights of a history: how many turns and minutes each took, and who played it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from tischrunde.engine import World
from tischrunde.i18n import Name
from tischrunde.playtest.happenings import Happening, PlayedCommit
from tischrunde.tabletop.combat.fight import FightEnded

LONGEST_PAUSE = timedelta(minutes=30)
"""A longer gap between two moves is a break, and no part of the fight's time."""


@dataclass
class PlayedFight:
    first: int
    """The commit in which it began."""
    last: int
    began: datetime | None
    scene: Name | None
    turns: int = 1
    seconds: float | None = 0.0
    """`None` if a commit has no time."""
    over: bool = False
    winner: Name | None = None
    moves_by_people: int = 0
    moves_by_bots: int = 0

    @property
    def played_by(self) -> Literal["people", "bots", "both"]:
        if not self.moves_by_bots:
            return "people"
        return "both" if self.moves_by_people else "bots"


class FightWatch:
    """Gathers the fights from the commits, oldest first."""

    def __init__(self) -> None:
        self.fights: list[PlayedFight] = []
        self._clock: datetime | None = None

    def follow(self, played: PlayedCommit) -> None:
        if self.fights and not self.fights[-1].over:
            self._go_on(self.fights[-1], played)
        self._clock = played.made
        for step in played.steps:
            for happening in step.happenings:
                self._note(happening, played)

    def _go_on(self, fight: PlayedFight, played: PlayedCommit) -> None:
        fight.last = played.commit.id
        if played.by_bot:
            fight.moves_by_bots += len(played.moved)
        else:
            fight.moves_by_people += len(played.moved)
        if fight.seconds is None or played.made is None or self._clock is None:
            fight.seconds = None
        elif timedelta(0) < (gap := played.made - self._clock) <= LONGEST_PAUSE:
            fight.seconds += gap.total_seconds()

    def _note(self, happening: Happening[World], played: PlayedCommit) -> None:
        before, after, event = happening.before, happening.after, happening.event
        if after.fight and not before.fight:
            commit, scene = played.commit.id, after.scene.name if after.scene else None
            self.fights.append(PlayedFight(commit, commit, played.made, scene))
        if after.fight:
            self.fights[-1].turns = after.fight.turn
        elif before.fight:
            self.fights[-1].over = True
            if isinstance(event, FightEnded) and event.winner is not None:
                self.fights[-1].winner = after.sides[event.winner]
