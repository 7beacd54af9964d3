"""The report's figures: for the whole campaign, or for both sides of a rule change."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal, TypeAlias, TypeVar, get_args

from tischrunde.campaign.chronicle.remarks import Remark
from tischrunde.i18n import Refusal
from tischrunde.playtest.evenings import Evenings, Noted
from tischrunde.playtest.fights import PlayedFight
from tischrunde.playtest.overrulings import Overruling
from tischrunde.playtest.tallies import Lengths, Tally
from tischrunde.playtest.uses import Table, Use
from tischrunde.rulebook.tables.rows import Row

T = TypeVar("T")
Players: TypeAlias = Literal["all", "people", "bots"]
TABLES: tuple[Table, ...] = get_args(Table)


@dataclass(frozen=True)
class Period:
    fights: Sequence[PlayedFight]
    """Those that began in it."""
    lengths: Lengths
    """Of those that also ended in it."""
    tallies: dict[tuple[Table, str], Tally]
    rulings: Counter[str]
    overrulings: Sequence[Noted[Overruling]]


@dataclass(frozen=True)
class Report:
    evenings: Evenings
    players: Players
    split: int | None
    """The number of the rule change, from 1, that lies between its two periods."""
    periods: tuple[Period, ...]

    def never_used(self, table: Table) -> list[Row]:
        """The rows that are not retired and that nobody used in any period."""
        rows = self.evenings.tables.by_table().get(table, {})
        used = {key for period in self.periods for key in period.tallies}
        return [row for key, row in rows.items() if not row.retired and (table, key) not in used]

    def remarks_by_article(self) -> dict[str | None, list[Remark]]:
        """The rule with the most remarks first, and those on no rule last."""
        articles, found = self.evenings.ruleset.book().articles, defaultdict(list)
        for remark in self.evenings.remarks:
            found[remark.article if remark.article in articles else None].append(remark)
        return dict(sorted(found.items(), key=lambda pair: (pair[0] is None, -len(pair[1]))))

    def period_of(self, remark: Remark) -> int:
        """The index of the period in which its line happened."""
        if self.split is None:
            return 0
        first_ids = {now: first for first, now in self.evenings.commits.items()}
        return int(remark.commit >= first_ids[self.evenings.rule_changes[self.split - 1].commit])

    def was_undone(self, remark: Remark) -> bool:
        return remark.commit not in self.evenings.commits


def make_report(evenings: Evenings, split: int | None = None, players: Players = "all") -> Report:
    if split is None:
        return Report(evenings, players, None, (_period(evenings, players, 0, inf),))
    changes = evenings.rule_changes
    if not changes:
        raise Refusal("no-rule-change", "This campaign has not changed its rules, so do not split.")
    if not 1 <= split <= len(changes):
        raise Refusal(
            "no-rule-change",
            "There is no rule change {number}. The report lists them, from 1 to {count}.",
            number=split,
            count=len(changes),
        )
    at = changes[split - 1].commit
    periods = _period(evenings, players, 0, at), _period(evenings, players, at, inf)
    return Report(evenings, players, split, periods)


def _period(evenings: Evenings, players: Players, start: int, stop: float) -> Period:
    def chosen(noted: Sequence[Noted[T]]) -> list[Noted[T]]:
        within = (each for each in noted if start <= each.commit < stop)
        return [each for each in within if players == "all" or each.by_bot == (players == "bots")]

    fights = [
        fight
        for fight in evenings.fights
        if start <= fight.first < stop
        if players == "all" or (fight.played_by == "bots") == (players == "bots")
    ]
    uses: dict[tuple[Table, str], list[Noted[Use]]] = defaultdict(list)
    for use in chosen(evenings.uses):
        uses[use.what.subject.table, use.what.subject.key].append(use)
    return Period(
        fights,
        Lengths.of(fight for fight in fights if fight.last < stop),
        {key: Tally.of(noted) for key, noted in uses.items()},
        Counter(each.what for each in chosen(evenings.rulings)),
        [each for each in evenings.overrulings if start <= each.commit < stop],
    )
