"""The course of one attack, be it a blow, a shot, a riposte or a brawl.

`attack` is the rule and `plan_attack` has its numbers. The rest of this module words its requests,
log lines and preview. § Neue Kampfregeln
"""

from contextlib import suppress

from tischrunde.dice import Throw
from tischrunde.engine import (
    Choice,
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    Option,
    Order,
    Prompt,
    Reader,
    Roll,
    choose,
    evolve,
    roll,
    roll_if,
)
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.alpha.rules.combat.attack_plan import (
    AttackPlan,
    Manner,
    Part,
    attack_title,
    plan_attack,
    possible_attack,
    total,
    weapon_label,
)
from tischrunde.rulesets.alpha.rules.combat.parrying import offer_parry
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest
from tischrunde.rulesets.alpha.rules.combat.wounds import hurt
from tischrunde.rulesets.alpha.rules.magic.casting import fight_while_casting
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.combat.targets import require_enemy_still, reveal_attacker
from tischrunde.tabletop.mechanisms.attacks import name_secret_traits, of_kind
from tischrunde.tabletop.mechanisms.effects import after_hit
from tischrunde.tabletop.mechanisms.traits import unawares


async def attack(
    game: Game[World], attacker: FigureId, target: FigureId, manner: Manner, awaited: bool = False
) -> None:
    """Parry, attack roll, and then damage or a riposte. § Parade § Waffenschaden"""
    begun = game.world
    unaware = bool(begun.tables.traits) and unawares(begun, attacker, target)
    await reveal_attacker(game, attacker)

    # The target may parry quickly. That is paid for in rounds, which a brawl does not have.
    parry_counts = manner == "brawl" or await offer_parry(game, attacker, target, manner)

    def plan() -> AttackPlan:
        require_enemy_still(begun, game.world, attacker, target)
        return plan_attack(
            game.world,
            attacker,
            target,
            manner,
            parry_counts=parry_counts,
            awaited=awaited,
            unaware=unaware,
        )

    # The attacker rolls against the armour value. A helpless target is hit without a roll.
    rolled = await roll_if(lambda: None if (planned := plan()).helpless else planned)
    final, throw = rolled or (plan(), None)
    hit = throw is None or throw.shown in final.hit_faces
    await Attacked(attacker, target, manner, final.weapon, throw, final.bonuses, final.armour, hit)
    if final.traits:
        await name_secret_traits(game, final.traits)

    # A hit deals the weapon's damage. A blow that misses may be answered.
    if hit:
        _request, damage = await roll(
            lambda: DamageRoll(by=(attacker,), dice=final.damage, target=target)
        )
        loss, sum_text = final.loss(damage.shown), _damage_sum(final, damage)
        await hurt(game, target, loss, throw=damage, sum_text=sum_text, traits=final.damage_traits)
        if final.delivery:
            await after_hit(game, final.delivery, target, loss)
    elif manner in ("strike", "riposte") and parry_counts:
        with suppress(Refusal):  # One of the two fell, or the fight ended, while the dice rolled.
            await _riposte(game, target, attacker)


async def _riposte(game: Game[World], figure: FigureId, enemy: FigureId) -> None:
    """Once a round, a parrying figure strikes back if it wins a contest. § none: our ruling"""

    def order() -> Order:
        fight = game.world.fighting
        plan_attack(game.world, figure, enemy, "riposte")
        able = figure in fight.parries and figure not in fight.riposted
        return game.world.figures[figure].order("riposte") if able else Order.NEVER

    choice = RiposteChoice(by=(figure,), options=("riposte", "wait"))
    answer = await choose(lambda: choice if order() is Order.ASK else None)
    if answer == "riposte" or order() is Order.ALWAYS:
        await RiposteTried(figure)
        if await contest(game, figure, enemy):
            await fight_while_casting(game, figure)
            await attack(game, figure, enemy, "riposte")


class Attacked(Event[World], kind="attacked"):
    """An attack hit or missed. Without a throw, the target was helpless."""

    figure: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    throw: Throw | None
    bonuses: tuple[Part, ...]
    armour: tuple[Part, ...]
    hit: bool

    def log_line(self, reader: Reader[World]) -> Line:
        used = weapon_label(reader.world.tables, reader.figure(self.figure), self.weapon)
        text: Localizable | None = None if self.throw else _("helpless: hit without a roll")
        verdict = _("hit") if self.hit else _("miss")
        bonuses = armour = None
        if self.throw and reader.knows(self.target):
            armour = Joined(part.explained() for part in self.armour)
        if self.throw and reader.knows(self.figure):
            face, bonuses = self.throw.shown, Joined(part.explained() for part in self.bonuses)
            text = rolled = face + total(self.bonuses)
            if reader.knows(self.target):
                text = _("{total} against {target}", total=rolled, target=total(self.armour))
                if self.hit and rolled < total(self.armour):
                    verdict = _("a {face} always hits", face=face)
                elif not self.hit and rolled >= total(self.armour):
                    verdict = _("a {face} always misses", face=face)
        return Line(
            title=attack_title(self.manner, reader.name(self.figure), reader.name(self.target)),
            throw=self.throw,
            text=text,
            verdict=verdict,
            tone="good" if self.hit else "bad",
            detail=Joined((used, bonuses, armour), " · "),
            pop=None if self.hit else (self.target, "✕"),
        )


class DamageRoll(Roll[World]):
    target: FigureId

    def prompt(self, view: World) -> Prompt:
        target = view.figures.get(self.target)
        if target is None:
            return Prompt(title=_("Roll the damage"))
        return Prompt(title=_("Roll the damage to {name}", name=target), target=target.at)


def _damage_sum(plan: AttackPlan, throw: Throw) -> str:
    """The arithmetic. A factor stands as a percentage, which reads the same in any language."""
    bonus, soaked = (
        f" {'+' if n > 0 else '−'} {abs(n)}" if n else "" for n in (plan.damage.bonus, -plan.soaked)
    )
    factors = "".join(f" × {each.amount}\u00a0%" for each in of_kind(plan.traits, "damage_factor"))
    rolled = f"({throw.shown}{bonus})" if bonus and factors else f"{throw.shown}{bonus}"
    loss = plan.loss(throw.shown)
    result = f"{'=' if loss else '≤'} {loss}"
    return f"{rolled}{factors}{soaked} {result}" if bonus or factors or soaked else ""


class RiposteChoice(Choice[World]):
    def prompt(self, view: World) -> Prompt:
        return Prompt(
            title=_("The blow missed {name}. Riposte?", name=view.figures[self.by[0]]),
            detail=_("After a won reflex contest, once a round."),
            options=(Option("riposte", _("Riposte")), Option("wait", _("Not now"))),
        )


class RiposteTried(Event[World], kind="riposte-tried"):
    figure: FigureId

    def apply(self, world: World) -> World:
        return world.with_fight(riposted=world.fighting.riposted | {self.figure})

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} tries a riposte", name=reader.name(self.figure)))


def with_preview(world: World, offer: Offer, target: FigureId, manner: Manner) -> Offer:
    """The offer with its attack's title, odds and target. `world` is the one after the move."""
    own, other = world.figure(offer.command.actor or ""), world.figures[target]
    offer = evolve(offer, title=attack_title(manner, own, other), target=other.at)
    if plan := possible_attack(world, own.id, target, manner):
        detail = Joined((offer.detail, plan.explained(world)), " ")
        return evolve(offer, chance=plan.known_chance(world), detail=detail)
    return offer
