"""The parry, in turn and out of it. § Parade"""

from __future__ import annotations

from fractions import Fraction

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
)
from tischrunde.i18n import Joined, Localizable, Percent, Refusal, Signed, _
from tischrunde.rulesets.alpha.rules.character.derived import parry_value
from tischrunde.rulesets.alpha.rules.combat.actions import Rank, Reaction
from tischrunde.rulesets.alpha.rules.combat.attack_plan import (
    Manner,
    can_be_parried,
    is_helpless,
    plan_attack,
)
from tischrunde.rulesets.alpha.rules.combat.phases import engaged
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest, contest_chance
from tischrunde.rulesets.alpha.rules.magic.casting import (
    SPELL_RISK,
    fight_while_casting,
    with_spell_risk,
)
from tischrunde.rulesets.alpha.rules.world import ACTING_PHASES, World


class Parry(Reaction, FigureCommand[World], kind="parry"):
    """Raises the armour value to the end of the round. It is possible at any time in one."""

    rank = Rank(react=10)

    def check(self, world: World) -> None:
        super().check(world)
        figure, fight = world.figures[self.figure], world.fighting
        if fight.phase not in ACTING_PHASES:
            raise Refusal("not-now", "A parry begins after the initiative.")
        if self.figure in fight.parries:
            raise Refusal("parrying", "{name} is already parrying.", name=figure)
        if self.figure in fight.indebted:
            raise Refusal(
                "indebted", "{name} cannot borrow an action in two rounds running.", name=figure
            )

    async def run(self, game: Game[World]) -> None:
        await self.result(game.world)
        await fight_while_casting(game, self.figure)

    def result(self, world: World, *, quick: bool = False) -> Parried:
        """The parry's value, and whether it borrows the next round's action."""
        figure, fight = world.figures[self.figure], world.fighting
        own_turn = self.figure in fight.ahead if fight.ahead else fight.side == figure.side
        borrowed = self.figure in fight.spent
        value = parry_value(world.tables, figure, out_of_turn=quick or borrowed or not own_turn)
        return Parried(self.figure, value, borrowed)

    def offer(self, world: World) -> Offer:
        figure = world.figures[self.figure]
        offer = Offer(
            label=_("Parry {value}", value=Signed(self.result(world).value)),
            command=self,
            title=_("{name} parries", name=figure),
            detail=_cost_text(borrowed=self.figure in world.fighting.spent),
            minor=not engaged(world, figure),
            refusal=self.refusal(world),
        )
        return with_spell_risk(world, offer)


async def offer_parry(
    game: Game[World], attacker: FigureId, target: FigureId, manner: Manner
) -> bool:
    """Lets the target parry quickly, and returns whether any parry counts against this attack.

    It is asked once a round, and has to win a reflex contest. § Initiative und Reihenfolge
    """

    def plan() -> ParryChoice | None:
        world = game.world
        unguarded = plan_attack(world, attacker, target, manner)
        parried = _quick_parry(world, target, manner)
        asks = world.figures[target].order("parry") is Order.ASK
        if parried is None or not asks or world.figures[attacker].hidden:
            return None
        guarded = plan_attack(parried.apply(world), attacker, target, manner)
        # A parry that changes nothing is no real choice, unless to say so gave a secret away.
        if guarded.chance >= unguarded.chance and not world.figures[attacker].secret:
            return None
        return ParryChoice(
            by=(target,),
            options=("stand", "parry"),
            attacker=attacker,
            value=parried.value,
            unguarded=unguarded.chance,
            guarded=guarded.chance,
        )

    answer = await choose(plan)
    order = game.world.figures[target].order("parry")
    parried = _quick_parry(game.world, target, manner)
    if answer == "stand":
        await ParryDeclined(target)
    elif parried and (answer == "parry" or order is Order.ALWAYS):
        await parried
        await fight_while_casting(game, target)
        return await contest(game, target, attacker)
    return True


def _quick_parry(world: World, figure: FigureId, manner: Manner) -> Parried | None:
    """The parry that the figure could make against an attack now, if it is worth anything.

    To a helpless caster even +0 is, since it turns a sure hit into a roll.
    """
    tables, fight, parry = world.tables, world.fighting, Parry(figure)
    if not can_be_parried(tables, manner) or figure in fight.asked_to_parry or parry.refusal(world):
        return None
    result = parry.result(world, quick=True)
    return result if result.value > 0 or is_helpless(tables, fight, figure, manner) else None


class Parried(Event[World], kind="parried"):
    figure: FigureId
    value: int
    borrowed: bool

    def apply(self, world: World) -> World:
        fight, own = world.fighting, {self.figure}
        parries, spent = {**fight.parries, self.figure: self.value}, fight.spent | own
        borrowed = fight.borrowed | own if self.borrowed else fight.borrowed
        return world.with_fight(parries=parries, spent=spent, borrowed=borrowed)

    def log_line(self, reader: Reader[World]) -> Line:
        value = _("armour {value}", value=Signed(self.value))
        return Line(
            title=_("{name} parries", name=reader.name(self.figure)),
            text=value if reader.knows(self.figure) else None,
            detail=_cost_text(borrowed=True) if self.borrowed else None,
        )


class ParryDeclined(Event[World], kind="parry-declined"):
    figure: FigureId

    def apply(self, world: World) -> World:
        return world.with_fight(asked_to_parry=world.fighting.asked_to_parry | {self.figure})


class ParryChoice(Choice[World]):
    attacker: FigureId
    value: int
    unguarded: Fraction
    guarded: Fraction

    def prompt(self, view: World) -> Prompt:
        attacker, target = view.figures[self.attacker], view.figures[self.by[0]]
        casting = target.id in view.fighting.casting
        stand = _("Keep casting, whoever attacks") if casting else _("No parry this round")
        parry = _("Parry {value}", value=Signed(self.value))
        at_stake = _("{name} is casting and so is helpless. A parry risks the spell.", name=target)
        quick = contest_chance(view, target, attacker)
        reflexes: Localizable = _("It counts against this attack after a won reflex contest.")
        if quick is not None:
            reflexes = _(
                "It counts against this attack after a won reflex contest ({chance}).",
                chance=Percent(quick),
            )
            hit = quick * self.guarded + (1 - quick) * self.unguarded
            stand = _("{choice} · hit {chance}", choice=stand, chance=Percent(self.unguarded))
            parry = _("{choice} · hit {chance}", choice=parry, chance=Percent(hit))
        cost = _cost_text(borrowed=target.id in view.fighting.spent)
        notes = (at_stake, reflexes, cost, SPELL_RISK) if casting else (reflexes, cost)
        return Prompt(
            title=_("{attacker} attacks {target}. Parry?", attacker=attacker, target=target),
            detail=Joined(notes, " "),
            options=(Option("stand", stand), Option("parry", parry)),
            target=target.at,
        )


def _cost_text(*, borrowed: bool) -> Localizable:
    if borrowed:
        return _("It costs the next round’s action.")
    return _("It costs this round’s action.")
