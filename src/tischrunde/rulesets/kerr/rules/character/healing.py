"""How wounds heal: by rest, and by first aid after a fight. § none: our ruling"""

from collections.abc import Iterator
from typing import Any

from tischrunde.engine import (
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    PrivateFigureEvent,
    Reader,
    Waivable,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result
from tischrunde.rulesets.kerr.rules.combat.damage import require_alive
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.energy import EnergyLost
from tischrunde.rulesets.kerr.rules.skills.using import plan_skill
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop import journeys, passing_time
from tischrunde.tabletop.inventory.amounts import check_can_trade
from tischrunde.tabletop.petition_texts import name_or_somebody

SKILL, KIT = "healing", "healer_kit"


class Recovered(PrivateFigureEvent[World, Figure], kind="recovered"):
    points: int
    health: int

    def changed(self, figure: Figure) -> Figure:
        tended = figure.tended and self.health < figure.st
        return evolve(figure, health=self.health, tended=tended)

    def private_line(self, reader: Reader[World]) -> Line:
        name, gain = reader.name(self.figure), Signed(self.points)
        return Line(
            text=_("{name}: {gain} ST, now {value}", name=name, gain=gain, value=self.health),
            tone="good",
            pop=(self.figure, gain),
        )


def recovery_event(world: World, figure: FigureId, points: int) -> Recovered | None:
    own = world.figures[figure]
    points = min(points, own.st - own.health)
    return Recovered(figure, points, own.health + points) if points > 0 else None


class PassTime(passing_time.PassTime[World], kind="pass-time"):
    def effects(self, world: World) -> Iterator[Event[Any]]:
        yield from super().effects(world)
        yield from (EnergyLost(f.id, faded=True) for f in world.figures.values() if f.charges)

    def lives(self, world: World, figure: FigureId) -> bool:
        return not world.is_dead(figure)

    def points_a_day(self, world: World) -> int:
        return world.tables.rulings.rest_per_day

    def recovery(self, world: World, figure: FigureId, points: int) -> Iterator[Recovered]:
        if healed := recovery_event(world, figure, points):
            yield healed


class Travel(journeys.Travel[World], PassTime, kind="travel"):
    pass


def _title(healer: Figure, patient: Figure) -> Localizable:
    if healer.id == patient.id:
        return _("{name} tends their own wounds", name=healer.name)
    return _("{healer} gives {patient} first aid", healer=healer.name, patient=patient.name)


class Tended(Event[World], kind="tended"):
    figure: FigureId
    target: FigureId
    result: Result

    def apply(self, world: World) -> World:
        return world.with_figure(evolve(world.figures[self.target], tended=True))

    def log_line(self, reader: Reader[World]) -> Line:
        title = _title(reader.figure(self.figure), reader.figure(self.target))
        return self.result.line(reader, self.figure, title)


class FirstAid(Command[World], kind="first-aid"):
    """A healing check. A patient gets one attempt, whoever makes it, until wounded again."""

    figure: FigureId
    target: FigureId

    @property
    def occupies(self) -> str:
        return self.target

    def points(self, world: World) -> int:
        rulings, has_kit = world.tables.rulings, KIT in world.figure(self.figure).items
        return rulings.first_aid + (rulings.healer_kit_bonus if has_kit else 0)

    def plan(self, world: World) -> CheckPlan:
        title = _title(world.figure(self.figure), world.figure(self.target))
        return evolve(plan_skill(world, self.figure, SKILL), title=title)

    def check(self, world: World) -> None:
        healer, patient = world.figure(self.figure), world.figure(self.target)
        require_alive(world, self.target)
        if patient.health >= patient.st:
            raise Refusal("unhurt", "{name} is not wounded.", name=patient)
        if not self.overrule:
            check_can_trade(world, healer)
            if patient.tended:
                raise Waivable(
                    "tended",
                    "{name} has had first aid for these wounds. Now only rest helps.",
                    name=patient,
                )

    async def run(self, game: Game[World]) -> None:
        plan, throw = await roll(lambda: self.plan(game.world))
        result = plan.result(throw)
        await Tended(self.figure, self.target, result)
        helps = result.grade.succeeds and not game.world.is_dead(self.target)
        if helps and (healed := recovery_event(game.world, self.target, self.points(game.world))):
            await healed

    def petition_text(self, view: World) -> Localizable:
        name, target = view.figure(self.figure), name_or_somebody(view, self.target)
        return _("{name} wants to give {target} first aid", name=name, target=target)


def first_aid_offers(view: World, healer: FigureId) -> list[Offer]:
    """An offer for each wounded figure among the healer's friends, outside fights."""
    own, offers = view.figure(healer), []
    if view.fight or not own.up:
        return []
    for patient in view.figures.values():
        hurt = patient.health < patient.st and not view.is_dead(patient.id)
        near = view.scene_of(patient) == view.scene_of(own) or patient.scene == own.scene
        if hurt and near and view.are_friends(own, patient) and not patient.veiled:
            command = FirstAid(healer, patient.id)
            plan, gain = command.plan(view), Signed(command.points(view))
            offers.append(
                Offer(
                    label=patient.name,
                    command=command,
                    title=plan.title,
                    detail=Joined((plan.explained(view), Joined((gain, "ST"), "\u00a0")), " · "),
                    value=Joined(("ST\u00a0", patient.health, "/", patient.st), ""),
                    chance=plan.check.success,
                    refusal=command.refusal(view),
                )
            )
    return offers
