"""Alpha's bot. It lists actions from best to worst, and takes the first that is legal."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from tischrunde.engine import Choice, Command, FigureId, Order, evolve
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Hex, distance, path_to
from tischrunde.rulesets.alpha.bot.scoring import (
    Scorer,
    blow_damage,
    expected_damage,
    may_fell,
    shot_damage,
)
from tischrunde.rulesets.alpha.rules.character.derived import weapons_of
from tischrunde.rulesets.alpha.rules.combat.attack_plan import shoots
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare, Declared
from tischrunde.rulesets.alpha.rules.combat.interrupt_orders import WAIT, InterruptChoice
from tischrunde.rulesets.alpha.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.alpha.rules.combat.melee import Pass, Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.parrying import Parried, Parry, ParryChoice
from tischrunde.rulesets.alpha.rules.combat.phases import (
    allowance,
    can_cast,
    engaged,
    hexes_a_round,
    melee_reach,
    walker,
    within_a_blow,
)
from tischrunde.rulesets.alpha.rules.combat.reflexes import Interrupt
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, Load, Shoot
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.objects.handling import towards_door
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase, Plan, World
from tischrunde.tabletop.combat.targets import TargetChoice
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, contacts
from tischrunde.tabletop.mechanisms.lasting import within
from tischrunde.tabletop.mechanisms.manoeuvres import manoeuvres_of, suits
from tischrunde.tabletop.mechanisms.reaching import way_into_reach
from tischrunde.tabletop.mechanisms.worth import MAX_TARGETS, MIN_WORTH

Commands = Iterator[Command[Any]]

CARE = {Temper.BOLD: 0.9, Temper.CAREFUL: 1.3, Temper.PLAIN: 0.0}
"""How much its own side's wounds count against the enemy's."""
MIN_SPELL_WORTH = 0.25
"""The worth below which it keeps its scarce spells."""
WEAPON_CHANGE_FACTOR = 1.5
"""How much better another weapon has to be, since changing costs a blow."""
WITHDRAWAL = Declaration("withdrawal")


@dataclass(frozen=True)
class AlphaBot:
    temper: Temper

    @property
    def orders(self) -> Mapping[str, Order]:
        parry = Order.NEVER if self.temper is Temper.PLAIN else Order.ASK
        return {"parry": parry, "riposte": Order.ALWAYS, "interrupt": Order.NEVER}

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        strategy = (Brute if self.temper is Temper.PLAIN else Tactician)(view, figure, self.temper)
        return next(command for command in strategy.commands() if not command.refusal(view))

    def choose(self, view: World, choice: Choice[Any]) -> str:
        if self.temper is not Temper.PLAIN:
            strategy = Tactician(view, choice.by[0], self.temper)
            if isinstance(choice, ParryChoice):
                parries = strategy.parries_quickly(choice.attacker, choice.value)
                return "parry" if parries else "stand"
            if isinstance(choice, InterruptChoice) and view.fighting.phase is Phase.MELEE:
                enemy = strategy.worth_going_before(choice.options)
                return enemy.id if enemy else WAIT
            if isinstance(choice, TargetChoice):
                return strategy.another_target(choice.options)
        return choice.options[0]


class Brute:
    """Walks up to the nearest enemy and strikes."""

    def __init__(self, world: World, figure: FigureId, temper: Temper) -> None:
        self.world, self.own, self.id = world, world.figure(figure), figure
        self.careful, self.care = temper is Temper.CAREFUL, CARE[temper]
        self.scorer = Scorer(world, self.own)
        self.near = contacts(world, self.own)

    @cached_property
    def pathfinder(self) -> Pathfinder:
        return Pathfinder(walker(self.world, self.own))

    @property
    def in_reach(self) -> list[Figure]:
        """The enemies whom it can strike from where it stands."""
        return within_a_blow(self.world, self.own) if self.world.tables.traits else self.near

    @cached_property
    def approach(self) -> Path:
        """This round's part of the way to the nearest enemy."""
        pathfinder, allowed = self.pathfinder, allowance(self.world, self.own)
        if not self.scorer.enemies:
            return ()
        nearest = min(self.scorer.enemies, key=lambda enemy: distance(enemy.hex, self.own.hex))
        path = pathfinder.straight(nearest, allowed)
        if path is None:
            easiest = min(self.scorer.enemies, key=pathfinder.price)
            return pathfinder.cut(pathfinder.next_to(easiest), allowed)
        return path

    def commands(self) -> Commands:
        """What it would do in the present phase, best first."""
        phases = {Phase.DECLARE: self.declarations, Phase.MOVE: self.moves, Phase.MELEE: self.blows}
        return phases[self.world.fighting.phase]()

    def declarations(self) -> Commands:
        if not shoots(self.world.tables, self.own):
            yield from (Declare(self.id, plan=Plan("strike", enemy.id)) for enemy in self.near)
        yield Declare(self.id)

    def moves(self) -> Commands:
        if door := towards_door(self.world, self.id, shoots=False):
            yield door
        yield from self._change_to_melee_weapon(self.approach)
        yield Move(self.id, path=self.approach)
        yield Move(self.id)

    def blows(self) -> Commands:
        yield from self._change_to_melee_weapon(())
        yield from (Strike(self.id, enemy.id) for enemy in self.in_reach)
        yield Pass(self.id)

    def _with_other_weapons(self, *, to_shoot: bool) -> list[Figure]:
        """The figure with each other weapon of that kind in hand, if it is ready for use."""
        return [
            evolve(self.own, weapon=weapon.key)
            for weapon in weapons_of(self.world.tables, self.own)
            if (weapon.category != "melee") == to_shoot
            and weapon.key not in (self.own.weapon, *self.own.loading)
        ]

    def _change_to_melee_weapon(self, path: Path) -> Commands:
        tables, own = self.world.tables, self.own
        disarmed = not (own.weapon or own.natural_attack) and (tables.traits or tables.manoeuvres)
        if disarmed or shoots(tables, own):
            for armed in self._with_other_weapons(to_shoot=False):
                yield ChangeWeapon(self.id, armed.weapon or "", path=path)


class Tactician(Brute):
    """Scores its actions. It declares no blow ahead, as the initiative may change the best."""

    def declarations(self) -> Commands:
        if self.near and self._would_rather_shoot():
            yield Declare(self.id, WITHDRAWAL)
        if can_cast(self.world, self.own) and (spell := self._spell()):
            yield Declare(self.id, spell)
        if enemy := self.worth_going_before(self.world.figures):
            yield Interrupt(self.id, Phase.MELEE, enemy.id)
        yield Declare(self.id)

    def moves(self) -> Commands:
        if self.scorer.enemies:
            yield from self._casters_moves()
            if door := towards_door(self.world, self.id):
                yield door
            attacks = self._shots() if shoots(self.world.tables, self.own) else self._charges()
            yield from self._or_a_manoeuvre(attacks) if self.world.tables.manoeuvres else attacks
            yield Move(self.id, path=self.approach)
        yield Move(self.id)

    def blows(self) -> Commands:
        if self.id not in self.world.fighting.casting:
            target = max(self.in_reach, key=self.scorer.strike)
            armed, unchanged = self._best_armed(target), self.scorer.blow(self.own, target)
            if self.scorer.blow(armed, target) > max(0, WEAPON_CHANGE_FACTOR * unchanged):
                yield ChangeWeapon(self.id, armed.weapon or "")
            parry, striking = Parry(self.id), self.scorer.strike(target)
            guarding = self.care * self.scorer.parry(
                parry.result(self.world), self._yet_to_strike()
            )
            if self.world.tables.manoeuvres:
                yield from self._manoeuvres(max(0, guarding, striking))
            if guarding > striking:
                yield parry
            yield Strike(self.id, target.id)
        yield Pass(self.id)

    def parries_quickly(self, attacker: FigureId, value: int) -> bool:
        enemy, parried = self.world.figures.get(attacker), Parried(self.id, value, borrowed=False)
        if enemy is None or enemy not in self.near:
            return False
        if self.id in self.world.fighting.casting:
            return self.careful and blow_damage(self.world, enemy, self.own) > self.own.health / 2
        later = [other for other in self._yet_to_strike() if other is not enemy]
        quick = self.scorer.chance_to_go_first(enemy)
        guarding = quick * self.scorer.parry(parried, [enemy, *later])
        guarding += (1 - quick) * self.scorer.parry(parried, later)
        return self.care * guarding > max(map(self.scorer.strike, self.near))

    def another_target(self, options: tuple[FigureId, ...]) -> FigureId:
        fight = self.world.fighting
        known = [self.world.figures[key] for key in options if key in self.world.figures]
        if not known:
            return options[0]
        if fight.phase is not Phase.SPELLS:
            return max(known, key=self.scorer.strike).id
        spell = self.world.tables.spells[fight.declarations[self.id].spell or ""]
        return max(known, key=lambda target: self.scorer.spell(spell, target, self.care)).id

    # Melee

    def worth_going_before(self, allowed_ids: Container[FigureId]) -> Figure | None:
        """The enemy beside it whom it most likely outdoes, if a contest is worth it at all."""
        if not any(self._first_blow_may_decide(enemy) for enemy in self.near):
            return None
        allowed = (enemy for enemy in self.near if enemy.id in allowed_ids)
        return max(allowed, key=self.scorer.chance_to_go_first, default=None)

    def _first_blow_may_decide(self, enemy: Figure) -> bool:
        """Whether one blow could fell either. If not, a contest would only hold up the table."""
        return may_fell(self.world, self.own, enemy) or may_fell(self.world, enemy, self.own)

    def _yet_to_strike(self) -> list[Figure]:
        fight = self.world.fighting
        busy = fight.spent | fight.casting | fight.done
        return [] if self.own.hidden else [enemy for enemy in self.near if enemy.id not in busy]

    def _best_armed(self, target: Figure) -> Figure:
        armed = [self.own, *self._with_other_weapons(to_shoot=False)]
        return max(armed, key=lambda figure: self.scorer.blow(figure, target))

    def _charges(self) -> Commands:
        world, own, scorer = self.world, self.own, self.scorer

        def worth(charge: tuple[Figure, Hex]) -> float:
            enemy, at = charge
            # Whoever is held by a friend has another to strike at, and falls sooner.
            held = len(contacts(world, enemy))
            others = (other for other in contacts(world, own, at) if other is not enemy)
            risk = sum(blow_damage(world, e, own) for e in others if not engaged(world, e))
            return strikes[enemy.id] * (1 + held / 2) - self.care * scorer.worth(risk, own) / 2

        around = world.board.neighbours
        charges = [(e, at) for e in scorer.enemies for at in around(e.hex) if at in self._reach]
        if (reach := melee_reach(world.tables, own)) > 1:
            spots = ((e, at) for e in scorer.enemies for at in self._reach)
            charges = [(e, at) for e, at in spots if within(world, reach, at, e.hex)]
        if charges:
            strikes = {enemy.id: scorer.strike(enemy) for enemy in scorer.enemies}
            enemy, at = max(charges, key=lambda c: (worth(c), -len(self._reach[c[1]])))
            yield Move(self.id, enemy.id, path=self._reach[at])
            return
        enemy = min(scorer.enemies, key=lambda other: distance(other.hex, own.hex))
        for armed in self._with_other_weapons(to_shoot=True):
            shot = shot_damage(world, armed, enemy)
            better = shot > blow_damage(world, own, enemy)
            if not self._threats and shot and (better or not self.approach):
                yield ChangeWeapon(self.id, armed.weapon or "")
        if (armed := self._best_armed(enemy)) is not own:
            yield ChangeWeapon(self.id, armed.weapon or "", path=self.approach)

    # Manoeuvres

    def _or_a_manoeuvre(self, attacks: Commands) -> Commands:
        """The first possible of these moves, unless a manoeuvre is worth more."""
        world, scorer = self.world, self.scorer
        usual = next((command for command in attacks if not command.refusal(world)), None)
        nearest = min(scorer.enemies, key=lambda enemy: distance(enemy.hex, self.own.hex))
        worth = scorer.worth(MIN_WORTH, nearest)
        if isinstance(usual, Move | Shoot) and usual.target:
            target = world.figures[usual.target]
            worth = max(0, scorer.worth(scorer.reckoner.attack(target), target))
        yield from self._manoeuvres(worth)
        if isinstance(usual, Move) and usual.target and self._keeps_its_choice(usual, worth):
            yield Move(self.id, path=usual.path)
        yield from [usual] if usual else ()

    def _keeps_its_choice(self, charge: Move, striking: float) -> bool:
        """Whether to name no blow ahead, since a manoeuvre will be better in the melee."""
        there = charge.after_move(self.world).with_fight(phase=Phase.MELEE)
        return any(Tactician(there, self.id, Temper.BOLD)._manoeuvres(striking))

    def _manoeuvres(self, to_beat: float) -> list[DoManoeuvre]:
        """The best that is possible now, if it is worth more than so much."""
        tries = (action for action in self._tries() if not action.refusal(self.world))
        scored = [(self.scorer.manoeuvre(action), action) for action in tries]
        worth, best = max(scored, key=lambda each: each[0], default=(to_beat, None))
        return [best] if best and worth > to_beat else []

    def _tries(self) -> Iterator[DoManoeuvre]:
        world, own = self.world, self.own
        steps = allowance(world, own) if world.fighting.phase is Phase.MOVE else 0
        by_distance = sorted(world.fighters, key=lambda other: distance(own.hex, other.hex))
        for row in manoeuvres_of(world.tables, own):
            if row.target == "self":
                yield DoManoeuvre(self.id, row.key)
                continue
            near = (f for f in by_distance if distance(own.hex, f.hex) <= steps + row.reach)
            meant = (f for f in near if row.target == "friend" or f in self.scorer.enemies)
            for other in islice((f for f in meant if suits(world, row, own, f)), MAX_TARGETS):
                path = way_into_reach(self.pathfinder, other, row.reach) if steps else ()
                yield DoManoeuvre(self.id, row.key, other.id, path=path)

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
        drawn = blow_damage(world, self._best_armed(enemy), enemy)
        return WEAPON_CHANGE_FACTOR * shot_damage(world, shooter, enemy) >= drawn

    def _best_shot(self) -> tuple[Figure, Path] | None:
        """The best target and the path to shoot from, trying each from the best hex in sight."""
        world, own, shots = self.world, self.own, []
        for enemy in self.scorer.enemies:
            stays = not self._backs_off and world.board.sees(own.hex, enemy.hex)
            hexes = [own.hex] if stays else self._safe_hexes
            at = next((at for at in hexes if world.board.sees(at, enemy.hex)), None)
            if at is not None:
                there = evolve(own, at=at)
                points = expected_damage(world.with_figure(there), there, enemy, "shoot")
                path = () if stays else self._reach[at]
                shots.append((self.scorer.worth(points, enemy), enemy, path))
        return max(shots, key=lambda found: found[0])[1:] if shots else None

    def _shots(self) -> Commands:
        away = self._reach[self._safe_hexes[0]] if self._backs_off and self._safe_hexes else ()
        if self.own.weapon in self.own.loading:
            for armed in self._with_other_weapons(to_shoot=True):
                yield ChangeWeapon(self.id, armed.weapon or "", path=away)
            if self._threats:
                yield from self._change_to_melee_weapon(())
            yield Load(self.id, path=away)
        elif best := self._best_shot():
            yield Shoot(self.id, best[0].id, path=best[1])
        if self.id in self.world.fighting.spent:
            yield Move(self.id, path=away)

    # Spells

    def _spell(self) -> Declaration | None:
        """The best spell, if it is worth more than a shot and than being helpless for a round."""
        world, own, scorer = self.world, self.own, self.scorer
        casts = [
            (scorer.spell(spell, target, self.care), Declaration("spell", spell.key, target.id))
            for spell in ([] if self.near else spells.known(world.tables, own))
            for target in spells.likely_targets(world, self.id, spell.key)
        ]
        if not casts:
            return None
        worth, best = max(casts, key=lambda cast: cast[0])
        helpless = Declared(self.id, best).apply(world)
        risks = (blow_damage(helpless, e, own) - blow_damage(world, e, own) for e in self._threats)
        # An enemy who could come may as well go for somebody else.
        friends = len(world.friends_among(own, world.fighters))
        risk = self.care * scorer.worth(max(risks, default=0.0), own) / (friends + 1)
        shots = (scorer.worth(shot_damage(world, own, enemy), enemy) for enemy in scorer.enemies)
        return best if worth - risk > max([MIN_SPELL_WORTH, *shots]) else None

    def _casters_moves(self) -> Commands:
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
        reached = self.pathfinder.walker.reach(allowance(self.world, self.own))
        return {at: path_to(reached, at) for at in reached}

    @cached_property
    def _safe_hexes(self) -> list[Hex]:
        """The hexes out of contact, best first: the furthest if it backs off, else the nearest."""
        contact = {
            at for enemy in self.scorer.enemies for at in self.world.board.neighbours(enemy.hex)
        }
        free = [at for at in self._reach if at not in contact]
        if self._backs_off:
            free.sort(key=self._clearance, reverse=True)
        return free

    @cached_property
    def _threats(self) -> list[Figure]:
        """The enemies who could come to blows with it within a round."""
        return [
            enemy
            for enemy in self.scorer.enemies
            if not engaged(self.world, enemy)
            and not shoots(self.world.tables, enemy)
            and distance(enemy.hex, self.own.hex) <= hexes_a_round(self.world, enemy) + 1
        ]

    def _clearance(self, at: Hex) -> int:
        return min((distance(at, enemy.hex) for enemy in self.scorer.enemies), default=0)
