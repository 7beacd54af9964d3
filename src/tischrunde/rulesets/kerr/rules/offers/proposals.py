"""Turns a tap on the map into actions, so that a player need not know their names."""

from collections.abc import Iterator

from tischrunde.engine import FigureId, evolve
from tischrunde.engine.copying import cached_property
from tischrunde.hexes import Hex, direction, distance, flood, path_to, step
from tischrunde.rulesets.kerr.rules.character.gear import can_wield, melee_weapon, weapons_of
from tischrunde.rulesets.kerr.rules.combat.actions import Action, Pace, Run, StandBy, walker
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon, PickUp, ShiftShield
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.leaving import Flee, Surrender
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.combat.shooting import (
    Load,
    Shoot,
    has_ammunition,
    launchable,
    loadable,
)
from tischrunde.rulesets.kerr.rules.combat.stances import GoDown, StandUp
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic import candidates as magic
from tischrunde.rulesets.kerr.rules.offers.giving_way import beside_the_line, out_of_the_line
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.inventory.ground import within_reach
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, contacts, enemies


class Adviser:
    """Candidate actions for one figure, best first. Only their own `check` says what is legal."""

    def __init__(self, world: World, figure: FigureId, advance: Advance | None = None) -> None:
        self.world, self.figure = world, world.figure(figure)
        self.engaged = (
            contacts(world, self.figure) if world.fight and not self.figure.hidden else []
        )
        ground = walker(world, self.figure)
        self.ways = (
            advance.ways(ground, Pace.FULL.allowance(world, self.figure))
            if advance
            else Pathfinder(ground)
        )
        self._shots: dict[FigureId, Shoot] = {}

    @cached_property
    def steps(self) -> dict[Hex, Path]:
        """The ways that a figure in contact might take. They count hexes, whatever the ground."""
        ground, most = self.ways.walker, self.world.tables.rulings.longest_step
        near = flood(self.figure.hex, most, lambda at: ground.cost(at) and 1, ground.stops)
        return {at: path_to(near, at) for at in near if at != self.figure.hex}

    def proposal(self) -> Action:
        legal = (action for action in self.unasked() if action.refusal(self.world) is None)
        return out_of_the_line(self.world, next(legal, StandBy(self.figure.id)))

    def for_tap(self, at: Hex | None) -> Iterator[Action]:
        other = self.world.standing.get(at) if at else None
        friend = next(
            (f for f in self.world.on_map if f.at == at and f.side == self.figure.side), None
        )
        if at is None or other is self.figure:
            yield from self.unasked()
        elif other and other.side != self.figure.side and self.world.fight:
            yield from self.against(other)
            yield from self.on_the_spot()
        elif (
            self.world.fight
            and friend
            and (aid := list(magic.for_friend(self.world, self.figure, friend)))
        ):
            yield from aid
            yield from self.on_the_spot() if other else self.towards(at)
        else:
            yield from self.towards(at)

    def unasked(self) -> Iterator[Action]:
        """Magic, else get a weapon ready, else last turn's target, else the nearest enemy."""
        own, fight = self.figure, self.world.fight
        if fight:
            if own.id in fight.dodged_early:
                yield Dodge(own.id)
            yield from magic.unasked(self.world, own)
            targets = self._targets()
            if not (targets and self._can_shoot(targets[0])):
                yield from self._getting_ready()
            for enemy in targets:
                yield from self.against(enemy)
        yield from self.on_the_spot()

    def _targets(self) -> list[Figure]:
        """All who are in contact, or else the one best enemy. Those it can hit come first."""
        last = self.world.fighting.last_intents.get(self.figure.id)
        ranked = sorted(
            self.engaged or enemies(self.world, self.figure),
            key=lambda e: (not last or last.target != e.id, self._price(e), e.health),
        )
        if self.engaged or not ranked:
            return sorted(ranked, key=lambda e: not self._can_hit(e))
        return [next(filter(self._can_hit, ranked), ranked[0])]

    def against(self, enemy: Figure) -> Iterator[Action]:
        own, weapon = self.figure, launchable(self.world, self.figure)
        yield from magic.against(self.world, own, enemy, ())
        if weapon and weapon.missile:
            yield self._shot(enemy)
        path = () if self.engaged else self.ways.next_to(enemy)
        if path and not self._can_charge(enemy):
            # An archer goes only as far as it takes to get a shot next turn.
            pace = Pace.HALF if weapon and weapon.missile else Pace.FULL
            run = Run(own.id, path=self.ways.cut(path, pace.allowance(self.world, own)))
            yield beside_the_line(self.world, run) or run
        attack = self._attack(enemy, path)
        yield beside_the_line(self.world, attack) or attack
        if weapon and not weapon.missile:
            yield self._shot(enemy)

    def towards(self, at: Hex) -> Iterator[Action]:
        own = self.figure.id
        if self.engaged:
            beside = distance(self.figure.hex, at) == 1
            aside = (at,) if beside else self.steps.get(at) or self.ways.to(at)
            near = contacts(self.world, self.figure, at)
            yield from (self._attack(enemy, aside) for enemy in near)
            yield Dodge(own, path=aside) if near else Disengage(own, path=aside)
            return
        path = self.ways.to(at)
        near = contacts(self.world, self.figure, at) if self.world.fight else []
        moves = [*(self._attack(enemy, path) for enemy in near), Run(own, path=path)]
        yield from sorted(moves, key=lambda move: move.refusal(self.world) is not None)
        if self.world.fight:
            if self.world.board.on_edge(at):
                yield Flee(own, path=path)
            yield from self._from_afar(path)
        yield from self._besides(path)

    def on_the_spot(self) -> Iterator[Action]:
        own = self.figure
        if own.stance != "standing":
            yield StandUp(own.id)
        yield from self._besides(())
        if self.engaged:
            yield Disengage(own.id, path=self._step_back())
        yield StandBy(own.id)
        if self.world.fight:
            yield Flee(own.id)
            yield Surrender(own.id)

    def _besides(self, path: Path) -> Iterator[Action]:
        own = self.figure
        if own.weapon in loadable(self.world, own):
            yield Load(own.id, path=path)
        yield from magic.besides(self.world, own, path)
        if self.world.fight:
            yield Dodge(own.id, path=path)
        yield from self._changes_of_arms(path)
        if own.shield:
            yield ShiftShield(own.id, not own.shield_slung, path=path)
        if own.at and not self.engaged:
            yield from (
                GoDown(own.id, stance, path=path)
                for stance in ("kneeling", "lying")
                if stance != own.stance
            )

    def _changes_of_arms(self, path: Path) -> Iterator[PickUp | ChangeWeapon]:
        own = self.figure
        if own.at is not None:
            near = within_reach(self.world, evolve(own, at=path[-1]) if path else own)
            yield from (
                PickUp(own.id, item, path=path) for item in dict.fromkeys(t.item for t in near)
            )
        carried = [weapon.key for weapon in weapons_of(self.world.tables, own)]
        yield from (
            ChangeWeapon(own.id, key, path=path) for key in (*carried, None) if key != own.weapon
        )

    def _from_afar(self, path: Path) -> Iterator[Action]:
        """The shots and spells that are possible at the end of a path, the nearest target first."""
        own = self.figure
        for enemy in sorted(enemies(self.world, own), key=lambda e: distance(e.hex, path[-1])):
            shots = [Shoot(own.id, enemy.id, path=path)] if launchable(self.world, own) else []
            for action in (*magic.against(self.world, own, enemy, path), *shots):
                if action.refusal(self.world) is None:
                    yield action

    def _getting_ready(self) -> Iterator[Action]:
        own = self.figure
        hindered = own.stance == "lying" or (own.stance == "kneeling" and not self.engaged)
        if hindered and own.weapon not in loadable(self.world, own):
            yield StandUp(own.id)
        if self._serves(own.weapon):
            yield from [Load(own.id)] if own.weapon in own.loading else ()
            return
        for action in () if own.natural_attack else self._changes_of_arms(()):
            if self._serves(action.item if isinstance(action, PickUp) else action.weapon):
                yield action

    def _serves(self, key: str | None) -> bool:
        """Whether the figure could go on fighting with this in its hand."""
        own, weapon = self.figure, self.world.tables.weapons.get(key or "")
        if weapon is None or not can_wield(self.world.tables, own, weapon):
            return False
        return not weapon.missile or (not self.engaged and has_ammunition(own, weapon))

    def _shot(self, enemy: Figure) -> Shoot:
        """From where it stands if the line is free, else from the best hex a short move away."""
        if enemy.id not in self._shots:
            self._shots[enemy.id] = self._best_shot(enemy)
        return self._shots[enemy.id]

    def _best_shot(self, enemy: Figure) -> Shoot:
        own = self.figure
        near = (
            {}
            if self.engaged
            else walker(self.world, own).reach(Pace.SHORT.allowance(self.world, own))
        )
        possible = []
        for path in sorted((path_to(near, at) for at in near), key=len):
            shot = Shoot(own.id, enemy.id, path=path)
            if shot.refusal(self.world) is None:
                if not shot.plan(self.world).friends:
                    return shot
                possible.append(shot)
        return possible[0] if possible else Shoot(own.id, enemy.id)

    def _can_shoot(self, enemy: Figure) -> bool:
        weapon = launchable(self.world, self.figure)
        return bool(weapon and weapon.missile) and self._shot(enemy).refusal(self.world) is None

    def _can_hit(self, enemy: Figure) -> bool:
        weapon = launchable(self.world, self.figure)
        return self._can_shoot(enemy) if weapon and weapon.missile else self._can_charge(enemy)

    def _attack(self, enemy: Figure, path: Path) -> Attack:
        bare = melee_weapon(self.world.tables, self.figure) is None
        return Attack(self.figure.id, enemy.id, bare_hands=bare, path=path)

    def _price(self, enemy: Figure) -> int:
        return 0 if self.engaged else self.ways.price(enemy)

    def _can_charge(self, enemy: Figure) -> bool:
        return self._price(enemy) <= Pace.HALF.allowance(self.world, self.figure)

    def _step_back(self) -> Path:
        own, enemy, back = self.figure.id, self.engaged[0].hex, self._straight_back()
        paths = [p for p in self.steps.values() if not Disengage(own, path=p).refusal(self.world)]
        return max(paths, key=lambda p: (distance(p[-1], enemy), p[0] == back), default=())

    def _straight_back(self) -> Hex:
        return step(self.figure.hex, direction(self.engaged[0].hex, self.figure.hex))
