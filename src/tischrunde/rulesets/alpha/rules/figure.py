"""An Alpha character or creature. § Attribute § Klassen und Stufen"""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar, Literal, Self, TypeAlias, get_args
from zlib import crc32

from tischrunde.dice import Dice
from tischrunde.engine import Order, Thing, check_known, check_name, check_range, evolve
from tischrunde.engine.thing import stacked
from tischrunde.i18n import Localizable, Name, _
from tischrunde.rulebook import Row
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.field_types import HIGHEST_SCORE, LOWEST_SCORE, Category, Size
from tischrunde.tabletop.figures.armed import ArmedFigure

Attribute: TypeAlias = Literal["essence", "intuition", "might", "reflexes", "constitution", "wits"]


@dataclass(frozen=True)
class NaturalAttack:
    name: Name
    damage: Dice
    size: Size = "normal"


@dataclass(frozen=True, kw_only=True)
class BuiltValues:
    """The fields of a figure that an open roll can change."""

    essence: int
    intuition: int
    might: int
    reflexes: int
    constitution: int
    wits: int
    health: int
    max_health: int
    bonus_category: Category | None
    skills: Mapping[str, int]


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure(ArmedFigure):
    """A character or creature. `max_health` is its hit points."""

    reactions: ClassVar[Mapping[str, Localizable]] = {
        "parry": _("Parry when attacked"),
        "riposte": _("Riposte when a blow misses"),
        "interrupt": _("Interrupt an enemy who would act first"),
    }
    modifiable: ClassVar[Mapping[str, Localizable]] = {
        "": _("Attacks and saves"),
        "attack": _("Attack rolls"),
        "save": _("Dice for saves"),
        "armour": _("The armour value"),
    }
    switchable: ClassVar[Mapping[str, Localizable]] = {
        "bonus": _("Combat bonus in attacks"),
        "flight": _("Bonus when the target flees"),
        "armour": _("Worn armour"),
        "shield": _("The shield"),
        "parry": _("The parry"),
    }

    essence: int = 10
    intuition: int = 10
    might: int = 10
    reflexes: int = 10
    constitution: int = 10
    wits: int = 10
    character_class: str | None = None
    xp: int = 0
    level: int = 1
    """The last level for which hit points have been rolled."""
    bonus_category: Category | None = None
    skills: Mapping[str, int] = field(default_factory=dict)
    oddments: tuple[str, ...] = ()
    """Things that are only a name, one entry for each piece. They are among `all_things`."""
    spells: tuple[str, ...] = ()
    spells_cast: int = 0
    """How many spells it has used since the day began."""
    natural_attack: NaturalAttack | None = None
    natural_armour: int = 0
    natural_bonus: int = 0
    """A creature's bonus in all four categories."""
    natural_movement: int | None = None
    material: str | None = None
    as_built: BuiltValues | None = None
    """What it had before its first open roll, for as long as it waits for approval."""

    @property
    def all_things(self) -> tuple[Thing, ...]:
        return stacked(self.things + self._oddments_as_things()) if self.oddments else self.things

    def _oddments_as_things(self) -> tuple[Thing, ...]:
        return tuple(
            Thing(id=f"{self.id}:{crc32(ascii(name).encode()):x}", name=Name(name, name), count=n)
            for name, n in Counter(self.oddments).items()
        )

    def with_things(self, things: tuple[Thing, ...]) -> Self:
        """An oddment stays one until its stack changes."""
        same = set(self._oddments_as_things()) & set(things)
        names = {thing.name.en for thing in same}
        return evolve(
            self,
            things=tuple(thing for thing in things if thing not in same),
            oddments=tuple(name for name in self.oddments if name in names),
        )

    @property
    def appearance(self) -> tuple[object, ...]:
        return *super().appearance, self.natural_attack

    @property
    def spell_keys(self) -> tuple[str, ...]:
        return self.spells

    @property
    def known_material(self) -> str | None:
        return self.material

    def bears_shield(self, tables: Tables) -> bool:
        both_hands = self.weapon is not None and tables.weapons[self.weapon].hands == 2
        return self.shield is not None and not both_hands

    def has_skill(self, skill: str) -> bool:
        return self.skills.get(skill, 0) > 0

    def rows_with_traits(self, tables: Tables) -> Sequence[Row]:
        calling = [tables.classes[self.character_class]] if self.character_class else []
        skills = (tables.skills[key] for key in self.skills if self.has_skill(key))
        return [*super().rows_with_traits(tables), *calling, *skills]

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        known = tuple(key for key in self.spells if key not in spells)
        return evolve(super().disguised(wares, spells), spells=known)

    def order(self, reaction: str) -> Order:
        # A riposte costs nothing, so there is nothing to ask. Interrupting has its button.
        usual = {"riposte": Order.ALWAYS, "interrupt": Order.NEVER}.get(reaction)
        return self.orders.get(reaction, usual) if usual else super().order(reaction)

    def check(self, tables: Tables) -> None:
        super().check(tables)
        check_range(LOWEST_SCORE, HIGHEST_SCORE, *(getattr(self, a) for a in get_args(Attribute)))
        check_range(1, 99, self.level)
        check_range(0, 999, self.spells_cast, len(self.oddments))
        check_name(*self.oddments)
        check_range(0, 10**12, self.xp)
        check_range(0, 99, self.natural_armour, self.natural_movement or 0, *self.skills.values())
        check_range(-99, 99, self.natural_bonus)
        check_known(tables.classes, self.character_class)
        check_known(tables.skills, *self.skills)
        check_known(tables.spells, *self.spells)
        check_known(tables.materials, self.material)

    def carries(self, tables: Tables) -> bool:
        beast = self.creature and self.natural_attack is not None
        return beast and self.might >= tables.rulings.mount_might

    def with_built_values(self) -> Self:
        """Records `as_built`, if a new character is about to make its first open roll."""
        if self.approved or self.as_built:
            return self
        built = {value.name: getattr(self, value.name) for value in fields(BuiltValues)}
        return evolve(self, as_built=BuiltValues(**built))

    def without_review(self) -> Self:
        return evolve(super().without_review(), as_built=None)

    def reset(self) -> Self:
        return evolve(super().reset(), spells_cast=0)
