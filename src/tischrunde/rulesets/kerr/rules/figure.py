"""A KERR character or creature. § Wie Du Deine Spiel-Persönlichkeit (SP) gestaltest"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self, TypeAlias

from tischrunde.dice import Dice
from tischrunde.engine import check_known, check_range, evolve
from tischrunde.i18n import Localizable, Name, _
from tischrunde.rulebook import Row
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.figures.armed import ArmedFigure

Attribute: TypeAlias = Literal["st", "dx", "iq"]
Stance: TypeAlias = Literal["standing", "kneeling", "lying"]


@dataclass(frozen=True)
class NaturalAttack:
    name: Name
    damage: Dice


@dataclass(frozen=True, kw_only=True, eq=False)
class Figure(ArmedFigure):
    """A figure with KERR's values. `max_health` is unhurt ST and `health` is current ST."""

    reactions: ClassVar[Mapping[str, Localizable]] = {"dodge": _("Dodge when attacked")}
    modifiable: ClassVar[Mapping[str, Localizable]] = {
        "": _("All checks"),
        "st": "ST",
        "dx": "DX",
        "iq": "IQ",
    }
    switchable: ClassVar[Mapping[str, Localizable]] = {
        "armour": _("DX for armour"),
        "shield": _("DX for the shield"),
        "skill": _("Missing skill"),
        "strength": _("Too weak for the weapon"),
        "range": _("Range to the target"),
        "opening": _("Bonus when the target broke contact"),
    }
    keeps_companions: ClassVar[bool] = True

    dx: int = 0
    iq: int = 0
    ma: int = 0
    species: str | None = None
    skills: tuple[str, ...] = ()
    school: str | None = None
    material: str = "organic"
    shield_slung: bool = False
    natural_attack: NaturalAttack | None = None
    dive: Dice | None = None
    natural_protection: int = 0
    load: int = 0
    """The game master's modifier to DX for what the figure carries."""
    flies: bool = False
    stance: Stance = "standing"
    tended: bool = False
    """Whether it has had first aid since it was last wounded."""
    dead_below: int | None = None
    """The limit under which it fell, if the rules have changed that limit since."""
    profession: str | None = None
    spells: tuple[str, ...] = ()
    """The spells granted by the game master, beyond what every field mage knows."""
    spell_form: str = ""
    """How this mage's Energieball looks."""
    charges: int = 0
    gatherings: int = 0
    """The turns spent on gathering the present charges."""
    shards: tuple[str, ...] = ()
    """The spell in each shard that has been charged."""
    learning: Mapping[str, int] = field(default_factory=dict)
    """The successes so far in each skill that the game master has allowed it to learn."""
    proposed_skills: tuple[str, ...] = ()
    """The names of skills that its player has invented, until the game master decides."""
    foreign_skills: Mapping[str, int | None] = field(default_factory=dict)
    """By name, skills from another table that this one lacks: the successes, or `None` if known."""
    tricks: tuple[str, ...] = ()
    """The commands that a companion knows."""

    @property
    def st(self) -> int:
        return self.max_health

    @property
    def known_material(self) -> str | None:
        return None if self.veiled else self.material

    @property
    def shield_on_arm(self) -> bool:
        return self.shield is not None and not self.shield_slung

    @property
    def appearance(self) -> tuple[object, ...]:
        return *super().appearance, self.natural_attack

    @property
    def copied_paths(self) -> tuple[str, ...]:
        if self.breed is None:
            return (f"species.{self.species}.ma",)
        shots = ("rulings.default_shots", *(f"weapons.{key}.ammunition" for key in self.items))
        return (*super().copied_paths, *shots)

    @property
    def spell_keys(self) -> tuple[str, ...]:
        return *self.spells, *self.shards

    def bears_shield(self, tables: Tables) -> bool:
        return self.shield_on_arm

    def has_skill(self, skill: str) -> bool:
        return skill in self.skills

    def rows_with_traits(self, tables: Tables) -> Sequence[Row]:
        species = [tables.species[self.species]] if self.species else []
        skills = (tables.skills[key] for key in self.skills)
        return [*super().rows_with_traits(tables), *species, *skills]

    def check(self, tables: Tables) -> None:
        super().check(tables)
        check_range(0, 999, self.dx, self.iq, self.ma, self.natural_protection)
        check_range(-99, 99, self.load)
        check_known(tables.species, self.species)
        check_known(tables.skills, *self.skills, *self.learning)
        check_known(tables.professions, self.profession)
        check_known(tables.spells, *self.spells, *self.shards)
        check_known(tables.schools, self.school)
        check_known(tables.materials, self.material)

    def carries(self, tables: Tables) -> bool:
        beast = self.creature and self.natural_attack is not None
        return beast and self.st >= tables.rulings.mount_strength

    def thrown(self) -> Self:
        return evolve(self, stance="lying")

    def keep_status(self, before: Tables, after: Tables) -> Self:
        limit = before.rulings.dead_below if self.dead_below is None else self.dead_below
        stands = self.health <= 0 and limit != after.rulings.dead_below
        return evolve(self, dead_below=limit if stands else None)

    def refit(self, tables: Tables) -> Self:
        both_hands = self.weapon is not None and tables.weapons[self.weapon].hands == 2
        return evolve(
            super().refit(tables),
            shield_slung=self.shield_slung or (both_hands and self.shield is not None),
            charges=min(self.charges, tables.rulings.most_charges),
        )

    def reset(self) -> Self:
        return evolve(super().reset(), stance="standing", charges=0, gatherings=0, dead_below=None)

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        return evolve(
            super().disguised(wares, spells),
            spells=tuple(key for key in self.spells if key not in spells),
            shards=tuple(key for key in self.shards if key not in spells),
        )

    def masked(self) -> Self:
        return evolve(super().masked(), stance=self.stance, flies=self.flies, charges=self.charges)
