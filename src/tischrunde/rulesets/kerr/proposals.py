"""Turns a tap on the map into actions, so that a player need not know their names."""

from collections.abc import Iterator
from functools import cached_property

from tischrunde.engine import FigureId, evolve
from tischrunde.hexes import Hex, Reached, direction, distance, neighbours, path_to, step
from tischrunde.rulesets.kerr.actions import Action, Pace, Run, StandBy, walker
from tischrunde.rulesets.kerr.arms import ChangeWeapon, PickUp
from tischrunde.rulesets.kerr.dodging import Dodge
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.rulesets.kerr.gear import melee_weapon, weapons_of
from tischrunde.rulesets.kerr.melee import Attack, Disengage
from tischrunde.rulesets.kerr.world import World
from tischrunde.tabletop.ground import within_reach
from tischrunde.tabletop.walking import Path, contacts, enemies

SEARCH = 60
"""How many MA away a way is looked for."""


class Adviser:
    """Candidate actions for one figure, best first. Only their own `check` says what is legal."""

    def __init__(self, world: World, figure: FigureId) -> None:
        self.world, self.figure = world, world.figure(figure)
        self.engaged = (
            contacts(world, self.figure) if world.fight and not self.figure.hidden else []
        )

    @cached_property
    def ways(self) -> dict[Hex, Reached]:
        return walker(self.world, self.figure).reach(SEARCH)

    def proposal(self) -> Action:
        legal = (action for action in self.unasked() if action.refusal(self.world) is None)
        return next(legal, StandBy(self.figure.id))

    def distance_to_go(self) -> int:
        others = enemies(self.world, self.figure)
        return min((distance(self.figure.hex, enemy.hex) for enemy in others), default=0)

    def for_tap(self, at: Hex | None) -> Iterator[Action]:
        other = self.world.standing.get(at) if at else None
        if at is None or other is self.figure:
            yield from self.unasked()
        elif other and other.side != self.figure.side and self.world.fight:
            yield from self.against(other)
            yield from self.on_the_spot()
        else:
            yield from self.towards(at)

    def unasked(self) -> Iterator[Action]:
        """Get a weapon, else carry on as last turn, else go for the nearest enemy."""
        own, fight = self.figure, self.world.fight
        if fight:
            last = fight.last_intents.get(own.id)
            if own.id in fight.dodged_early:
                yield Dodge(own.id)
            if melee_weapon(self.world.tables, own) is None and own.natural_attack is None:
                yield from self._rearming()
            targets = sorted(
                self.engaged or enemies(self.world, own),
                key=lambda e: (
                    not self._can_charge(e),
                    not last or last.target != e.id,
                    self._price(e),
                    e.health,
                ),
            )
            for enemy in targets if self.engaged else targets[:1]:
                yield from self.against(enemy)
        yield from self.on_the_spot()

    def against(self, enemy: Figure) -> Iterator[Action]:
        path = () if self.engaged else self._way_next_to(enemy)
        attack = self._attack(enemy, path)
        if not self.engaged and path and not self._can_charge(enemy):
            yield Run(self.figure.id, path=self._cut(path, Pace.FULL))
        yield attack

    def towards(self, at: Hex) -> Iterator[Action]:
        own = self.figure.id
        if self.engaged:
            aside = (at,) if distance(self.figure.hex, at) == 1 else self._way(at)
            near = contacts(self.world, self.figure, at)
            yield from (self._attack(enemy, aside) for enemy in near)
            yield Dodge(own, path=aside) if near else Disengage(own, path=aside)
            return
        path = self._way(at)
        if self.world.fight:
            near = contacts(self.world, self.figure, at)
            yield from (self._attack(enemy, path) for enemy in near)
        yield Run(own, path=path)
        yield from self._besides(path)

    def on_the_spot(self) -> Iterator[Action]:
        yield from self._besides(())
        if self.engaged:
            yield Disengage(self.figure.id, path=self._step_back())
        yield StandBy(self.figure.id)

    def _besides(self, path: Path) -> Iterator[Action]:
        own = self.figure
        if self.world.fight:
            yield Dodge(own.id, path=path)
        arrived = Run(own.id, path=path).arrived(self.world).figures[own.id]
        if arrived.at is not None:
            for item in dict.fromkeys(thing.item for thing in within_reach(self.world, arrived)):
                yield PickUp(own.id, item, path=path)
        carried = [weapon.key for weapon in weapons_of(self.world.tables, own)]
        yield from (
            ChangeWeapon(own.id, key, path=path) for key in (*carried, None) if key != own.weapon
        )

    def _rearming(self) -> Iterator[Action]:
        weapons = self.world.tables.weapons
        for action in self._besides(()):
            key = action.item if isinstance(action, PickUp) else getattr(action, "weapon", None)
            if key in weapons and melee_weapon(self.world.tables, evolve(self.figure, weapon=key)):
                yield action

    def _attack(self, enemy: Figure, path: Path) -> Attack:
        bare = melee_weapon(self.world.tables, self.figure) is None
        return Attack(self.figure.id, enemy.id, bare_hands=bare, path=path)

    def _way(self, at: Hex) -> Path:
        if at not in self.ways:
            raise walker(self.world, self.figure).why_closed(at)
        return path_to(self.ways, at)

    def _spot_next_to(self, enemy: Figure) -> Hex:
        """The cheapest hex beside the enemy, or else the one that comes closest."""
        beside = [h for h in neighbours(enemy.hex) if h in self.ways] or self.ways
        return min(beside, key=lambda h: (distance(h, enemy.hex), self.ways[h].cost))

    def _way_next_to(self, enemy: Figure) -> Path:
        return path_to(self.ways, self._spot_next_to(enemy))

    def _price(self, enemy: Figure) -> int:
        if self.engaged:
            return 0
        spot = self._spot_next_to(enemy)
        return self.ways[spot].cost + SEARCH * (distance(spot, enemy.hex) - 1)

    def _can_charge(self, enemy: Figure) -> bool:
        return self._price(enemy) <= Pace.HALF.allowance(self.world, self.figure)

    def _cut(self, path: Path, pace: Pace) -> Path:
        allowed = pace.allowance(self.world, self.figure)
        return tuple(h for h in path if self.ways[h].cost <= allowed)

    def _step_back(self) -> Path:
        own = self.figure
        steps = [
            h for h in neighbours(own.hex) if not Disengage(own.id, path=(h,)).refusal(self.world)
        ]
        best = max(steps, key=lambda h: h == self._straight_back(), default=None)
        return (best,) if best else ()

    def _straight_back(self) -> Hex:
        return step(self.figure.hex, direction(self.engaged[0].hex, self.figure.hex))
