"""Tables with traits, conditions and manoeuvres: finding their rows, and refusing loops."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Self

from pydantic import model_validator

from tischrunde.i18n import Joined, Name, Refusal
from tischrunde.rulebook.files.names import fold
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.rulebook.tables.base import BaseTables, T
from tischrunde.rulebook.tables.outline import label_of


@dataclass(frozen=True)
class Mechanisms:
    """A group's own rules, as shared code reads them."""

    traits: Mapping[str, Trait] = field(default_factory=dict)
    conditions: Mapping[str, ConditionRow] = field(default_factory=dict)
    manoeuvres: Mapping[str, Manoeuvre] = field(default_factory=dict)
    ammunition: frozenset[str] = frozenset()
    """The goods that weapons shoot. Their traits count only for that shot."""

    @cached_property
    def for_everyone(self) -> tuple[str, ...]:
        return tuple(key for key, row in self.traits.items() if row.everyone and not row.retired)

    @cached_property
    def occasions(self) -> frozenset[str]:
        """Each `when` that some trait has."""
        return frozenset(trait.when for trait in self.traits.values())

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Each kind of effect that some trait has."""
        return frozenset(e.kind for trait in self.traits.values() for e in trait.effects)

    @cached_property
    def _conditions_by_name(self) -> dict[str, ConditionRow]:
        return {fold(name): row for row in self.conditions.values() for name in row.spellings}

    def condition_named(self, name: Name) -> ConditionRow | None:
        """The row that a figure's condition of this name follows."""
        rows = self._conditions_by_name
        return (rows.get(fold(name.de)) or rows.get(fold(name.en))) if rows else None

    def condition_of(self, effect: Effect, source: Name) -> ConditionRow | None:
        """The row of the condition that an effect brings. `source` is the name of its own row."""
        if effect.condition:
            return self.conditions[effect.condition]
        return self.condition_named(effect.text or source)

    def brought_each_turn(self, condition: ConditionRow) -> Iterator[str]:
        """The keys of the conditions that this one puts on its own bearer turn after turn."""
        for trait in map(self.traits.__getitem__, condition.traits):
            for effect in trait.effects if trait.when == "turn" else ():
                if effect.kind == "condition" and (row := self.condition_of(effect, trait.name)):
                    yield row.key


NO_MECHANISMS = Mechanisms()


class TablesWithMechanisms(BaseTables):
    """Tables whose subclass has `traits`, `conditions`, `manoeuvres` and `materials`."""

    @cached_property
    def mechanisms(self) -> Mechanisms:
        tables = vars(self)
        shot = (getattr(weapon, "ammunition", None) for weapon in tables["weapons"].values())
        return Mechanisms(
            tables["traits"],
            tables["conditions"],
            tables["manoeuvres"],
            frozenset(filter(None, shot)),
        )

    @property
    def without_traits(self) -> Self:
        """A copy in which no trait applies, for measuring what they change."""
        # Tables that held themselves as a cached value could not be compared.
        return self._copy_without_traits if self.mechanisms.traits else self

    @cached_property
    def _copy_without_traits(self) -> Self:
        return self.model_copy(update={"traits": {}})

    @model_validator(mode="after")
    def _no_condition_renews_itself(self) -> Self:
        rules = self.mechanisms
        leads_to = {key: set(rules.brought_each_turn(row)) for key, row in rules.conditions.items()}
        try:
            TopologicalSorter(leads_to).prepare()
        except CycleError as error:
            loop = [rules.conditions[key] for key in reversed(error.args[1])]
            raise Refusal(
                "loop",
                "“{row}” would never end, because its “{field}” bring it back each turn: {loop}. "
                "Take one of these steps out.",
                row=loop[0],
                field=label_of(ConditionRow, "traits"),
                loop=Joined(loop, " → "),
            ) from None
        return self


def mechanisms_of(tables: BaseTables) -> Mechanisms:
    """The tables' traits, conditions and manoeuvres. A rule set need not have any."""
    return getattr(tables, "mechanisms", NO_MECHANISMS)


def without_traits(tables: T) -> T:
    return getattr(tables, "without_traits", tables)
