"""Dodging: no attack this turn, and attackers roll four dice. § Ausweichen"""

from collections.abc import Iterator
from fractions import Fraction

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
    choose,
    evolve,
)
from tischrunde.i18n import Joined, Percent, _
from tischrunde.rulesets.kerr.rules.character.gear import melee_weapon
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackPlan, Planner
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.energy import let_fade
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.map.walking import contacts


def dice_for_dodging(world: World, target: FigureId) -> int:
    """The dice that a check against this target gains: the fourth, if it dodges."""
    dodges, rulings = world.fight and target in world.fight.dodging, world.tables.rulings
    return rulings.dodge_dice - rulings.check_dice if dodges else 0


def uses_up_dodge(world: World, plan: AttackPlan) -> bool:
    return plan.dodged and world.tables.rulings.dodge_covers == "one_attack"


class Dodged(Event[World], kind="dodged"):
    figure: FigureId
    early: bool = False

    def apply(self, world: World) -> World:
        fight, own = world.fighting, {self.figure}
        early = fight.dodged_early | own if self.early else fight.dodged_early
        return world.with_fight(dodging=fight.dodging | own, dodged_early=early)

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} dodges", name=reader.name(self.figure)))


class StoodGround(Event[World], kind="stood-ground"):
    figure: FigureId
    target: FigureId | None = None
    """The attacker at whom it will strike back."""

    def apply(self, world: World) -> World:
        fight = evolve(world.fighting, asked_to_dodge=world.fighting.asked_to_dodge | {self.figure})
        if self.target:
            fight = evolve(fight, striking_back=fight.striking_back | {(self.figure, self.target)})
        return world.replace(fight=fight)


class Dodge(Action, kind="dodge"):
    pace = Pace.HALF
    in_contact = InContact.SIDESTEP
    while_dodging = True
    rank = Rank(start=10, step=20, other=70)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        world, own = tap.world, tap.figure
        if tap.situation == "start" and own.id not in world.fighting.dodged_early:
            return
        if tap.situation != "step" or contacts(world, own, tap.at):
            yield cls(own.id, path=tap.path)

    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        if self.figure not in game.world.fighting.dodged_early:
            await Dodged(self.figure)

    def describe(self, world: World) -> Offer:
        if self.figure in world.fighting.dodged_early:
            return Offer(
                label=_("Move here") if self.path else _("Stay here"),
                command=self,
                title=_("{name} is dodging and may still move", name=world.figures[self.figure]),
                detail=_("Tap a marked hex, or stay."),
            )
        return Offer(
            label=_("Dodge"),
            command=self,
            title=_("{name} dodges", name=world.figures[self.figure]),
            detail=_(
                "No attack this turn, but attackers roll {count} dice.",
                count=world.tables.rulings.dodge_dice,
            ),
        )


class DodgeChoice(Choice[World]):
    attacker: FigureId
    standing: Fraction
    dodging: Fraction

    def prompt(self, view: World) -> Prompt:
        attacker, target = view.figures[self.attacker], view.figures[self.by[0]]
        stand, dodge = _("Stand firm"), _("Dodge")
        if not attacker.veiled:
            stand = _("Stand firm · hit {chance}", chance=Percent(self.standing))
            dodge = _("Dodge · hit {chance}", chance=Percent(self.dodging))
        labels = {"strike back": _("Stand firm and strike back"), "stand": stand, "dodge": dodge}
        cost = (
            _("Dodging lets the gathered energy fade.")
            if target.charges
            else _("Whoever dodges cannot attack this turn.")
        )
        return Prompt(
            title=_("{attacker} attacks {target}. Dodge?", attacker=attacker, target=target),
            detail=Joined((cost, _("The answer holds against all attackers.")), " "),
            options=tuple(Option(key, labels[key]) for key in self.options),
            target=target.at,
        )


def standing_order(figure: Figure) -> Order:
    """The figure's order on dodging. A mage who would lose gathered energy is always asked."""
    return Order.ASK if figure.charges else figure.order("dodge")


def may_dodge_early(world: World, figure: Figure) -> bool:
    fight = world.fight
    return (
        fight is not None
        and world.tables.rulings.late_dodge
        and figure.side in fight.order[fight.position + 1 :]
        and not world.stays_out(figure)
        and figure.id not in fight.asked_to_dodge
        and figure.id not in fight.dodged_early
    )


def plan_dodge(world: World, target_id: FigureId, planner: Planner) -> DodgeChoice | None:
    target = world.figures.get(target_id)
    if not target or not may_dodge_early(world, target) or standing_order(target) is not Order.ASK:
        return None
    attack = planner(world)
    # Naming the blow now spares the player the tap for it later in the turn.
    armed = target.natural_attack or melee_weapon(world.tables, target)
    back = ("strike back",) if armed and attack.blow.melee and not target.charges else ()
    return DodgeChoice(
        by=(target.id,),
        options=(*back, "stand", "dodge"),
        attacker=attack.attacker,
        standing=attack.check.success,
        dodging=planner(Dodged(target.id).apply(world)).check.success,
    )


async def offer_dodge(game: Game[World], target: FigureId, planner: Planner) -> None:
    """Lets an attacked figure dodge if its side has not acted yet. § none: our ruling"""
    if (figure := game.world.figures.get(target)) and standing_order(figure) is Order.NEVER:
        return
    answer = await choose(lambda: plan_dodge(game.world, target, planner))
    figure = game.world.figures.get(target)
    by_order = (
        figure and standing_order(figure) is Order.ALWAYS and may_dodge_early(game.world, figure)
    )
    if by_order:
        planner(game.world)  # Nobody dodges an attack that cannot be made.
    if answer == "dodge" or by_order:
        await Dodged(target, early=True)
        await let_fade(game, target)
    elif answer == "stand":
        await StoodGround(target)
    elif answer == "strike back":
        await StoodGround(target, planner(game.world).attacker)
