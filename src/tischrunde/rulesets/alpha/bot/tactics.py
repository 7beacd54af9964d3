"""Alpha's bot. It lists deeds from best to worst, and takes the first that the rules allow."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tischrunde.engine import Choice, Command, FigureId, Order, evolve
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Hex, distance, neighbours, path_to
from tischrunde.rulesets.alpha.bot.scoring import Appraiser, blow, harm, may_fell, shot
from tischrunde.rulesets.alpha.rules.character.derived import movement, weapons_of
from tischrunde.rulesets.alpha.rules.combat.attacks import shoots
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare, Declared
from tischrunde.rulesets.alpha.rules.combat.interrupt_orders import WAIT, InterruptChoice
from tischrunde.rulesets.alpha.rules.combat.melee import Pass, Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.parrying import Parried, Parry, ParryChoice
from tischrunde.rulesets.alpha.rules.combat.phases import allowance, can_cast, engaged, walker
from tischrunde.rulesets.alpha.rules.combat.reflexes import Interrupt
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, Load, Shoot
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase, Plan, World
from tischrunde.tabletop.combat.targets import TargetChoice
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, contacts

Deeds = Iterator[Command[Any]]

CARE = {Temper.BOLD: 0.9, Temper.CAREFUL: 1.3, Temper.PLAIN: 0.0}
"""How much its own side's wounds count against the enemy's."""
LEAST_SPELL_WORTH = 0.25
"""Spells are scarce, so it keeps them for better than this."""
WORTH_A_CHANGE = 1.5
"""Changing weapons costs a blow, so the other one has to be this much better."""
WITHDRAWAL = Declaration("withdrawal")


@dataclass(frozen=True)
class AlphaBot:
    temper: Temper

    @property
    def orders(self) -> Mapping[str, Order]:
        parry = Order.NEVER if self.temper is Temper.PLAIN else Order.ASK
        return {"parry": parry, "riposte": Order.ALWAYS, "interrupt": Order.NEVER}

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        mind = (Brute if self.temper is Temper.PLAIN else Tactician)(view, figure, self.temper)
        deeds = {Phase.DECLARE: mind.declarations, Phase.MOVE: mind.moves, Phase.MELEE: mind.blows}
        return next(deed for deed in deeds[view.fighting.phase]() if not deed.refusal(view))

    def choose(self, view: World, choice: Choice[Any]) -> str:
        if self.temper is not Temper.PLAIN:
            mind = Tactician(view, choice.by[0], self.temper)
            if isinstance(choice, ParryChoice):
                return "parry" if mind.parries_quickly(choice.attacker, choice.value) else "stand"
            if isinstance(choice, InterruptChoice) and view.fighting.phase is Phase.MELEE:
                enemy = mind.worth_going_before(choice.options)
                return enemy.id if enemy else WAIT
            if isinstance(choice, TargetChoice):
                return mind.another_target(choice.options)
        return choice.options[0]


class Brute:
    """Walks up to the nearest enemy and strikes."""

    def __init__(self, world: World, figure: FigureId, temper: Temper) -> None:
        self.world, self.own, self.id = world, world.figure(figure), figure
        self.careful, self.care = temper is Temper.CAREFUL, CARE[temper]
        self.odds = Appraiser(world, self.own)
        self.near = contacts(world, self.own)

    @cached_property
    def ways(self) -> Pathfinder:
        return Pathfinder(walker(self.world, self.own))

    @cached_property
    def approach(self) -> Path:
        """This round's part of the way to the nearest enemy."""
        ways, allowed = self.ways, allowance(self.world, self.own)
        if not self.odds.enemies:
            return ()
        nearest = min(self.odds.enemies, key=lambda enemy: distance(enemy.hex, self.own.hex))
        path = ways.straight(nearest, allowed)
        if path is None:
            return ways.cut(ways.next_to(min(self.odds.enemies, key=ways.price)), allowed)
        return path

    def declarations(self) -> Deeds:
        if not shoots(self.world.tables, self.own):
            yield from (Declare(self.id, plan=Plan("strike", enemy.id)) for enemy in self.near)
        yield Declare(self.id)

    def moves(self) -> Deeds:
        yield from self._blade_for_bow(self.approach)
        yield Move(self.id, path=self.approach)
        yield Move(self.id)

    def blows(self) -> Deeds:
        yield from self._blade_for_bow(())
        yield from (Strike(self.id, enemy.id) for enemy in self.near)
        yield Pass(self.id)

    def _armed_otherwise(self, *, to_shoot: bool) -> list[Figure]:
        """The figure with each other weapon of that kind in hand, if it is ready for use."""
        return [
            evolve(self.own, weapon=weapon.key)
            for weapon in weapons_of(self.world.tables, self.own)
            if (weapon.category != "melee") == to_shoot
            and weapon.key not in (self.own.weapon, *self.own.loading)
        ]

    def _blade_for_bow(self, path: Path) -> Deeds:
        if shoots(self.world.tables, self.own):
            for armed in self._armed_otherwise(to_shoot=False):
                yield ChangeWeapon(self.id, armed.weapon or "", path=path)


class Tactician(Brute):
    """Declares no blow ahead, because the declarations and the initiative may change the best."""

    def declarations(self) -> Deeds:
        if self.near and self._would_rather_shoot():
            yield Declare(self.id, WITHDRAWAL)
        if can_cast(self.world, self.own) and (spell := self._spell()):
            yield Declare(self.id, spell)
        if enemy := self.worth_going_before(self.world.figures):
            yield Interrupt(self.id, Phase.MELEE, enemy.id)
        yield Declare(self.id)

    def moves(self) -> Deeds:
        if self.odds.enemies:
            yield from self._casters_moves()
            yield from self._shots() if shoots(self.world.tables, self.own) else self._charges()
            yield Move(self.id, path=self.approach)
        yield Move(self.id)

    def blows(self) -> Deeds:
        if self.id not in self.world.fighting.casting:
            target = max(self.near, key=self.odds.strike)
            armed = self._best_armed(target)
            if blow(self.world, armed, target) > WORTH_A_CHANGE * blow(
                self.world, self.own, target
            ):
                yield ChangeWeapon(self.id, armed.weapon or "")
            parry = Parry(self.id)
            guarding = self.odds.parry(parry.result(self.world), self._yet_to_strike())
            if self.care * guarding > self.odds.strike(target):
                yield parry
            yield Strike(self.id, target.id)
        yield Pass(self.id)

    def parries_quickly(self, attacker: FigureId, value: int) -> bool:
        enemy, guard = self.world.figures.get(attacker), Parried(self.id, value, borrowed=False)
        if enemy is None or enemy not in self.near:
            return False
        if self.id in self.world.fighting.casting:
            return self.careful and blow(self.world, enemy, self.own) > self.own.health / 2
        later = [other for other in self._yet_to_strike() if other is not enemy]
        quick = self.odds.quicker(enemy)
        guarding = quick * self.odds.parry(guard, [enemy, *later])
        guarding += (1 - quick) * self.odds.parry(guard, later)
        return self.care * guarding > max(map(self.odds.strike, self.near))

    def another_target(self, options: tuple[FigureId, ...]) -> FigureId:
        fight = self.world.fighting
        known = [self.world.figures[key] for key in options if key in self.world.figures]
        if not known:
            return options[0]
        if fight.phase is not Phase.SPELLS:
            return max(known, key=self.odds.strike).id
        spell = self.world.tables.spells[fight.declarations[self.id].spell or ""]
        return max(known, key=lambda target: self.odds.spell(spell, target, self.care)).id

    # Melee

    def worth_going_before(self, nameable: Container[FigureId]) -> Figure | None:
        """The enemy beside it whom it most likely outdoes, if a contest is worth it at all."""
        if not any(self._first_blow_may_decide(enemy) for enemy in self.near):
            return None
        return max((e for e in self.near if e.id in nameable), key=self.odds.quicker, default=None)

    def _first_blow_may_decide(self, enemy: Figure) -> bool:
        """Otherwise both get their blow anyway, and a contest would only hold up the table."""
        return may_fell(self.world, self.own, enemy) or may_fell(self.world, enemy, self.own)

    def _yet_to_strike(self) -> list[Figure]:
        fight = self.world.fighting
        busy = fight.spent | fight.casting | fight.done
        return [] if self.own.hidden else [enemy for enemy in self.near if enemy.id not in busy]

    def _best_armed(self, target: Figure) -> Figure:
        armed = [self.own, *self._armed_otherwise(to_shoot=False)]
        return max(armed, key=lambda figure: blow(self.world, figure, target))

    def _charges(self) -> Deeds:
        world, own, odds = self.world, self.own, self.odds

        def worth(charge: tuple[Figure, Hex]) -> float:
            enemy, at = charge
            # Whoever is held by a friend has another to strike at, and falls sooner.
            held = len(contacts(world, enemy))
            others = (other for other in contacts(world, own, at) if other is not enemy)
            risk = sum(blow(world, other, own) for other in others if not engaged(world, other))
            return strikes[enemy.id] * (1 + held / 2) - self.care * odds.worth(risk, own) / 2

        charges = [(e, at) for e in odds.enemies for at in neighbours(e.hex) if at in self._reach]
        if charges:
            strikes = {enemy.id: odds.strike(enemy) for enemy in odds.enemies}
            enemy, at = max(charges, key=lambda c: (worth(c), -len(self._reach[c[1]])))
            yield Move(self.id, enemy.id, path=self._reach[at])
            return
        enemy = min(odds.enemies, key=lambda other: distance(other.hex, own.hex))
        for armed in self._armed_otherwise(to_shoot=True):
            better = shot(world, armed, enemy) > blow(world, own, enemy)
            if not self._threats and shot(world, armed, enemy) and (better or not self.approach):
                yield ChangeWeapon(self.id, armed.weapon or "")
        if (armed := self._best_armed(enemy)) is not own:
            yield ChangeWeapon(self.id, armed.weapon or "", path=self.approach)

    # Shooting

    def _would_rather_shoot(self) -> bool:
        world, own = self.world, self.own
        if not shoots(world.tables, own) or own.weapon in own.loading:
            return False
        leaving = Declared(self.id, WITHDRAWAL).apply(world)
        best = Tactician(leaving, self.id, Temper.BOLD)._best_shot()
        if best is None or self.careful or self._best_armed(best[0]) is own:
            return best is not None
        enemy, path = best
        shooter = evolve(own, at=path[-1]) if path else own
        drawn = blow(world, self._best_armed(enemy), enemy)
        return WORTH_A_CHANGE * shot(world, shooter, enemy) >= drawn

    def _best_shot(self) -> tuple[Figure, Path] | None:
        """Each enemy is shot at from the best hex that has a line to it."""
        world, own, shots = self.world, self.own, []
        for enemy in self.odds.enemies:
            stays = not self._backs_off and world.board.sees(own.hex, enemy.hex)
            stands = [own.hex] if stays else self._stands
            at = next((at for at in stands if world.board.sees(at, enemy.hex)), None)
            if at is not None:
                there = evolve(own, at=at)
                points = harm(world.with_figure(there), there, enemy, "shoot")
                shots.append(
                    (self.odds.worth(points, enemy), enemy, () if stays else self._reach[at])
                )
        return max(shots, key=lambda found: found[0])[1:] if shots else None

    def _shots(self) -> Deeds:
        away = self._reach[self._stands[0]] if self._backs_off and self._stands else ()
        if self.own.weapon in self.own.loading:
            for armed in self._armed_otherwise(to_shoot=True):
                yield ChangeWeapon(self.id, armed.weapon or "", path=away)
            if self._threats:
                yield from self._blade_for_bow(())
            yield Load(self.id, path=away)
        elif best := self._best_shot():
            yield Shoot(self.id, best[0].id, path=best[1])
        if self.id in self.world.fighting.spent:
            yield Move(self.id, path=away)

    # Spells

    def _spell(self) -> Declaration | None:
        """The best one, if it is worth more than a shot and than being helpless for a round."""
        world, own, odds = self.world, self.own, self.odds
        casts = [
            (odds.spell(spell, target, self.care), Declaration("spell", spell.key, target.id))
            for spell in ([] if self.near else spells.known(world.tables, own))
            for target in spells.targets(world, self.id, spell.key)
        ]
        if not casts:
            return None
        worth, best = max(casts, key=lambda cast: cast[0])
        helpless = Declared(self.id, best).apply(world)
        risks = (blow(helpless, enemy, own) - blow(world, enemy, own) for enemy in self._threats)
        # An enemy who could come may as well go for somebody else.
        friends = sum(figure.side == own.side for figure in world.standing.values())
        risk = self.care * odds.worth(max(risks, default=0.0), own) / (friends + 1)
        shots = (odds.worth(shot(world, own, enemy), enemy) for enemy in odds.enemies)
        return best if worth - risk > max([LEAST_SPELL_WORTH, *shots]) else None

    def _casters_moves(self) -> Deeds:
        """Stays for a spell that pays, or comes just into range for one."""
        world, own = self.world, self.own
        if self.near or not spells.spells_left(world.tables, own):
            return
        if self._spell():
            yield Move(self.id)
        if shoots(world.tables, own):
            return
        ranges = [s.range or 0 for s in spells.known(world.tables, own) if s.target == "enemy"]
        for at in self.approach if ranges else ():
            if self._clearance(at) <= max(ranges):
                there = world.with_figure(evolve(own, at=at))
                if Tactician(there, self.id, Temper.BOLD)._spell():
                    yield Move(self.id, path=self._reach[at])

    # The ground

    @property
    def _backs_off(self) -> bool:
        return bool(self.near or (self.careful and self._threats))

    @cached_property
    def _reach(self) -> dict[Hex, Path]:
        reached = self.ways.walker.reach(allowance(self.world, self.own))
        return {at: path_to(reached, at) for at in reached}

    @cached_property
    def _stands(self) -> list[Hex]:
        """The hexes out of contact, best first: the furthest if it backs off, else the nearest."""
        contact = {at for enemy in self.odds.enemies for at in neighbours(enemy.hex)}
        free = [at for at in self._reach if at not in contact]
        if self._backs_off:
            free.sort(key=self._clearance, reverse=True)
        return free

    @cached_property
    def _threats(self) -> list[Figure]:
        """The enemies who could come to blows with it within a round."""
        return [
            enemy
            for enemy in self.odds.enemies
            if not engaged(self.world, enemy)
            and not shoots(self.world.tables, enemy)
            and distance(enemy.hex, self.own.hex) <= movement(self.world.tables, enemy) + 1
        ]

    def _clearance(self, at: Hex) -> int:
        return min((distance(at, enemy.hex) for enemy in self.odds.enemies), default=0)
