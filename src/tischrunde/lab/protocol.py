"""What a rule set supplies for exact odds. It is optional, and simulated fights do not need it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

from tischrunde.engine import Command, Figure, FigureId, RuleSet
from tischrunde.i18n import Localizable, Refusal
from tischrunde.lab.exact.builds import Build, Grid
from tischrunde.lab.exact.charts import Chart
from tischrunde.lab.exact.metrics import Metric
from tischrunde.lab.exact.situation import AttackOdds, Situation
from tischrunde.rulebook import BaseTables

T = TypeVar("T", bound=BaseTables, contravariant=True)
F = TypeVar("F", bound=Figure, contravariant=True)

Transitions: TypeAlias = Sequence[Mapping[tuple[int, int], Fraction]]
"""For each stance, the chance of each (next stance, loss dealt). A duel begins in stance 0."""


class Lab(Protocol[T, F]):
    """A rule set's exact odds, for its own types of tables and figures."""

    @property
    def ATTACK_OPTIONS(self) -> Sequence[str]:
        """The fields of `Situation` that these rules know."""

    def attack_odds(self, tables: T, attacker: F, target: F, situation: Situation) -> AttackOdds:
        """The odds of one attack with the attacker's first weapon, or with a spell."""

    def transitions(self, tables: T, attacker: F, target: F) -> Transitions:
        """What one turn of the attacker can do in a duel."""

    def explain_blow(self, tables: T, attacker: F, target: F) -> Localizable:
        """The attacker's roll and damage in a duel, in words."""

    def attack_key(self, tables: T, figure: F) -> Hashable:
        """A value that is equal for figures whose blows have the same odds."""

    def defence_key(self, tables: T, figure: F) -> Hashable:
        """A value that is equal for figures that blows hurt alike."""

    def duel_rulings(self, *figures: F) -> Iterable[str]:
        """The paths of the values that a duel of these figures depends on."""

    @property
    def BUILD_RULINGS(self) -> Sequence[str]:
        """The paths of the values that the list of builds depends on."""

    def starting_money(self, tables: T) -> Decimal: ...

    def legal_builds(self, tables: T, budget: Decimal) -> Iterable[Build]:
        """Every starting melee character that the budget can equip."""

    def grids(self, tables: T) -> Iterable[Grid]:
        """Heat maps to show after the ranking of builds."""

    @property
    def FIGURE_NUMBERS(self) -> Mapping[str, Sequence[str]]:
        """The numbers that a sweep can set: each one's column in the bestiary, and its field."""

    def with_derived_numbers(self, tables: T, figure: F) -> Figure:
        """The figure with those of its `FIGURE_NUMBERS` filled in that the rules work out."""

    def edit_figure(self, figure: FigureId, wanted: F) -> Command[Any]:
        """The game master's command that gives a figure these values."""

    def all_charts(self, tables: T) -> list[Chart]: ...

    def metrics(
        self,
        ruleset: RuleSet[Any],
        before: T,
        after: T,
        section: str,
        key: str,
        figures: Sequence[F],
    ) -> Iterable[Metric]:
        """What to measure when this row or switch changes, if possible on the given figures."""


@runtime_checkable
class HasLab(Protocol):
    """A rule set with exact odds."""

    def lab(self) -> Lab[Any, Any]: ...


def lab_of(ruleset: RuleSet[Any]) -> Lab[Any, Any]:
    if not isinstance(ruleset, HasLab):
        raise Refusal(
            "no-lab", "{rules} has no exact odds. Simulate the fight instead.", rules=ruleset.name
        )
    return ruleset.lab()


def unknown_option(ruleset: RuleSet[Any], flag: str) -> Refusal:
    return Refusal(
        "other-rules", "{rules} has no use for {flag}. Leave it out.", rules=ruleset.name, flag=flag
    )
