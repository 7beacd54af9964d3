"""A figure that has a weapon in hand and armour and a shield on."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from tischrunde.engine import Figure, check_known, evolve


@dataclass(frozen=True, kw_only=True, eq=False)
class ArmedFigure(Figure):
    """A figure whose `weapon`, `armour` and `shield` say which of its `items` are in use."""

    weapon: str | None = None
    armour: str | None = None
    shield: str | None = None
    loading: Mapping[str, int] = field(default_factory=dict)
    """For each crossbow or firearm that is not loaded, the actions that it still takes."""

    @property
    def in_use(self) -> tuple[str, ...]:
        return tuple(key for key in (self.weapon, self.armour, self.shield) if key)

    @property
    def weapon_in_hand(self) -> str | None:
        return self.weapon

    def rows_with_traits(self, tables: Any) -> Sequence[Any]:
        worn = (self.armour, self.shield if self.bears_shield(tables) else None)
        return [tables.wares[key] for key in worn if key]

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        loading = {wares.get(key, key): actions for key, actions in self.loading.items()}
        return evolve(
            super().disguised(wares, spells),
            weapon=self.weapon and wares.get(self.weapon, self.weapon),
            armour=self.armour and wares.get(self.armour, self.armour),
            shield=self.shield and wares.get(self.shield, self.shield),
            loading={key: actions for key, actions in loading.items() if key},
        )

    def check(self, tables: Any) -> None:
        super().check(tables)
        check_known(tables.weapons, *self.loading)
        check_known(tables.weapons.keys() & self.items, self.weapon)
        check_known(tables.armour.keys() & self.items, self.armour)
        check_known(tables.shields.keys() & self.items, self.shield)

    def refit(self, tables: Any) -> Self:
        turns = {key: min(n, tables.weapons[key].loading_turns) for key, n in self.loading.items()}
        return evolve(self, loading={key: n for key, n in turns.items() if n})

    def reset(self) -> Self:
        return evolve(super().reset(), loading={})

    def with_loading(self, weapon: str, actions: int) -> Self:
        """A copy with so many actions left until the weapon is loaded."""
        loading = {**self.loading, weapon: actions}
        return evolve(self, loading={key: n for key, n in loading.items() if n})

    def with_items(self, item: str, count: int) -> Self:
        figure = super().with_items(item, count)
        if item in figure.items:
            return figure
        return evolve(
            figure,
            weapon=None if self.weapon == item else self.weapon,
            armour=None if self.armour == item else self.armour,
            shield=None if self.shield == item else self.shield,
        )
