"""An attack from its target to the wound, for blows, missiles and spells that fly.

§ Wie man Gegnern direkt was auf die Fresse haut
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tischrunde.dice import Grade
from tischrunde.engine import FigureCommand, FigureId, Game, Lying, evolve, roll
from tischrunde.engine.world import no_fight
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.mechanisms.traits import Manner as TraitManner
from tischrunde.rulesets.kerr.rules.character.gear import Modifier, can_wield, weakness_penalty
from tischrunde.rulesets.kerr.rules.checks import target_number
from tischrunde.rulesets.kerr.rules.combat.attack_records import (
    AttackBegun,
    Attacked,
    AttackPlan,
    Manner,
    WeaponLost,
)
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, coming_from, roll_damage
from tischrunde.rulesets.kerr.rules.combat.dodging import (
    dice_for_dodging,
    offer_dodge,
    uses_up_dodge,
)
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import (
    HeldFire,
    holds_fire,
    roll_past_friends,
)
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.skills.learning import learner_roll, practise
from tischrunde.rulesets.kerr.rules.world import Fight, Intent, World
from tischrunde.rulesets.kerr.tables import Tables, Weapon
from tischrunde.tabletop.combat.targets import (
    FoundNoTarget,
    choose_another_target,
    require_enemy_still,
    reveal_attacker,
)
from tischrunde.tabletop.inventory.ground import Dropped
from tischrunde.tabletop.map.lighting import darkness_penalty
from tischrunde.tabletop.map.walking import enemies
from tischrunde.tabletop.mechanisms.attacks import name_secret_traits, of_kind, traits_on_attack
from tischrunde.tabletop.mechanisms.effects import after_hit
from tischrunde.tabletop.mechanisms.traits import Delivery, delivery_of, unawares

TARGET_LOST = ("target-gone", "friend", "out-of-reach", "no-sight", "line-blocked", "no-last-shot")
_MISHAPS = (Grade.FUMBLE, Grade.DISASTER)
_MANNERS: dict[Manner, TraitManner] = {
    "charge": "charge",
    "dive": "charge",
    "shoot": "missile",
    "throw": "throw",
    "cast": "spell",
}
"""What a trait calls each manner. Any other is "melee"."""


async def attack(
    game: Game[World], method: "AttackMethod", target: FigureId | None, intent: Intent | None = None
) -> None:
    """Roll against DX, then roll damage. `intent` is the move that declared the attack, if any.

    § Fernkampfwaffen § Exkurs: Kritische Würfel-Würfe
    """
    attacker = method.attacker

    # 1. The target, or another one if it is gone.
    target = target or await choose_another_target(attacker, lambda: method.targets(game.world))
    if target is None:
        return await FoundNoTarget(attacker)

    begun = game.world

    def planner(world: World) -> AttackPlan:
        if intent and world.fight is None:
            raise no_fight()
        require_enemy_still(begun, world, attacker, target)
        plan = method.plan(world, target)
        # The attack gives its maker away, but it is still the one that nobody saw coming.
        if (delivery := plan.blow.delivery) and unawares(begun, attacker, target):
            return with_traits(world, plan, evolve(delivery, unaware=True))
        return plan

    # 2. The target may dodge. A parting blow or a brawl is not declared, so nobody is asked.
    if intent:
        if await holds_fire(game, attacker, target, intent, planner):
            return await HeldFire(attacker)
        await reveal_attacker(game, attacker)
        method.prepare(game.world)
        await offer_dodge(game, target, planner)

    # 3. A missile has to get past the friends in the line of fire.
    if isinstance(method, Missile) and (friend := await roll_past_friends(game, attacker, planner)):
        return await method.hit_friend(game, planner(game.world), friend)

    # 4. The check against DX.
    plan, throw = await roll(lambda: planner(game.world))
    result, dodge_spent = plan.result(throw), uses_up_dodge(game.world, plan)
    lost = plan.weapon if result.grade in _MISHAPS else None
    await method.use_up(game, plan, None if lost else game.world.figures[target].at)
    await Attacked(
        attacker, target, plan.manner, plan.weapon, result, plan.dodged, dodge_spent, plan.label
    )
    if plan.traits:
        await name_secret_traits(game, plan.traits)
    if plan.practises:
        await practise(game, attacker, plan.practises, result.grade)

    # 5. On 17 the weapon falls, and on 18 it breaks.
    if lost:
        await lose_weapon(game, attacker, lost, destroyed=result.grade is Grade.DISASTER)

    # 6. A hit rolls damage, and what protection leaves of it wounds the target.
    if result.grade.succeeds:
        if blow := method.blow(plan):
            await roll_damage(game, attacker, target, blow.graded(game.world.tables, result.grade))
        elif plan.blow.delivery:
            await after_hit(game, plan.blow.delivery, target, 0)
        await method.after_hit(game, target, result.grade)
    return None


async def lose_weapon(game: Game[World], figure: FigureId, weapon: str, destroyed: bool) -> None:
    own = game.world.figures[figure]
    # Off the map there is no hex to lie in, so the weapon only leaves the hand.
    if not destroyed and own in game.world.on_map:
        await Dropped(figure, Lying(weapon, own.hex, figure))
    await WeaponLost(figure, weapon, destroyed)


@dataclass
class AttackMethod:
    """What differs between kinds of attack. Without a subclass it is a blow in close combat."""

    attacker: FigureId
    plan: Callable[[World, FigureId], AttackPlan]
    """Plans the attack on a target, or refuses it."""

    def targets(self, world: World) -> list[FigureId]:
        possible = []
        for enemy in enemies(world, world.figure(self.attacker)):
            with suppress(Refusal):
                possible.append(self.plan(world, enemy.id).target)
        return possible

    def prepare(self, world: World) -> None:
        """Notes what a declared attack is made with, once it is certain to be made."""

    def blow(self, plan: AttackPlan) -> Blow | None:
        """The damage that a hit deals, if any."""
        return plan.blow

    async def use_up(self, game: Game[World], plan: AttackPlan, lands: Hex | None) -> None:
        """Spends the arrow or the energy. `lands` is `None` if the weapon fell or broke."""

    async def after_hit(self, game: Game[World], target: FigureId, grade: Grade) -> None:
        """What a hit does besides its damage."""


class Missile(AttackMethod):
    """An attack that flies along a line of fire. § Fernkampfwaffen"""

    async def hit_friend(self, game: Game[World], plan: AttackPlan, friend: FigureId) -> None:
        own, other = game.world.figures[self.attacker], game.world.figures[friend]
        await self.use_up(game, plan, other.at)
        await roll_damage(game, self.attacker, friend, coming_from(plan.blow, own, other))


class DeclaredAttack(FigureCommand[World]):
    """The attack that a figure declared with its move. The rules begin it when it is due."""

    sender = "rules"

    def method(self, world: World, intent: Intent) -> AttackMethod:
        raise NotImplementedError

    async def run(self, game: Game[World]) -> None:
        """Starts over without a target whenever the target is lost on the way."""
        intent = game.world.fighting.intents[self.figure]
        await AttackBegun(self.figure)
        target = intent.target
        while True:
            try:
                return await attack(game, self.method(game.world, intent), target, intent)
            except Refusal as refusal:
                if refusal.code not in TARGET_LOST:
                    raise
                target = None


def plan_attack(
    world: World,
    attacker: Figure,
    target: Figure,
    manner: Manner,
    weapon: str | None,
    blow: Blow,
    modifiers: Sequence[Modifier],
    skill: str | None = None,
    label: Name | None = None,
    enters_from: Hex | None = None,
) -> AttackPlan:
    """The check against adjusted DX that decides whether an attack hits."""
    tables, fight = world.tables, world.fight or Fight()
    rulings = tables.rulings
    if manner == "parting blow" or (attacker.id, target.id) in fight.openings:
        modifiers = [*modifiers, Modifier(rulings.disengage_bonus, "opening")]
    if dark := darkness_penalty(world, attacker, target):
        modifiers = [*modifiers, Modifier(-dark, "darkness")]
    needed = target_number(tables, attacker, "dx", *modifiers)
    practises = None if manner == "cast" else _practised(attacker, skill)
    count = rulings.check_dice + dice_for_dodging(world, target.id)
    dice = rulings.dice(count + (trial_dice(tables, attacker, skill) if practises else 0))
    plan = AttackPlan(
        by=(attacker.id,),
        dice=dice,
        awaited=True,
        aptitude=needed,
        check=world.cached_check(dice, needed.value),
        attacker=attacker.id,
        target=target.id,
        manner=manner,
        weapon=weapon,
        dodged=target.id in fight.dodging,
        blow=blow,
        label=label,
        practises=practises,
    )
    if not tables.traits:
        return plan
    delivery = delivery_of(attacker, target, _MANNERS.get(manner, "melee"), weapon, enters_from)
    return with_traits(world, plan, delivery)


def with_traits(world: World, plan: AttackPlan, delivery: Delivery) -> AttackPlan:
    """The plan with the modifiers of the traits that apply, in place of any earlier ones."""
    traits = of_kind(traits_on_attack(world, delivery, world.figures[plan.target]), "modifier")
    others = (modifier for modifier in plan.aptitude.modifiers if modifier.cause != "trait")
    own = (Modifier(trait.amount, "trait", label=trait.name) for trait in traits)
    needed = evolve(plan.aptitude, modifiers=(*others, *own))
    return evolve(
        plan,
        aptitude=needed,
        check=world.cached_check(plan.check.dice, needed.value),
        blow=evolve(plan.blow, delivery=delivery),
        traits=traits,
    )


def _missing_skills(figure: Figure, skill: str | None) -> list[str]:
    missing = [skill] if skill and skill not in figure.skills else []
    if "shield" not in figure.skills and figure.shield_on_arm:
        missing.append("shield")
    return missing


def _practised(figure: Figure, skill: str | None) -> str | None:
    if not figure.learning:
        return None
    return next((key for key in _missing_skills(figure, skill) if key in figure.learning), None)


def trial_dice(tables: Tables, figure: Figure, skill: str | None) -> int:
    """The extra dice while the attack's skill is being learned. § Wie man neue Sachen lernt"""
    attempt = learner_roll(tables, figure, _practised(figure, skill))
    return attempt.extra_dice if attempt else 0


def weapon_penalties(
    tables: Tables, figure: Figure, weapon: Weapon | None, skill: str | None
) -> list[Modifier]:
    """The DX penalties for a missing skill, which counts once, and for too little ST.

    § Fertigkeiten § Waffen
    """
    modifiers = []
    if missing := _missing_skills(figure, skill):
        untried = [key for key in missing if key not in figure.learning]
        modifiers += [Modifier(tables.rulings.missing_skill, "skill", key) for key in untried[:1]]
        if attempt := learner_roll(tables, figure, _practised(figure, skill)):
            modifiers.append(attempt.modifier)
    if weapon and figure.st < weapon.min_st:
        require_strength(tables, figure, weapon)
        modifiers.append(Modifier(weakness_penalty(tables, figure, weapon), "strength"))
    return modifiers


def require_strength(tables: Tables, figure: Figure, weapon: Weapon) -> None:
    if not can_wield(tables, figure, weapon):
        raise Refusal(
            "too-weak",
            "{weapon} needs ST {least} and cannot be used with ST {st}.",
            weapon=weapon,
            least=weapon.min_st,
            st=figure.st,
        )
