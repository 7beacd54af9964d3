"""The few exact odds that a change of the tables moves, quickly enough to show beside an edit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from tischrunde.engine import Figure, RuleSet, evolve
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.duel import duel
from tischrunde.lab.exact.mechanisms import left_out
from tischrunde.lab.exact.metrics import Metric, against, caption, first_of
from tischrunde.lab.exact.situation import Situation
from tischrunde.lab.protocol import lab_of
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.rows import Row
from tischrunde.tabletop.figures.armed import ArmedFigure
from tischrunde.tabletop.mechanisms.mechanics import Hits

MAX_CHANGES = 6
MAX_METRICS = 60
"""How many are measured at most, so that a whole file of changes takes no longer than a few."""
MAX_DUEL_HEALTH = 60
"""The most health with which a duel is worked out."""

F = TypeVar("F", bound=ArmedFigure)


@dataclass(frozen=True)
class OddsChange:
    what: Localizable
    before: Localizable
    after: Localizable


def impact(
    ruleset: RuleSet[Any], before: BaseTables, after: BaseTables, figures: Iterable[Figure] = ()
) -> list[OddsChange]:
    """The odds that differ, measured on `figures` as far as they suit, and else on typical ones."""
    lab = lab_of(ruleset)
    paths = (change.path.split(".") for change in changes_between(before, after))
    touched = dict.fromkeys((section, key) for section, key, *_field in paths)
    present = list(figures)
    metrics = (
        metric
        for place in islice(touched, MAX_METRICS)
        for metric in lab.metrics(ruleset, before, after, *place, present)
    )
    changes: list[OddsChange] = []
    for metric in islice(metrics, MAX_METRICS):
        change = OddsChange(metric.title(after), metric.read(before), metric.read(after))
        if change.before != change.after and change not in changes:
            changes.append(change)
        if len(changes) == MAX_CHANGES:
            break
    return changes


@dataclass(frozen=True)
class Matchup:
    """Two figures, made anew from given tables, and how the first attacks the second."""

    ruleset: RuleSet[Any]
    title: Localizable
    figures: Callable[[Any], tuple[Figure, Figure]]
    situation: Situation = Situation()  # noqa: RUF009 (it is frozen)

    def attack(self) -> Iterator[Metric]:
        def odds(tables: BaseTables) -> Any:
            return attack_odds(self.ruleset, tables, *self.figures(tables), self.situation)

        yield Metric(caption(self.title, _("chance to hit")), lambda tables: odds(tables).hit)
        loss = caption(self.title, _("mean loss per attack"))
        yield Metric(loss, lambda tables: odds(tables).mean_loss, "number")

    def duel(self) -> Metric:
        def wins(tables: BaseTables) -> float | None:
            pair = self.figures(tables)
            if max(figure.health for figure in pair) > MAX_DUEL_HEALTH:
                return None
            return duel(self.ruleset, tables, *pair).wins[0]

        def without(tables: BaseTables) -> Localizable | None:
            names = Joined(left_out(tables, *self.figures(tables)))
            return _("without {names}", names=names) if names else None

        return Metric(caption(self.title, _("wins a duel")), wins, aside=without)

    def fight(self) -> Iterator[Metric]:
        yield from self.attack()
        yield self.duel()


class MetricSource(Generic[F]):
    """The figures on which a rule set measures a change, and the metrics that need no own rule."""

    def __init__(
        self,
        ruleset: RuleSet[Any],
        figures: Sequence[F],
        stand_ins: tuple[Iterable[F], F],
        fights_in_melee: Callable[[F], object],
    ) -> None:
        """The campaign's `figures` come first. `stand_ins` are a typical party and its foe."""
        party, foe = stand_ins
        self.ruleset = ruleset
        self.heroes = [*(figure for figure in figures if not figure.creature), *party]
        self.hero = first_of(self.heroes, fights_in_melee)
        self.foe = next((f for f in figures if f.creature and f.side != self.hero.side), foe)

    def hits(self, tables: Any, attacker: F, target: F, situation: Situation) -> Hits:
        odds = lab_of(self.ruleset).attack_odds(tables, attacker, target, situation)
        return Hits.among(odds.loss, odds.hit, odds.delivery)

    def owner(self, key: str) -> F:
        """A hero who carries this item, or else the usual one."""
        return next((hero for hero in self.heroes if key in hero.items), self.hero)

    def wearer(self, table: str, key: str) -> F:
        """A hero with this armour or shield on."""
        hero = next((f for f in self.heroes if key in (f.armour, f.shield)), self.hero)
        return evolve(hero, armour=key) if table == "armour" else evolve(hero, shield=key)

    def creature(self, row: Row, distance: int = 1) -> Iterator[Metric]:
        """The creature's odds against the hero, and the hero's against it."""

        def pair(tables: BaseTables) -> tuple[Figure, Figure]:
            return self.ruleset.creature(tables, row.key), self.hero

        apart = Situation(distance=distance)
        yield from Matchup(self.ruleset, against(row, self.hero), pair, apart).fight()
        yield from Matchup(self.ruleset, against(self.hero, row), lambda t: pair(t)[::-1]).attack()
