"""One pass over a campaign, which notes all that a report can be made from."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, Generic, TypeVar

from tischrunde.campaign.chronicle.entries import DAY_STARTS_AT
from tischrunde.campaign.chronicle.remarks import Remark, stored_remarks
from tischrunde.campaign.storage.copying import copied
from tischrunde.campaign.storage.store import UNREADABLE, Store, why_unreadable
from tischrunde.engine import Event, FigureId, RuleSet, World
from tischrunde.i18n import Localizable, Name
from tischrunde.playtest.fights import FightWatch, PlayedFight
from tischrunde.playtest.happenings import Happening, PlayedCommit, played_commits
from tischrunde.playtest.manoeuvres import manoeuvre_uses
from tischrunde.playtest.occasions import SHARED, Occasion
from tischrunde.playtest.overrulings import Overruling, overrulings
from tischrunde.playtest.protocol import HasPlaytest
from tischrunde.playtest.uses import Use
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.changes import describe_changes, summarize_changes
from tischrunde.tabletop.game_master.house_rules import RulesChanged

T = TypeVar("T")
MAX_CHANGES_NAMED = 3
Progress = Callable[[int, int], object]
"""Is told how many of how many commits are done. It may raise a `Refusal` to stop the work."""


@dataclass(frozen=True)
class Noted(Generic[T]):
    """Something that happened, with when and through whom."""

    what: T
    commit: int
    made: datetime | None
    by_bot: bool = False


@dataclass
class Evenings:
    """All that was played in a campaign and not undone, oldest first."""

    ruleset: RuleSet[Any]
    name: Name
    tables: BaseTables
    """The rules as they are now."""
    occasions: Mapping[str, Occasion]
    remarks: list[Remark]
    days: set[date] = field(default_factory=set)
    fights: list[PlayedFight] = field(default_factory=list)
    uses: list[Noted[Use]] = field(default_factory=list)
    rulings: list[Noted[str]] = field(default_factory=list)
    overrulings: list[Noted[Overruling]] = field(default_factory=list)
    rule_changes: list[Noted[Localizable]] = field(default_factory=list)
    carried: set[str] = field(default_factory=set)
    """The wares that somebody on the map had while a fight went on."""
    commits: dict[int, int] = field(default_factory=dict)
    """Each commit's present id, by the id under which it first happened."""


def evening_of(made: datetime) -> date:
    return (made.astimezone() - timedelta(hours=DAY_STARTS_AT)).date()


def read_campaign(path: Path, progress: Progress = lambda _done, _total: None) -> Evenings:
    """Reads a copy, so the file may be in play or of an older format, and stays as it is."""
    try:
        with (
            tempfile.TemporaryDirectory() as scratch,
            copied(path, Path(scratch) / "copy") as copy,
        ):
            return read_evenings(copy.store, progress)
    except UNREADABLE as error:
        raise why_unreadable(error) from error


def read_evenings(store: Store, progress: Progress = lambda _done, _total: None) -> Evenings:
    ruleset = ruleset_named(store.settings()["rules"])
    reading = _Reading(ruleset, store)
    for played in played_commits(store, ruleset, progress):
        reading.follow(played)
    return reading.finish()


class _Reading:
    def __init__(self, ruleset: RuleSet[Any], store: Store) -> None:
        self._own = ruleset.playtest() if isinstance(ruleset, HasPlaytest) else None
        known = {**SHARED, **(self._own.OCCASIONS if self._own else {})}
        occasions = {key: known[key] for key in ruleset.book().questions if key in known}
        self._watch = FightWatch()
        self._found = Evenings(
            ruleset,
            store.campaign_name(),
            ruleset.load_tables(),
            occasions,
            stored_remarks(store),
            fights=self._watch.fights,
        )
        self._bots: set[FigureId] = set()
        """The figures whose latest move a bot chose."""
        self._turn: list[Event[Any]] = []
        self._open: dict[str, Noted[list[Happening[Any]]]] = {}

    def follow(self, played: PlayedCommit) -> None:
        found, commit, made = self._found, played.commit, played.made
        found.tables = played.world.tables
        found.commits[commit.replays or commit.id] = commit.id
        if made and commit.steps and commit.seat is not None:
            found.days.add(evening_of(made))
        (self._bots.update if played.by_bot else self._bots.difference_update)(played.moved)
        self._watch.follow(played)
        found.overrulings += (Noted(o, commit.id, made) for o in overrulings(found.ruleset, played))
        for step in played.steps:
            for happening in step.happenings:
                self._note(happening, played)
            earlier = self._open.pop(step.step.action, None)
            action = Noted([*(earlier.what if earlier else ()), *step.happenings], commit.id, made)
            if step.step.open:
                self._open[step.step.action] = action
            else:
                self._count_uses(action)

    def finish(self) -> Evenings:
        for action in self._open.values():
            self._count_uses(action)
        return self._found

    def _note(self, happening: Happening[World], played: PlayedCommit) -> None:
        found, event, commit, made = self._found, happening.event, played.commit.id, played.made
        before, after = happening.before, happening.after
        for key, occasion in found.occasions.items():
            if occasion.arises(happening, self._turn):
                found.rulings.append(Noted(key, commit, made, self._by_bot(happening, played)))
        if isinstance(event, RulesChanged):
            named = describe_changes(event.changes[:MAX_CHANGES_NAMED], after.tables)
            summary = summarize_changes(named, len(event.changes))
            found.rule_changes.append(Noted(summary, commit, made))
        if after.fight and before.fight and after.fight.turn == before.fight.turn:
            self._turn.append(event)
        else:
            self._turn = []
            if after.fight:
                found.carried.update(key for figure in after.on_map for key in figure.items)

    def _by_bot(self, happening: Happening[World], played: PlayedCommit) -> bool:
        acting = vars(happening.event).get("figure") or (
            happening.command and happening.command.actor
        )
        return acting in self._bots if acting else played.by_bot

    def _count_uses(self, action: Noted[list[Happening[Any]]]) -> None:
        own = self._own.uses(action.what) if self._own else ()
        for use in (*own, *manoeuvre_uses(action.what)):
            self._found.uses.append(
                Noted(use, action.commit, action.made, use.figure in self._bots)
            )
