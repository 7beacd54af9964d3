"""Turns a tap on the map into what a figure can do in the present phase."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

from tischrunde.engine import FigureId
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import Refusal
from tischrunde.rulesets.alpha.rules.character.derived import weapons_of
from tischrunde.rulesets.alpha.rules.combat.attacks import plan_attack, shoots, sidearms
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.moving import (
    Leave,
    Move,
    Pass,
    Step,
    Surrender,
    allowance,
)
from tischrunde.rulesets.alpha.rules.combat.phases import can_cast, engaged, is_leaving, walker
from tischrunde.rulesets.alpha.rules.combat.striking import Strike
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, Load, Shoot
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.magic.casting import can_aim
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase, Plan, World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, contacts, enemies

Deed: TypeAlias = Declare | Step | Strike


class Adviser:
    """Candidates for one figure whose turn it is, best first. Only `check` says what is legal."""

    def __init__(self, world: World, figure: FigureId, advance: Advance | None = None) -> None:
        self.world, self.figure = world, world.figure(figure)
        ground = walker(world, self.figure)
        self.ways = (
            advance.ways(ground, allowance(world, self.figure)) if advance else Pathfinder(ground)
        )

    def proposal(self) -> Deed:
        return next(deed for deed in self.for_tap(None) if deed.refusal(self.world) is None)

    def for_tap(self, at: Hex | None) -> Iterator[Deed]:
        there = next((f for f in self.world.on_map if f.at == at), None)
        there = self.world.standing.get(at, there) if at else None
        phase = self.world.fighting.phase
        if phase is Phase.DECLARE:
            return self._declarations(there)
        if phase is Phase.MELEE:
            return self._blows(there)
        if at is None or there is self.figure:
            return self._moves(None)
        return (
            self._moves(there)
            if there and there.up and there.side != self.figure.side
            else self._towards(at)
        )

    def _by_preference(self, figures: list[Figure], tapped: Figure | None) -> list[Figure]:
        """The tapped one, last round's target, the nearest, the easiest to strike, the weakest."""
        last = self.world.fighting.last_plans.get(self.figure.id)
        return sorted(
            figures,
            key=lambda f: (
                f is not tapped,
                not last or last.target != f.id,
                distance(f.hex, self.figure.hex),
                -self._chance_to_strike(f),
                f.health / f.max_health,
            ),
        )

    def _chance_to_strike(self, target: Figure) -> Fraction:
        try:
            return plan_attack(self.world, self.figure.id, target.id, "strike").chance
        except Refusal:
            return Fraction(0)

    def _declarations(self, tapped: Figure | None) -> Iterator[Deed]:
        own, near = self.figure.id, self._by_preference(engaged(self.world, self.figure), tapped)
        able = own not in self.world.fighting.spent
        blows = [Declare(own, plan=Plan("strike", enemy.id)) for enemy in near if able]
        casts = list(self._spells(tapped)) if can_cast(self.world, self.figure) else []
        # In the melee a caster would be helpless, so there the blow is proposed.
        aimed = tapped is not None and tapped not in near
        harmful = [
            cast
            for cast in casts
            if self.world.tables.spells[cast.declaration.spell or ""].target == "enemy"
        ]
        possible = [cast for cast in harmful if not cast.refusal(self.world)]
        if blows and not aimed and sidearms(self.world.tables, self.figure):
            yield Declare(own)  # A blow named now would be struck before a weapon is drawn.
        yield from casts if aimed else blows or possible[:1] or [Declare(own)]
        yield from blows
        if near and able:
            yield Declare(own, plan=Plan("parry"))
        yield from casts
        if near:
            yield Declare(own, Declaration("withdrawal"))
            yield Declare(own, Declaration("flight"))
        yield Declare(own)

    def _spells(self, tapped: Figure | None) -> Iterator[Declare]:
        """Each spell at the tapped figure if it can be, else at its likeliest target."""
        own = self.figure
        for spell in spells.known(self.world.tables, own):
            able = [f for f in self.world.on_map if can_aim(self.world, own.id, spell.key, f.id)]
            if spell.target == "enemy":
                able = self._by_preference(able, tapped)
            else:
                able.sort(key=lambda f: (f is not tapped, f.health / f.max_health))
            if able and (tapped is None or able[0] is tapped):
                yield Declare(own.id, Declaration("spell", spell.key, able[0].id))
            elif spell.target == "enemy" and (tapped is None or tapped.side != own.side):
                # Refused, so that the list says why.
                for enemy in self._by_preference(enemies(self.world, own), tapped)[:1]:
                    yield Declare(own.id, Declaration("spell", spell.key, enemy.id))

    def _blows(self, tapped: Figure | None) -> Iterator[Deed]:
        own, tables = self.figure, self.world.tables
        if own.id in self.world.fighting.casting and tapped is None:
            yield Pass(own.id)
        yield from (ChangeWeapon(own.id, weapon) for weapon in sidearms(tables, own))
        for enemy in self._by_preference(contacts(self.world, own), tapped):
            yield Strike(own.id, enemy.id)
        yield from self._changes(())
        yield Pass(own.id)
        yield Surrender(own.id)

    def _moves(self, tapped: Figure | None) -> Iterator[Deed]:
        own, others = self.figure, enemies(self.world, self.figure)
        allowed = allowance(self.world, own)
        leaving = is_leaving(self.world, own)
        if tapped is None and leaving:
            yield from self._towards(self._furthest(others, allowed))
        if own.weapon in own.loading:
            yield Load(own.id)
        if shoots(self.world.tables, own):
            targets = [tapped] if tapped else self._by_preference(others, None)
            shots = [Shoot(own.id, enemy.id) for enemy in targets]
            yield from [shot for shot in shots if not shot.refusal(self.world)][:1] or shots[:1]
        elif tapped is None and self._has_a_spell_target(others):
            yield Move(own.id)
        if not leaving and (enemy := tapped or min(others, key=self.ways.price, default=None)):
            path = self.ways.next_to(enemy)
            if tapped is None and spells.spells_left(self.world.tables, own):
                allowed //= 2  # A caster comes only into range.
            elif self.ways.price(enemy) <= allowed and own.id not in self.world.fighting.spent:
                yield Move(own.id, enemy.id, path=path)
            yield Move(own.id, path=self.ways.cut(path, allowed))
        yield Move(own.id)
        yield from self._changes(())
        yield Surrender(own.id)

    def _has_a_spell_target(self, others: list[Figure]) -> bool:
        tables, own = self.world.tables, self.figure
        known = spells.known(tables, own) if spells.spells_left(tables, own) else []
        return any(can_aim(self.world, own.id, spell.key, e.id) for spell in known for e in others)

    def _furthest(self, others: list[Figure], allowed: int) -> Hex:
        def clearance(at: Hex) -> int:
            return min((distance(at, enemy.hex) for enemy in others), default=0)

        return max(self.ways.walker.reach(allowed), key=clearance)

    def _towards(self, at: Hex) -> Iterator[Deed]:
        own, path = self.figure, self.ways.to(at)
        if path and not is_leaving(self.world, own):
            yield from (Move(own.id, e.id, path=path) for e in contacts(self.world, own, at))
        yield Move(own.id, path=path)
        if shoots(self.world.tables, own):
            shots = (
                Shoot(own.id, e.id, path=path)
                for e in self._by_preference(enemies(self.world, own), None)
            )
            yield from (shot for shot in shots if not shot.refusal(self.world))
        if own.weapon in own.loading:
            yield Load(own.id, path=path)
        if self.world.board.on_edge(at):
            yield Leave(own.id, path=path)
        yield from self._changes(path)

    def _changes(self, path: Path) -> Iterator[ChangeWeapon]:
        own = self.figure
        for weapon in weapons_of(self.world.tables, own):
            if weapon.key != own.weapon:
                yield ChangeWeapon(own.id, weapon.key, path=path)
