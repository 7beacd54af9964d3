"""Traits and manoeuvres in a stand-up duel: what it takes in, and what it leaves out.

It takes in whatever changes the numbers of every blow alike, and damage that a hit adds without a
check. It has no place for what depends on the course of the duel, or on anybody moving.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from tischrunde.engine import Figure, World, evolve
from tischrunde.i18n import Joined, Language, Localizable, Name, _
from tischrunde.lab.exact.situation import ATTACKER, TARGET
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import SET_OFF, Trait
from tischrunde.tabletop.figures.armed import ArmedFigure
from tischrunde.tabletop.mechanisms.manoeuvres import manoeuvres_of
from tischrunde.tabletop.mechanisms.mechanics import Hits
from tischrunde.tabletop.mechanisms.odds import points_of
from tischrunde.tabletop.mechanisms.traits import Occasion, condition_rows, traits_of

IN_ATTACK, IN_DEFENCE = ("attacking", "hitting", "always"), ("attacked", "always")
_ABOUT_MOVING = ("reach", "movement", "hold")
MAX_LOSS = 1000
"""No figure of a duel has more points, so higher losses need not be told apart."""


@dataclass(frozen=True)
class LeftOut:
    """A trait or a manoeuvre that a real fight would have."""

    path: str
    name: Name

    def localize(self, language: Language) -> str:
        return language(self.name)


def left_out_line(left_out: Iterable[LeftOut]) -> Localizable | None:
    names = Joined(left_out)
    return _("Left out: {names}. A simulated fight has all.", names=names) if names else None


def _only_adds_damage(trait: Trait) -> bool:
    return trait.when == "hitting" and all(
        effect.kind == "text"
        or (effect.kind == "damage" and not effect.avoided_by and not trait.falls_on_bearer(effect))
        for effect in trait.effects
    )


def with_further_damage(world: World, hits: Hits) -> Mapping[int, Fraction]:
    """The chance of each whole loss, misses included, if a hit may set off more damage."""
    attacker, target = world.figures[ATTACKER], world.figures[TARGET]
    whole = defaultdict[int, Fraction](Fraction, {0: 1 - hits.chance})
    for loss, chance in hits.losses.items():
        totals = {loss: chance}
        traits = Occasion("hitting", attacker, target, hits.delivery, loss).traits(world.tables)
        effects = (e for trait in filter(_only_adds_damage, traits) for e in trait.effects)
        for effect in (effect for effect in effects if effect.kind == "damage"):
            totals = _added(totals, points_of(world, effect, target))
        for total, share in totals.items():
            whole[total] += share
    return whole


def _added(one: Mapping[int, Fraction], other: Mapping[int, Fraction]) -> dict[int, Fraction]:
    sums = defaultdict[int, Fraction](Fraction)
    for first, chance in one.items():
        for second, share in other.items():
            sums[min(first + second, MAX_LOSS)] += chance * share
    return sums


def trait_key(tables: BaseTables, figure: ArmedFigure, occasions: tuple[str, ...]) -> Hashable:
    """A value that is equal for figures whose traits apply alike at these occasions."""
    rules = mechanisms_of(tables)
    if not rules.traits:
        return None
    unarmed = evolve(figure, weapon=None) if figure.weapon else figure
    own = [[t for t in traits_of(tables, f) if t.when in occasions] for f in (figure, unarmed)]
    cases = [trait.only for trait in own[0]]
    return (
        tuple(frozenset(trait.key for trait in traits) for traits in own),
        frozenset(n for only in cases if (n := only.health_at_most) and figure.health <= n),
        frozenset(row.key for row in condition_rows(tables, figure)),
        any(trait.only.material for trait in rules.traits.values()) and figure.known_material,
    )


def left_out(tables: BaseTables, *figures: Figure) -> tuple[LeftOut, ...]:
    """What these figures have that a stand-up duel among them does not count."""
    rules = mechanisms_of(tables)
    if not (rules.traits or rules.manoeuvres):
        return ()
    materials = {figure.known_material for figure in figures}
    names = dict(pair for figure in figures for pair in _left_out(tables, figure, materials))
    return tuple(LeftOut(path, name) for path, name in sorted(names.items(), key=lambda n: n[0]))


def _left_out(
    tables: BaseTables, figure: Figure, materials: set[str | None]
) -> Iterator[tuple[str, Name]]:
    for trait in traits_of(tables, figure):
        only = trait.only
        struck = materials if trait.when in ("attacking", "hitting") else {figure.known_material}
        in_melee = only.manner in (None, "melee", "charge")
        if in_melee and only.material in {None, *struck} and not _is_taken_in(trait, figure):
            yield f"traits.{trait.key}", trait.name
    for row in manoeuvres_of(tables, figure):
        yield f"manoeuvres.{row.key}", row.name


def _is_taken_in(trait: Trait, figure: Figure) -> bool:
    only = trait.only
    face_to_face = only.from_ in (None, "front") and only.manner != "charge" and not only.unaware
    return (
        face_to_face
        and (only.distance_at_least or 1) == 1
        and figure.health <= (only.health_at_most or figure.health)
        and (trait.when not in SET_OFF or _only_adds_damage(trait))
        and not any(effect.kind in _ABOUT_MOVING for effect in trait.effects)
    )
