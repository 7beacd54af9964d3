"""Going first by a standing order: the figure is asked, or tries it whenever it can.

§ none: table tool
"""

from tischrunde.engine import (
    Choice,
    Event,
    FigureCommand,
    FigureId,
    Game,
    Option,
    Order,
    Prompt,
    choose,
)
from tischrunde.i18n import Joined, Percent, _
from tischrunde.rulesets.alpha.rules.combat import reflexes
from tischrunde.rulesets.alpha.rules.combat.phases import PHASE_NAMES, has_choice
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import ACTING_PHASES, World

WAIT = "wait"


def _opponents(world: World, figure: Figure) -> list[Figure]:
    """Whom the figure could go before right now. A question would betray a concealed figure."""
    fight = world.fighting
    in_play = figure in world.fighters and not world.concealed(figure)
    if not in_play or not has_choice(world, figure):
        return []
    announced = fight.interrupts.get(figure.id)
    if announced in ACTING_PHASES[ACTING_PHASES.index(fight.phase) + 1 :]:
        return []  # The round's one try is meant for later.
    ahead = reflexes.enemies_ahead(world, figure, fight.phase)[: reflexes.MAX_OFFERED]
    seen = (enemy for enemy in ahead if not world.concealed(enemy))
    return [e for e in seen if not reflexes.Interrupt(figure.id, fight.phase, e.id).refusal(world)]


def to_be_asked(world: World) -> list[FigureId]:
    """Whose standing order is due: once in a phase, as soon as an enemy would act first."""
    fight = world.fighting
    if fight.phase not in ACTING_PHASES:
        return []
    return [
        figure.id
        for figure in world.fighters
        if figure.orders.get("interrupt", Order.NEVER) is not Order.NEVER
        and figure.id not in fight.asked_to_interrupt
        and _opponents(world, figure)
    ]


class InterruptAsked(Event[World], kind="interrupt-asked"):
    """Marks the start of the question, which holds up the phase, and then its end."""

    figure: FigureId
    answered: bool

    def apply(self, world: World) -> World:
        fight, own = world.fight, {self.figure}
        if fight is None:
            return world
        deciding = fight.deciding - own if self.answered else fight.deciding | own
        asked = fight.asked_to_interrupt | own
        return world.with_fight(deciding=deciding, asked_to_interrupt=asked)


class InterruptChoice(Choice[World]):
    """Asks whom to go before. The options are `WAIT` and the enemies."""

    def prompt(self, view: World) -> Prompt:
        own, options = view.figures[self.by[0]], [Option(WAIT, _("Not now"))]
        for key in self.options[1:]:
            enemy = view.figures[key]
            chance = reflexes.contest_chance(view, own, enemy)
            odds = None if chance is None else Percent(chance)
            options.append(Option(key, Joined((_("Before {enemy}", enemy=enemy), odds), " · ")))
        phase = PHASE_NAMES[view.fighting.phase]
        return Prompt(
            title=_("{phase}: does {name} try to go first?", phase=phase, name=own),
            detail=_("It takes the higher reflex roll, and you have one try a round."),
            options=tuple(options),
        )


class ConsiderInterrupt(FigureCommand[World], kind="consider-interrupt"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        # A figure that is deciding already has had its question cancelled, which counts as no.
        if self.figure not in game.world.fighting.deciding:
            await InterruptAsked(self.figure, answered=False)
            if enemy := await self._choose_enemy(game):
                await reflexes.InterruptAnnounced(self.figure, game.world.fighting.phase, enemy)
        await InterruptAsked(self.figure, answered=True)

    async def _choose_enemy(self, game: Game[World]) -> FigureId | None:
        def enemies(order: Order) -> list[FigureId]:
            world, own = game.world, game.world.figures.get(self.figure)
            if world.fight is None or own is None or own.order("interrupt") is not order:
                return []
            asking = self.figure in world.fight.deciding
            return [enemy.id for enemy in _opponents(world, own)] if asking else []

        def plan() -> InterruptChoice | None:
            found = enemies(Order.ASK)
            return InterruptChoice(by=(self.figure,), options=(WAIT, *found)) if found else None

        answer = await choose(plan) or next(iter(enemies(Order.ALWAYS)), WAIT)
        return None if answer == WAIT else answer
