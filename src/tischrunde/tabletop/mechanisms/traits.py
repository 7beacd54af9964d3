"""Which traits a figure has, and which of them apply in a given case."""

from collections.abc import Iterator
from dataclasses import dataclass

from tischrunde.engine import Figure, FigureId, World, evolve
from tischrunde.hexes import Hex, direction, distance
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables, Good, Row
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Angle, Manner, Only, Trait, When
from tischrunde.rulebook.tables.secrets import UNKNOWN_NAMES

_ANGLES: tuple[Angle, ...] = ("front", "front", "side", "behind", "side", "front")


@dataclass(frozen=True)
class Delivery:
    """How an attack comes at its target. Off the map it has neither an angle nor a distance."""

    attacker: FigureId
    manner: Manner
    weapon: str | None = None
    angle: Angle | None = None
    distance: int | None = None
    unaware: bool = False
    """Whether the target did not see it coming."""


def delivery_of(
    attacker: Figure,
    target: Figure,
    manner: Manner,
    weapon: str | None = None,
    enters_from: Hex | None = None,
) -> Delivery:
    """The attack as the two stand now. A missile `enters_from` the last hex of its line."""
    unaware = comes_unawares(attacker, target)
    if (
        not (attacker.at and target.at)
        or attacker.scene != target.scene
        or attacker.at == target.at
    ):
        return Delivery(attacker.id, manner, weapon, unaware=unaware)
    turned = (direction(target.at, enters_from or attacker.at) - target.facing) % 6
    far = distance(attacker.at, target.at)
    return Delivery(attacker.id, manner, weapon, _ANGLES[turned], far, unaware)


def comes_unawares(attacker: Figure, target: Figure) -> bool:
    return attacker.hidden or target.unaware


def unawares(world: World, attacker: FigureId, target: FigureId) -> bool:
    """`comes_unawares`, to be asked before an attack gives the attacker away."""
    own, other = world.figures.get(attacker), world.figures.get(target)
    return own is not None and other is not None and comes_unawares(own, other)


def condition_rows(tables: BaseTables, figure: Figure) -> Iterator[ConditionRow]:
    """The rows of the figure's conditions that are switched on."""
    named = mechanisms_of(tables).condition_named
    return filter(None, (named(c.name) for c in figure.conditions if c.active))


def traits_listed_by(tables: BaseTables, row: Row) -> list[Trait]:
    """The traits of a weapon or the like. A row of another kind has none."""
    return [mechanisms_of(tables).traits[key] for key in getattr(row, "traits", ())]


def traits_of(tables: BaseTables, figure: Figure, using: Delivery | None = None) -> list[Trait]:
    """All the figure's traits, each once. In an attack the weapon counts that it is `using`."""
    rules = mechanisms_of(tables)
    if not rules.traits:
        return []
    carried = (tables.wares[key] for key in figure.items if key not in rules.ammunition)
    rows = [
        *figure.rows_with_traits(tables),
        *(ware for ware in carried if isinstance(ware, Good)),
        *condition_rows(tables, figure),
    ]
    if weapon := tables.wares.get((using.weapon if using else figure.weapon_in_hand) or ""):
        shot = getattr(weapon, "ammunition", None) if using else None
        rows += (weapon, tables.wares[shot]) if shot else (weapon,)
    keys = (*figure.traits, *(key for row in rows for key in row.traits), *rules.for_everyone)
    return [rules.traits[key] for key in dict.fromkeys(keys) if key in rules.traits]


def lasting_traits(tables: BaseTables, figure: Figure) -> list[Trait]:
    """The traits for its sheet: of all that it carries too, but not of conditions or everyone."""
    wares = (t for key in figure.items for t in traits_listed_by(tables, tables.wares[key]))
    found = (*traits_of(tables, evolve(figure, conditions=())), *wares)
    return list({trait.key: trait for trait in found if not trait.everyone}.values())


@dataclass(frozen=True)
class Occasion:
    """A moment at which a figure's traits may apply."""

    when: When
    bearer: Figure
    target: Figure | None = None
    """Whom the bearer attacks or hits."""
    delivery: Delivery | None = None
    loss: int = 0

    def traits(self, tables: BaseTables) -> list[Trait]:
        """The bearer's traits that apply now."""
        if self.when not in mechanisms_of(tables).occasions:
            return []
        own = traits_of(tables, self.bearer, self.delivery if self.target else None)
        return [t for t in own if t.when == self.when and self.meets(tables, t.only)]

    def meets(self, tables: BaseTables, only: Only) -> bool:
        """Whether all cases hold. What a view does not know of a secret figure does not."""
        bearer, struck = self.bearer, self.target or self.bearer
        if only.material and only.material != struck.known_material:
            return False
        if only.health_at_most and (bearer.veiled or bearer.health > only.health_at_most):
            return False
        if only.condition or only.not_condition:
            under = {row.key for row in condition_rows(tables, bearer)}
            if only.not_condition in under or (only.condition and only.condition not in under):
                return False
        return self.loss >= (only.damage_at_least or 0) and _fits_attack(self.delivery, only)


def _fits_attack(attack: Delivery | None, only: Only) -> bool:
    if attack is None:
        return not (only.from_ or only.manner or only.distance_at_least or only.unaware)
    manners = ("charge", "melee") if attack.manner == "charge" else (attack.manner,)
    return (
        only.from_ in (None, attack.angle)
        and only.manner in (None, *manners)
        and (attack.distance or 1) >= (only.distance_at_least or 0)
        and (attack.unaware or not only.unaware)
    )


def public_name(trait: Trait, bearer: Figure | None) -> Name:
    """The name under which players read of it. A secret figure's own traits are secret too."""
    secret = trait.unknown or (bearer is not None and bearer.secret and not trait.everyone)
    return UNKNOWN_NAMES["traits"] if secret else trait.name
