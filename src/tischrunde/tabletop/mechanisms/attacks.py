"""What the traits of both sides do to one attack: to its roll, its damage and the protection."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod

from tischrunde.dice import Dice
from tischrunde.engine import Figure, Game, Line, Reader, World
from tischrunde.engine.display import ModifierText
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Joined, Localizable, Name, Signed, _
from tischrunde.rulebook.mechanisms.effects import ON_AN_ATTACK, signed_dice, times
from tischrunde.tabletop.mechanisms.traits import Delivery, Occasion, public_name


@dataclass(frozen=True)
class Applied:
    """One effect of a trait on an attack. `amount` is its modifier or its percentage."""

    name: Name
    kind: str
    amount: int = 0
    dice: Dice | None = None
    real_name: Name | None = None
    """The trait's name for the game master, if players must not read it."""

    def explained(self) -> Localizable:
        what: Localizable
        match self.kind:
            case "damage_bonus":
                what = signed_dice(self.dice or Dice())
            case "damage_factor":
                what = times(self.amount)
            case "protection":
                what = Joined(("(", _("protection {points}", points=Signed(self.amount)), ")"), "")
            case "ignore_shield":
                what = Joined(("(", _("the shield does not count"), ")"), "")
            case _:
                what = Signed(self.amount)
        return ModifierText("trait", Joined((self.name, what), "\u00a0"))


def traits_on_attack(world: World, delivery: Delivery, target: Figure) -> tuple[Applied, ...]:
    """The effects of the attacker's traits, and then of the target's."""
    occasions = [Occasion("attacked", target, None, delivery)]
    if attacker := world.figures.get(delivery.attacker):
        occasions.insert(0, Occasion("attacking", attacker, target, delivery))
    return tuple(
        Applied(
            name := public_name(trait, occasion.bearer),
            effect.kind,
            (effect.percent or 0) if effect.kind == "damage_factor" else effect.modifier,
            effect.dice if effect.kind == "damage_bonus" else None,
            None if name == trait.name else trait.name,
        )
        for occasion in occasions
        for trait in occasion.traits(world.tables)
        for effect in trait.effects
        if effect.kind in ON_AN_ATTACK
    )


def of_kind(applied: Iterable[Applied], *kinds: str) -> tuple[Applied, ...]:
    return tuple(each for each in applied if each.kind in kinds)


def with_bonuses(dice: Dice, applied: Iterable[Applied]) -> Dice:
    """The damage dice with all bonuses, which are thrown together."""
    for bonus in (each.dice for each in applied if each.dice):
        dice = Dice(dice.groups + bonus.groups, dice.bonus + bonus.bonus)
    return dice


def with_factors(points: int, applied: Iterable[Applied]) -> int:
    """The points times every factor, rounded down once."""
    percents = [each.amount for each in of_kind(applied, "damage_factor")]
    whole: int = 100 ** len(percents)
    return points * prod(percents) // whole


def factors_text(applied: Iterable[Applied]) -> list[Localizable]:
    """The factors as they stand in a sum, such as "× 1.5"."""
    factors = of_kind(applied, "damage_factor")
    return [Joined((" ", times(each.amount, gap=" ")), "") for each in factors]


class SecretTraitsApplied(GameMasterEvent, kind="secret-traits-applied"):
    """Tells the game master the names that an attack's lines keep from the players."""

    names: tuple[Name, ...]

    def log_line(self, reader: Reader) -> Line:
        return Line(detail=_("Only for you: {names} applied.", names=Joined(self.names)))


async def name_secret_traits(game: Game[World], applied: Sequence[Applied]) -> None:
    if names := tuple(dict.fromkeys(each.real_name for each in applied if each.real_name)):
        await SecretTraitsApplied(names)
