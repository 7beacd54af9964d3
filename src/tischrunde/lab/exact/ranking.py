"""Every starting melee build within a budget, ranked by stand-up duels against all of them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np

from tischrunde.engine import Figure, RuleSet
from tischrunde.i18n import Money, Refusal, _
from tischrunde.lab.basis import Ruling, rulings_behind
from tischrunde.lab.exact.builds import Build, Grid, price_of
from tischrunde.lab.exact.duel import duel, in_the_open
from tischrunde.lab.exact.duel_math import Array
from tischrunde.lab.exact.mechanisms import LeftOut, left_out
from tischrunde.lab.exact.tournament import Tournament, too_many_builds
from tischrunde.lab.protocol import lab_of
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.rows import Ware

MAX_BUILDS = 100_000


@dataclass(frozen=True)
class Ranked:
    build: Build
    wins: float
    """Its chance against a random build or, among `counters`, against the given figure."""
    alike: int
    """How many builds fight exactly like this one, itself included. It is the cheapest."""


@dataclass(frozen=True)
class PoorBuy:
    """Gear that every build can replace by something as good and cheaper, or better for no more."""

    ware: Ware
    instead: Ware | None
    """The most frequent better choice. `None` is going without."""

    @property
    def price(self) -> Decimal:
        return price_of([self.ware])


@dataclass(frozen=True, kw_only=True)
class Ranking:
    budget: Decimal
    builds: int
    fighters: int
    """How many of the builds differ in a duel."""
    complete: bool
    """Whether it ran to its end. If not, `ranked` holds only those who met the whole field."""
    ranked: Sequence[Ranked] = field(repr=False)
    """One for each fighter, the best first."""
    matchups: Grid
    """The best build with each weapon against the others."""
    grids: Sequence[Grid]
    """What the rule set adds: for Alpha, weapon size against armour by class and level."""
    counters: Sequence[Ranked] = field(repr=False)
    """With `against`: every fighter by its chance to beat that figure, the best first."""
    against_wins: float | None
    """With `against`: that figure's chance against the field."""
    poor_buys: Sequence[PoorBuy]
    rulings: Sequence[Ruling]
    left_out: Sequence[LeftOut] = ()


def rank_builds(
    ruleset: RuleSet[Any],
    tables: BaseTables,
    budget: Decimal | int | None = None,
    against: Figure | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Ranking:
    """Ranks every build within the budget, which defaults to the starting money.

    `progress` gets the steps done and their total. Once `cancelled`, a partial result is returned.
    """
    lab = lab_of(ruleset)
    money = lab.starting_money(tables) if budget is None else Decimal(budget)
    builds = list(islice(lab.legal_builds(tables, money), MAX_BUILDS + 1))
    if len(builds) > MAX_BUILDS:
        raise too_many_builds()
    if not builds:
        raise Refusal(
            "no-builds",
            "{budget} buys no melee weapon that a new character can use. Raise the budget.",
            budget=Money(money),
        )
    builds.sort(key=lambda build: build.price)
    if against:
        against = in_the_open(against)
        duel(ruleset, tables, against, builds[0].figure)  # Refuses before the long part.
    figures = [build.figure for build in builds]
    field = Tournament(lab, tables, figures, against)
    field.play(progress, cancelled)
    scores = field.wins @ field.shares

    def ranked(chances: Array) -> dict[int, Ranked]:
        # Rounded, so that noise in the last digits does not put a dearer build first.
        order = np.argsort(-chances.round(9), kind="stable").tolist()
        return {
            n: Ranked(builds[field.first_figures[n]], float(chances[n]), field.counts[n])
            for n in order
            if field.counts[n] and not np.isnan(chances[n])
        }

    standings, complete = ranked(scores), not np.isnan(scores).any()
    guest = field.guest
    by_build = scores[field.fighter_of]
    return Ranking(
        budget=money,
        builds=len(builds),
        fighters=sum(map(bool, field.counts)),
        complete=complete,
        ranked=tuple(standings.values()),
        matchups=_matchups(builds, by_build, field),
        grids=tuple(lab.grids(tables)),
        counters=() if guest is None else tuple(ranked(field.wins[:, guest]).values()),
        against_wins=None if guest is None or np.isnan(scores[guest]) else float(scores[guest]),
        poor_buys=tuple(_poor_buys(builds, by_build.tolist())) if complete else (),
        rulings=rulings_behind(tables, (*lab.BUILD_RULINGS, *lab.duel_rulings(*figures))),
        left_out=left_out(tables, *figures, *([against] if against else [])),
    )


def _matchups(builds: Sequence[Build], scores: Array, field: Tournament) -> Grid:
    best: dict[str, int] = {}
    for n in np.argsort(-scores.round(9), kind="stable").tolist():
        if not np.isnan(scores[n]):
            best.setdefault(builds[n].gear[0].key, n)
    fighters = [field.fighter_of[n] for n in best.values()]
    return Grid(
        _("The best build with each weapon: how often the row beats the column"),
        rows=[builds[n] for n in best.values()],
        columns=[builds[n].gear[0] for n in best.values()],
        values=[field.wins[row, fighters].clip(0, 1).tolist() for row in fighters],
    )


def _poor_buys(builds: Sequence[Build], scores: Sequence[float]) -> Iterator[PoorBuy]:
    """Compares builds that differ in one piece of gear and nothing else."""
    for slot in range(3):
        choices = defaultdict(list)
        for build, score in zip(builds, scores, strict=True):
            rest = tuple(ware and ware.key for n, ware in enumerate(build.gear) if n != slot)
            ware = build.gear[slot]
            choices[(*build.values.values(), rest)].append(
                (round(score, 9), -price_of([ware]), ware)
            )
        wares: dict[str, Ware] = {}
        worthwhile: set[str] = set()
        beaten_by: dict[str, Counter[str]] = defaultdict(Counter)
        for options in choices.values():
            for score, saving, ware in options:
                if ware is None:
                    continue
                wares[ware.key] = ware
                best = max((o for o in options if o[1] >= saving), key=lambda o: o[:2])
                if best[:2] == (score, saving):
                    worthwhile.add(ware.key)
                else:
                    beaten_by[ware.key][best[2].key if best[2] else ""] += 1
        for key, ware in wares.items():
            if key not in worthwhile:
                yield PoorBuy(ware, wares.get(beaten_by[key].most_common(1)[0][0]))
