"""The tables, a figure, a fight, and the world that holds them. § none: table tool"""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Annotated, Self

from pydantic import Field

from tischrunde import engine
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables, Label, Switches, built_in_tables


class Rulings(Switches):
    topic = Name("Kampf", "Fighting")

    damage: Annotated[int, Field(ge=1, le=9), Label("Schaden", "Damage")]


class Tables(BaseTables):
    rulings: Annotated[Rulings, Label("Zahlen", "Numbers")]

    @classmethod
    @cache
    def built_in(cls) -> Self:
        return built_in_tables(cls, files("tischrunde.rulesets.kerrling") / "data")


@dataclass(frozen=True, kw_only=True)
class Figure(engine.Figure):
    pluck: int = 7


@dataclass(frozen=True, kw_only=True)
class Fight(engine.Fight):
    acted: frozenset[str] = frozenset()

    def restricted_to(self, figures: Container[str]) -> Self:
        return type(self)(turn=self.turn, acted=frozenset(f for f in self.acted if f in figures))


@dataclass(frozen=True, kw_only=True)
class World(engine.World[Figure]):
    tables: Tables
    figures: Mapping[str, Figure] = field(default_factory=dict)
    departed: Mapping[str, Figure] = field(default_factory=dict)
    fight: Fight | None = None

    def to_act(self) -> list[str]:
        fight = self.fight
        return [f.id for f in self.fighters if fight and f.id not in fight.acted]
