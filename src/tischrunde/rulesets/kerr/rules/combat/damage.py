"""Damage, protection and wounds. § Wie man Gegnern direkt was auf die Fresse haut"""

from dataclasses import dataclass
from typing import Literal

from tischrunde.dice import Dice, Grade, Throw
from tischrunde.engine import (
    Event,
    FigureId,
    Game,
    Line,
    Prompt,
    Reader,
    Roll,
    Waivable,
    evolve,
    roll,
)
from tischrunde.engine.copying import immutable
from tischrunde.hexes import Hex, direction, opposite
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _, in_context
from tischrunde.rulesets.kerr.rules.character.gear import (
    Modifier,
    protections,
    total,
    weapon_damage,
)
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables, Weapon
from tischrunde.tabletop.combat.awareness import alert
from tischrunde.tabletop.mechanisms.attacks import (
    Applied,
    factors_text,
    name_secret_traits,
    of_kind,
    traits_on_attack,
    with_bonuses,
    with_factors,
)
from tischrunde.tabletop.mechanisms.effects import after_hit, after_wound
from tischrunde.tabletop.mechanisms.traits import Delivery, delivery_of


@dataclass(frozen=True)
class Factor:
    value: int
    cause: Literal["critical", "charge", "overload"]

    def explained(self) -> Localizable:
        causes = {
            "critical": _("critical"),
            "charge": in_context("attack", "charge"),
            "overload": _("overloaded"),
        }
        return Joined((causes[self.cause], "\u00a0×", self.value), "")


@immutable
class Blow:
    """What is about to hit a figure, before its protection."""

    dice: Dice
    factors: tuple[Factor, ...] = ()
    from_behind: bool = False
    melee: bool = False
    adjustments: tuple[Modifier, ...] = ()
    """Why the dice have the bonus that they have. It is already in `dice`."""
    delivery: Delivery | None = None
    """How it comes, if it is an attack and the rules have traits."""
    traits: tuple[Applied, ...] = ()
    """What traits do to it, once it has met its target. Their bonuses are already in `dice`."""

    def graded(self, tables: Tables, grade: Grade) -> "Blow":
        """The blow doubled or tripled by a critical check. § Exkurs: Kritische Würfel-Würfe"""
        if (factor := tables.rulings.factor(grade)) == 1:
            return self
        return evolve(self, factors=(*self.factors, Factor(factor, "critical")))

    def force(self, shown: int) -> int:
        """The damage before protection, for what the dice show."""
        force = max(0, shown + self.dice.bonus)
        for factor in self.factors:
            force *= factor.value
        return with_factors(force, self.traits) if self.traits else force

    def explained(self) -> Localizable:
        factors = (factor.explained() for factor in self.factors)
        return Joined((self.dice, *factors, *(trait.explained() for trait in self.traits)))


def damage_dice(tables: Tables, figure: Figure, weapon: Weapon | None) -> Dice:
    """The dice of the weapon, or else of the figure's claws or bare hands. § Waffen"""
    if weapon:
        return weapon_damage(figure, weapon)
    return figure.natural_attack.damage if figure.natural_attack else tables.rulings.unarmed_damage


def from_behind(target: Figure, source: Hex) -> bool:
    """Whether what comes from that hex meets the target directly from behind. § Rüstung"""
    return direction(target.hex, source) == opposite(target.facing)


def coming_from(blow: Blow, source: Figure, target: Figure) -> Blow:
    """The blow as it meets the target, which may have its back to the source."""
    if blow.delivery:
        manner, weapon = blow.delivery.manner, blow.delivery.weapon
        blow = evolve(blow, delivery=delivery_of(source, target, manner, weapon))
    if source.at and target.at and source.scene == target.scene and source is not target:
        return evolve(blow, from_behind=from_behind(target, source.at))
    return blow


def _protection(layers: tuple[Modifier, ...], blow: Blow) -> int:
    """The points that come off the blow. Traits cannot bring them below 0."""
    points = total(layers)
    if blow.traits:
        return max(0, points + sum(each.amount for each in of_kind(blow.traits, "protection")))
    return points


class DamagePlan(Roll[World]):
    target: FigureId
    blow: Blow
    protections: tuple[Modifier, ...]

    @property
    def protection(self) -> int:
        return _protection(self.protections, self.blow)

    def loss(self, shown: int) -> int:
        """The ST that the target loses: the damage less its protection. § Rüstung"""
        return max(0, self.blow.force(shown) - self.protection)

    def explained(self, view: World) -> Localizable:
        damage = _("damage {blow}", blow=self.blow.explained())
        if view.figures[self.target].veiled or not self.protection:
            return damage
        return Joined((damage, _("against protection {points}", points=self.protection)), " · ")

    def prompt(self, view: World) -> Prompt:
        target = view.figures.get(self.target)
        if target is None:
            return Prompt(title=_("Roll the damage"), detail=self.blow.explained())
        title = _("Roll the damage to {name}", name=target)
        return Prompt(title=title, detail=self.explained(view), target=target.at)


def plan_damage(world: World, attacker: FigureId, target: FigureId, blow: Blow) -> DamagePlan:
    figure, shield = world.figure(target), True
    if blow.delivery:
        applied = traits_on_attack(world, blow.delivery, figure)
        traits = tuple(each for each in applied if each.kind != "modifier")
        blow = evolve(blow, dice=with_bonuses(blow.dice, traits), traits=traits)
        shield = not of_kind(traits, "ignore_shield")
    layers = tuple(protections(world.tables, figure, blow.from_behind, shield=shield))
    return DamagePlan(by=(attacker,), dice=blow.dice, target=target, blow=blow, protections=layers)


def with_st_lost(world: World, target: FigureId, loss: int) -> World:
    if not loss:
        return world
    figure, fight = world.figures[target], world.fight
    # A new wound is judged by the present rules, but brings nobody back.
    if figure.dead_below is not None and figure.health >= figure.dead_below:
        figure = evolve(figure, dead_below=None)
    world = world.with_figure(evolve(figure, health=figure.health - loss, tended=False))
    return world.with_fight(hurt=fight.hurt | {target}) if fight else world


class Wounded(Event[World], kind="wounded"):
    target: FigureId
    by: FigureId
    blow: Blow
    throw: Throw
    force: int
    protections: tuple[Modifier, ...]
    loss: int

    def apply(self, world: World) -> World:
        world = with_st_lost(world, self.target, self.loss)
        fight = world.fight
        if fight is None or not self.loss or not self.blow.melee:
            return world
        return world.with_fight(blows=fight.blows | {(self.by, self.target)})

    def log_line(self, reader: Reader[World]) -> Line:
        reasons = [factor.explained() for factor in self.blow.factors]
        reasons += (trait.explained() for trait in self.blow.traits)
        if not reader.knows(self.target):
            return Line(
                throw=self.throw,
                text=self._sum(stopped=0, result=self.force),
                verdict=_("{points} damage before protection", points=self.force),
                detail=Joined(reasons) or None,
                pop=(self.target, "!"),
            )
        reasons[:0] = (reason.explained(reader.world.tables) for reason in self.blow.adjustments)
        protection = _protection(self.protections, self.blow)
        coming = min(self.force, protection)
        for layer in self.protections:
            what = reader.ware(layer.source) if layer.source else _("Natural armour")
            if stopped := min(coming, layer.value):
                reasons.append(_("{what} stops {points}", what=what, points=stopped))
            coming -= stopped
        if self.protections and self.blow.from_behind:
            reasons.append(_("from behind"))
        return Line(
            throw=self.throw,
            text=self._sum(protection, self.loss),
            verdict=_("{points} damage", points=self.loss) if self.loss else _("no damage"),
            detail=Joined(reasons) or None,
            pop=(self.target, Signed(-self.loss) if self.loss else "0"),
        )

    def _sum(self, stopped: int, result: int) -> Localizable | None:
        """The arithmetic, such as "(7 − 1) × 2 − 3 = 9", unless the die alone says it."""
        shown, bonus = self.throw.shown, self.blow.dice.bonus
        text = f"{shown} {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else str(shown)
        shares = factors_text(self.blow.traits)
        if self.blow.factors or shares:
            text = f"({text})" if bonus else text
            text += "".join(f" × {factor.value}" for factor in self.blow.factors)
        if text == str(shown) and not (shares or stopped):
            return None
        rest = (f" − {stopped}" if stopped else "") + (f" = {result}" if result else " ≤ 0")
        return Joined((text, *shares, rest), "") if shares else text + rest


class Fell(Event[World], kind="fell"):
    figure: FigureId
    dead: bool

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        if self.dead:
            return Line(verdict=_("{name} is dead.", name=name), tone="critical")
        return Line(verdict=_("{name} is out of the fight.", name=name), tone="critical")


def require_alive(world: World, *figures: FigureId) -> None:
    for figure in map(world.figure, figures):
        if world.is_dead(figure.id):
            raise Refusal("dead", "{name} is dead.", name=figure)


def require_conscious(world: World, *figures: FigureId) -> None:
    """Refuses figures at ST 0 or less, unless the game master waives it."""
    for figure in map(world.figure, figures):
        if figure.health <= 0:
            raise Waivable("out", "{name} is out of action and cannot do that.", name=figure)


async def roll_damage(game: Game[World], attacker: FigureId, target: FigureId, blow: Blow) -> None:
    plan, throw = await roll(lambda: plan_damage(game.world, attacker, target, blow))
    force, loss = plan.blow.force(throw.shown), plan.loss(throw.shown)
    wound = Wounded(target, attacker, plan.blow, throw, force, plan.protections, loss)
    await apply_loss(game, target, wound)
    if blow.delivery:
        await name_secret_traits(game, plan.blow.traits)
        await after_hit(game, blow.delivery, target, loss)
    elif game.world.tables.traits:
        await after_wound(game, target, loss)


def _fate(world: World, figure: FigureId) -> tuple[bool, bool]:
    return world.figure(figure).up, world.is_dead(figure)


async def apply_loss(game: Game[World], target: FigureId, loss: Event[World]) -> None:
    """Applies an event that costs ST, and reports if the target falls or dies of it."""
    # Another hit may have felled the target while this one waited for its dice.
    before = _fate(game.world, target)
    await loss
    if _fate(game.world, target) != before:
        await Fell(target, game.world.is_dead(target))
    await alert(game, target)
