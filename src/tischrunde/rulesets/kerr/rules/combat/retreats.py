"""Forced retreats: whoever dealt melee damage and took none may push that enemy back.

§ Sequenz eines Spielzuges § none: our ruling
"""

from collections.abc import Iterator

from tischrunde.engine import Command, Event, FigureId, Game, Line, Offer, Reader, Waivable, evolve
from tischrunde.hexes import Hex, direction, distance, neighbours
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.combat.actions import flies, walker
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import Phase, World
from tischrunde.tabletop.map.walking import Path, contacts, walk
from tischrunde.tabletop.mechanisms.lasting import is_held
from tischrunde.tabletop.petition_texts import offer_text


def retreat_hexes(world: World, figure: Figure, enemy: Figure) -> list[Hex]:
    """The free hexes that lead away, straight back first."""
    return list(_ways_back(world, figure, enemy))


def _ways_back(world: World, figure: Figure, enemy: Figure) -> Iterator[Hex]:
    here, there, ground = figure.hex, enemy.hex, walker(world, enemy)
    way, around, unbarred = direction(here, there), neighbours(there), world.board.neighbours(there)
    for at in (around[way], around[way - 1], around[(way + 1) % 6]):
        if at in unbarred and distance(at, here) == 2 and ground.may_end(at):
            yield at


def retreat_path(world: World, enemy: Figure, first: Hex) -> Path:
    """The path straight on through the first hex, as far as it is free."""
    most = world.tables.rulings.retreat_distance
    return walker(world, enemy).straight(direction(enemy.hex, first), most)


def pushable(world: World, figure: Figure) -> list[Figure]:
    fight = world.fighting
    if not world.tables.rulings.forced_retreats or figure.id in fight.hurt or not figure.up:
        return []
    return [
        enemy
        for enemy in contacts(world, figure)
        if (figure.id, enemy.id) in fight.blows
        and enemy.stance == "standing"
        and not is_held(world, enemy)
        and any(_ways_back(world, figure, enemy))
    ]


def may_push(world: World) -> Iterator[Figure]:
    strikers = {striker for striker, _struck in world.fighting.blows}
    return (f for f in world.standing.values() if f.id in strikers and pushable(world, f))


class ForcedBack(Event[World], kind="forced-back"):
    figure: FigureId
    target: FigureId

    def apply(self, world: World) -> World:
        fight = world.fighting
        return world.with_fight(blows=fight.blows - {(self.figure, self.target)})

    def log_line(self, reader: Reader[World]) -> Line:
        name, target = reader.name(self.figure), reader.name(self.target)
        return Line(title=_("{name} forces {target} back", name=name, target=target))


class ForceRetreat(Command[World], kind="force-retreat"):
    figure: FigureId
    target: FigureId
    to: Hex
    follow: bool = False

    def check(self, world: World) -> None:
        figure, enemy = world.figure(self.figure), world.figure(self.target)
        if world.fighting.phase is not Phase.RETREATS:
            raise Refusal("not-now", "Retreats are forced at the end of a turn.")
        if enemy not in pushable(world, figure):
            raise Refusal(
                "no-retreat",
                "Only who dealt melee damage this turn and took none can force that enemy back.",
            )
        if self.to not in retreat_hexes(world, figure, enemy):
            raise Refusal("no-retreat", "A retreat goes to a free hex that leads away.")
        if self.follow and figure.stance != "standing" and not self.overrule:
            raise Waivable("down", "{name} has to stand up before moving.", name=figure)
        if self.follow:
            walker(world.with_figure(evolve(enemy, at=self.to)), figure).price(
                (enemy.hex,), self.overrule
            )

    async def run(self, game: Game[World]) -> None:
        enemy = game.world.figures[self.target]
        await ForcedBack(self.figure, self.target)
        path = retreat_path(game.world, enemy, self.to)
        gave_way = await walk(game, self.target, path, enemy.facing, flies(game.world, enemy))
        if gave_way and self.follow:
            flying = flies(game.world, game.world.figures[self.figure])
            await walk(game, self.figure, (enemy.hex,), direction(enemy.hex, self.to), flying)

    def offer(self, world: World) -> Offer:
        name, enemy = world.figures[self.figure], world.figures[self.target]
        return Offer(
            label=_("Force back and follow") if self.follow else _("Force back"),
            command=self,
            title=_("{name} forces {target} back", name=name, target=enemy),
            detail=_("Optional. Tap a hex behind the target to choose the direction."),
            refusal=self.refusal(world),
            path=(enemy.hex,) if self.follow else (),
            target=enemy.hex,
            endangered=retreat_path(world, enemy, self.to),
        )

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))


def retreat_offers(view: World, figure: Figure, wanted: Hex | None) -> list[Offer]:
    offers = []
    for enemy in pushable(view, figure):
        free = retreat_hexes(view, figure, enemy)
        to = wanted if wanted in free else free[0]
        offers += [ForceRetreat(figure.id, enemy.id, to, f).offer(view) for f in (False, True)]
    return offers
