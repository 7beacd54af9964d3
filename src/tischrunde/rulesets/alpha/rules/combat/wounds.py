"""Losing and regaining hit points. § Konstitution → Wie viele TP du bekommst"""

from tischrunde.dice import Throw
from tischrunde.engine import Event, FigureId, Game, Line, Reader, evolve
from tischrunde.i18n import Joined, Signed, _
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.combat.awareness import alert
from tischrunde.tabletop.game_master.harm import Damage
from tischrunde.tabletop.mechanisms.attacks import Applied


def _with_health_change(world: World, figure_id: FigureId, change: int) -> World:
    figure = world.figures[figure_id]
    return world.with_figure(evolve(figure, health=figure.health + change))


class Hurt(Event[World], kind="hurt"):
    target: FigureId
    points: int
    fell: bool
    throw: Throw | None = None
    sum_text: str = ""
    damage: Damage | None = None
    """How the points came about, where they were not an attack's."""
    traits: tuple[Applied, ...] = ()
    """What traits have done to the damage."""

    def apply(self, world: World) -> World:
        left = max(0, world.figures[self.target].health)
        return _with_health_change(world, self.target, -min(self.points, left))

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.target)
        fell = _("{name} is out of the fight.", name=name) if self.fell else None
        traits = Joined(trait.explained() for trait in self.traits) or None
        if not reader.knows(self.target):
            verdict = fell or _("{name} is hit", name=name)
            return Line(throw=self.throw, verdict=verdict, detail=traits, pop=(self.target, "!"))
        return Line(
            throw=self.throw,
            text=self.damage.arithmetic() if self.damage else self.sum_text or None,
            verdict=_("{points} damage to {name}", points=self.points, name=name),
            tone="critical" if self.fell else "",
            detail=Joined((traits, fell), " · ") if traits else fell,
            pop=(self.target, Signed(-self.points) if self.points else "0"),
        )


class Healed(Event[World], kind="healed"):
    target: FigureId
    points: int
    throw: Throw | None = None

    def apply(self, world: World) -> World:
        return _with_health_change(world, self.target, self.points)

    def log_line(self, reader: Reader[World]) -> Line:
        name, points = reader.name(self.target), Signed(self.points)
        if not reader.knows(self.target):
            return Line(throw=self.throw, verdict=_("{name} is healed", name=name))
        verdict = _("{name}: {points} HP", name=name, points=points)
        return Line(throw=self.throw, verdict=verdict, tone="good", pop=(self.target, points))


async def hurt(
    game: Game[World],
    target: FigureId,
    points: int,
    *,
    throw: Throw | None = None,
    sum_text: str = "",
    damage: Damage | None = None,
    traits: tuple[Applied, ...] = (),
) -> None:
    """Takes hit points. They stop at 0, which is out of the fight. § none: our ruling"""
    health = game.world.figure(target).health
    await Hurt(target, points, 0 < health <= points, throw, sum_text, damage, traits)
    await alert(game, target)


async def heal(
    game: Game[World], target: FigureId, points: int, *, throw: Throw | None = None
) -> None:
    figure = game.world.figure(target)
    await Healed(target, max(0, min(points, figure.max_health - figure.health)), throw)
