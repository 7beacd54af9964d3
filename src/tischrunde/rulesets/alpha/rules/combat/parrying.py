"""The parry, in turn and out of it."""

from dataclasses import dataclass
from fractions import Fraction

from tischrunde.engine import (
    Choice,
    Command,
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
from tischrunde.i18n import Joined, Localizable, Percent, Refusal, Signed, _
from tischrunde.rulesets.alpha.rules.character.derived import parry_value
from tischrunde.rulesets.alpha.rules.combat.attacks import Manner, is_helpless, plan_attack
from tischrunde.rulesets.alpha.rules.combat.reflexes import contest, contest_chance
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic.casting import fight_while_casting, with_risk
from tischrunde.rulesets.alpha.rules.world import ACTING_PHASES, World
from tischrunde.tabletop.petition_texts import offer_text


class Parried(Event[World], kind="parried"):
    figure: FigureId
    value: int
    borrowed: bool

    def apply(self, world: World) -> World:
        fight, own = world.fighting, {self.figure}
        return world.replace(
            fight=evolve(
                fight,
                parries={**fight.parries, self.figure: self.value},
                spent=fight.spent | own,
                borrowed=fight.borrowed | own if self.borrowed else fight.borrowed,
            )
        )

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(
            title=_("{name} parries", name=reader.name(self.figure)),
            text=_("armour {value}", value=Signed(self.value))
            if reader.knows(self.figure)
            else None,
            detail=_("It costs the next round’s action.") if self.borrowed else None,
        )


def cost(world: World, figure: FigureId) -> Localizable:
    fight = world.fighting
    action = (
        _("It costs the next round’s action.")
        if figure in fight.spent
        else _("It costs this round’s action.")
    )
    return Joined(
        (
            action,
            _("The spell then needs a save against Magia.") if figure in fight.casting else None,
        ),
        " ",
    )


class Parry(Command[World], kind="parry"):
    """Possible at any time in a round. It lasts to its end."""

    figure: FigureId

    @property
    def occupies(self) -> str:
        """So that a caster's spell waits for the save."""
        return self.figure

    def guard(self, world: World) -> Parried:
        figure, fight = world.figures[self.figure], world.fighting
        own_turn = self.figure in fight.ahead if fight.ahead else fight.side == figure.side
        borrowed = self.figure in fight.spent
        return Parried(
            self.figure,
            parry_value(world.tables, figure, out_of_turn=borrowed or not own_turn),
            borrowed,
        )

    def check(self, world: World) -> None:
        figure, fight = world.figure(self.figure), world.fighting
        if not figure.up or figure.at is None:
            raise Refusal("out", "{name} is out of the fight.", name=figure)
        if fight.phase not in ACTING_PHASES:
            raise Refusal("not-now", "A parry begins after the initiative.")
        if self.figure in fight.parries:
            raise Refusal("parrying", "{name} is already parrying.", name=figure)
        if self.figure in fight.indebted:
            raise Refusal(
                "indebted", "{name} cannot borrow an action in two rounds running.", name=figure
            )

    async def run(self, game: Game[World]) -> None:
        await self.guard(game.world)
        await fight_while_casting(game, self.figure)

    def offer(self, world: World) -> Offer:
        label = _("Parry {value}", value=Signed(self.guard(world).value))
        return Offer(
            label=with_risk(world, self.figure, label),
            command=self,
            title=_("{name} parries", name=world.figures[self.figure]),
            detail=cost(world, self.figure),
            warns=self.figure in world.fighting.casting,
            refusal=self.refusal(world),
        )

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))


class ParryDeclined(Event[World], kind="parry-declined"):
    figure: FigureId

    def apply(self, world: World) -> World:
        fight = world.fighting
        return world.replace(
            fight=evolve(fight, asked_to_parry=fight.asked_to_parry | {self.figure})
        )


@dataclass(frozen=True, kw_only=True)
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
        return Prompt(
            title=_("{attacker} attacks {target}. Parry?", attacker=attacker, target=target),
            detail=Joined((at_stake if casting else None, reflexes, cost(view, target.id)), " "),
            options=(Option("stand", stand), Option("parry", parry)),
            target=target.at,
        )


def _quick_parry(world: World, figure: Figure, manner: Manner) -> Parried | None:
    """The parry that the figure could throw up now, if it is worth anything.

    To a helpless caster even +0 is, since it turns a sure hit into a roll.
    """
    covered = manner != "shoot" or world.tables.rulings.parry_against_missiles
    if not covered or figure.id in world.fighting.asked_to_parry or Parry(figure.id).refusal(world):
        return None
    value = parry_value(world.tables, figure, out_of_turn=True)
    if value <= 0 and not is_helpless(world.tables, world.fighting, figure.id, manner):
        return None
    return Parried(figure.id, value, figure.id in world.fighting.spent)


async def offer_parry(
    game: Game[World], attacker: FigureId, target: FigureId, manner: Manner
) -> bool:
    """Asks once a round. Gives whether the target's parry, if any, counts against this attack."""

    def plan() -> ParryChoice | None:
        world = game.world
        unguarded = plan_attack(world, attacker, target, manner)
        guard = _quick_parry(world, world.figures[target], manner)
        if (
            guard is None
            or world.figures[attacker].hidden
            or world.figures[target].order("parry") is not Order.ASK
        ):
            return None
        guarded = plan_attack(guard.apply(world), attacker, target, manner)
        # A parry that changes nothing is no real choice, unless to say so gave a secret away.
        if guarded.chance >= unguarded.chance and not world.figures[attacker].secret:
            return None
        return ParryChoice(
            by=(target,),
            options=("stand", "parry"),
            attacker=attacker,
            value=guard.value,
            unguarded=unguarded.chance,
            guarded=guarded.chance,
        )

    answer = await choose(plan)
    figure = game.world.figures[target]
    guard = _quick_parry(game.world, figure, manner)
    if answer == "stand":
        await ParryDeclined(target)
    elif guard and (answer == "parry" or figure.order("parry") is Order.ALWAYS):
        await guard
        await fight_while_casting(game, target)
        return await contest(game, target, attacker)
    return True
