"""The course of a blow or a shot, with the riposte that may answer it."""

from contextlib import suppress
from dataclasses import dataclass

from tischrunde.dice import Throw
from tischrunde.engine import (
    Choice,
    Event,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Offer,
    Option,
    Order,
    Prompt,
    Reader,
    choose,
    evolve,
    roll,
    roll_if,
)
from tischrunde.i18n import Joined, Localizable, Refusal, _, in_context
from tischrunde.rulesets.alpha.rules.combat.attacks import (
    Attacked,
    AttackPlan,
    DamageRoll,
    Manner,
    attack_title,
    plan_attack,
)
from tischrunde.rulesets.alpha.rules.combat.parrying import offer_parry
from tischrunde.rulesets.alpha.rules.combat.phases import TookTurn, require_action, require_turn
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest
from tischrunde.rulesets.alpha.rules.combat.wounds import hurt
from tischrunde.rulesets.alpha.rules.magic.casting import fight_while_casting, with_risk
from tischrunde.rulesets.alpha.rules.world import Phase, Plan, World
from tischrunde.tabletop.combat.targets import FoundNoTarget, another_target, come_out
from tischrunde.tabletop.map.walking import Moved, contacts, natural_facing
from tischrunde.tabletop.petition_texts import offer_text


async def attack(
    game: Game[World],
    attacker: FigureId,
    target: FigureId,
    manner: Manner,
    *,
    awaited: bool = False,
) -> None:
    await come_out(game, attacker)
    # Parries and ripostes are paid for in rounds, which a brawl does not have.
    counts = manner == "brawl" or await offer_parry(game, attacker, target, manner)

    def plan() -> AttackPlan:
        return plan_attack(
            game.world, attacker, target, manner, parry_counts=counts, awaited=awaited
        )

    rolled = await roll_if(lambda: None if (planned := plan()).helpless else planned)
    done, throw = rolled or (plan(), None)
    hit = throw is None or throw.shown in done.hitting
    await Attacked(attacker, target, manner, done.weapon, throw, done.bonuses, done.armour, hit)
    if hit:
        _request, damage = await roll(
            lambda: DamageRoll(by=(attacker,), dice=done.damage, target=target)
        )
        await hurt(game, target, done.loss(damage.shown), throw=damage, sum_text=_sum(done, damage))
    elif manner in ("strike", "riposte") and counts:
        with suppress(Refusal):  # One of the two fell, or the fight ended, while the dice rolled.
            await _riposte(game, target, attacker)


def _sum(plan: AttackPlan, throw: Throw) -> str:
    terms = [f" {'+' if n > 0 else '−'} {abs(n)}" for n in (plan.damage.bonus, -plan.soaked) if n]
    loss = plan.loss(throw.shown)
    return f"{throw.shown}{''.join(terms)} {'=' if loss else '≤'} {loss}" if terms else ""


@dataclass(frozen=True, kw_only=True)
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
        fight = world.fighting
        return world.replace(fight=evolve(fight, riposted=fight.riposted | {self.figure}))

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} tries a riposte", name=reader.name(self.figure)))


async def _riposte(game: Game[World], figure: FigureId, enemy: FigureId) -> None:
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


class Planned(Event[World], kind="planned"):
    figure: FigureId
    plan: Plan

    def apply(self, world: World) -> World:
        fight = world.fighting
        return world.replace(fight=evolve(fight, plans={**fight.plans, self.figure: self.plan}))

    def audience(self, world: World) -> tuple[FigureId]:
        return (self.figure,)


async def _strike(
    game: Game[World], figure: FigureId, target: FigureId | None, awaited: bool
) -> None:
    def near() -> list[FigureId]:
        return [enemy.id for enemy in contacts(game.world, game.world.figure(figure))]

    await TookTurn(figure, spends_action=True)
    await fight_while_casting(game, figure)
    if not game.world.figure(figure).up:  # Felled by a miscast.
        return None
    while target := target if target in near() else await another_target(figure, near):
        world = game.world
        await Planned(figure, Plan("strike", target))
        await Moved(
            figure, (), natural_facing(world, world.figures[figure], (), world.figures[target])
        )
        try:
            return await attack(game, figure, target, "strike", awaited=awaited)
        except Refusal as refusal:
            if refusal.code not in ("target-gone", "out-of-reach"):
                raise
            target = None
    return await FoundNoTarget(figure)


def previewed(
    world: World, offer: Offer, attacker: FigureId, target: FigureId, manner: Manner
) -> Offer:
    """The offer with its attack's title, odds and target. `world` is the one after the move."""
    own, other = world.figures[attacker], world.figures[target]
    offer = evolve(offer, title=attack_title(manner, own, other), target=other.at)
    with suppress(Refusal):
        plan = plan_attack(world, attacker, target, manner)
        return evolve(
            offer,
            chance=plan.known_chance(world),
            detail=Joined((offer.detail, plan.explained(world)), " "),
        )
    return offer


class Strike(FigureCommand[World], kind="strike"):
    target: FigureId

    def check(self, world: World) -> None:
        require_action(world, require_turn(world, self.figure, Phase.MELEE))
        plan_attack(world, self.figure, self.target, "strike")

    async def run(self, game: Game[World]) -> None:
        await _strike(game, self.figure, self.target, awaited=False)

    def offer(self, world: World) -> Offer:
        risk = (
            _("The spell then needs a save against Magia.")
            if self.figure in world.fighting.casting
            else None
        )
        offer = Offer(
            label=with_risk(world, self.figure, in_context("action", "Attack")),
            command=self,
            detail=risk,
            warns=risk is not None,
            refusal=self.refusal(world),
        )
        return previewed(world, offer, self.figure, self.target, "strike")

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))


class StrikeAsPlanned(FigureCommand[World], kind="strike-as-planned"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        await _strike(
            game, self.figure, game.world.fighting.plans[self.figure].target, awaited=True
        )
