"""KERR's bot: the table's proposals, improved by tactics that depend on its temper."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product, repeat, starmap, takewhile
from math import inf
from typing import Any, TypeGuard

from tischrunde.engine import Choice, Command, FigureId, Order
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Hex, distance
from tischrunde.rulesets.kerr.bot.mechanisms import Improver
from tischrunde.rulesets.kerr.rules.character.gear import (
    can_wield,
    melee_weapon,
    protection,
    weapons_of,
)
from tischrunde.rulesets.kerr.rules.combat.actions import Action, Pace, Run, allies, legal, walker
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge, DodgeChoice
from tischrunde.rulesets.kerr.rules.combat.initiative import Yield
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import FireChoice, plan_sparing
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat, pushable, retreat_hexes
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot, launchable
from tischrunde.rulesets.kerr.rules.combat.turn import NextTurn
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather, backlash_dice
from tischrunde.rulesets.kerr.rules.magic.items import item_uses
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.magic.spellbook import is_field_mage
from tischrunde.rulesets.kerr.rules.objects.handling import towards_door
from tischrunde.rulesets.kerr.rules.offers.proposals import (
    candidates,
    new_tap,
    out_of_the_line,
    proposal,
)
from tischrunde.rulesets.kerr.rules.world import Phase, World
from tischrunde.tabletop.combat.targets import TargetChoice
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import contacts, enemies
from tischrunde.tabletop.mechanisms.worth import Reckoner

MIN_OVERLOAD_CHANCE = {Temper.BOLD: 0.7, Temper.CAREFUL: 0.85}
"""The least chance at which overloading is worth it."""
MIN_SPARING_CHANCE = {Temper.BOLD: 0.6, Temper.CAREFUL: 0.7, Temper.PLAIN: 0.0}
"""The least chance of sparing a friend at which it still shoots."""
WAITING_TURNS = 3
"""The turns in which it lets the enemy come. A bold bot waits only while friends shoot."""
BADLY_HURT_SHARE = 0.35
"""The share of its ST at which a figure thinks of itself first."""


def _aimed(action: Action, view: World) -> TypeGuard[Shoot | Cast]:
    return isinstance(action, Shoot) or (isinstance(action, Cast) and action.flies(view))


def _badly_hurt(figure: Figure) -> bool:
    return figure.health <= BADLY_HURT_SHARE * figure.max_health


def _open_to_a_charge(view: World, own: Figure, at: Hex) -> bool:
    return any(distance(at, e.hex) <= Pace.HALF.allowance(view, e) + 1 for e in enemies(view, own))


@dataclass(frozen=True)
class KerrBot:
    temper: Temper

    @property
    def orders(self) -> Mapping[str, Order]:
        return {"dodge": Order.ASK if self.temper is Temper.CAREFUL else Order.NEVER}

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        move, tables = self._move(view, figure), view.tables
        if (tables.traits or tables.manoeuvres) and self.temper is not Temper.PLAIN:
            own = view.figures[figure]
            improver = Improver(view, own, self._toughness(view, own))
            move = improver.improved(move) if isinstance(move, Action) else move
        return out_of_the_line(view, move) if isinstance(move, Action) and move.path else move

    def _move(self, view: World, figure: FigureId) -> Command[Any]:
        own, fight = view.figures[figure], view.fighting
        if fight.phase is Phase.RETREATS:
            return self._retreat_phase(view, own)
        if figure in fight.dodged_early:
            return Dodge(figure)
        if own.stance != "standing":
            return proposal(view, figure)
        if door := towards_door(view, own, shoots=self.temper is not Temper.PLAIN):
            return door
        if self.temper is Temper.PLAIN:
            return self._draw_melee_weapon(view, own) or self._close_in(view, own)
        if not fight.intents and self._should_yield(view, own):
            return Yield(figure)
        if aid := self._heal_self(view, own):
            return aid
        if shot := self._clear_shot(view, own):
            return self._from_nearer(view, own, shot)
        armed = melee_weapon(view.tables, own) or (own.natural_attack and not own.weapon)
        if is_field_mage(own) or not armed:
            action = self._improve_proposal(view, own, proposal(view, figure))
            return self._from_nearer(view, own, action)
        return self._close_in(view, own)

    def choose(self, view: World, choice: Choice[Any]) -> str:
        if isinstance(choice, TargetChoice):
            toughness = self._toughness(view, view.figures[choice.by[0]])
            return min(choice.options, key=lambda key: toughness(view.figures[key]))
        if isinstance(choice, DodgeChoice):
            own = view.figures[choice.by[0]]
            secret = view.figures[choice.attacker].veiled
            helps = secret or choice.dodging < choice.standing
            return "dodge" if helps and self._should_dodge(view, own) else "stand"
        if isinstance(choice, FireChoice):
            return "shoot" if self._risks_shot(view, choice.by[0], choice.friends) else "hold"
        return choice.options[0]

    def _risks_shot(self, view: World, shooter: FigureId, friends: tuple[FigureId, ...]) -> bool:
        safe = plan_sparing(view, shooter, friends).check.success
        return safe >= MIN_SPARING_CHANCE[self.temper]

    def _should_yield(self, view: World, own: Figure) -> bool:
        """Whether to yield: while no charge reaches, going last means striking whoever ran up."""
        if contacts(view, own) or Yield(own.id).refusal(view):
            return False
        friends, others = allies(view, own), enemies(view, own)
        gaps = starmap(distance, product([f.hex for f in friends], [e.hex for e in others]))
        gap = min(gaps, default=inf)
        return all(gap > Pace.HALF.allowance(view, f) + 1 for f in (*friends, *others))

    def _close_in(self, view: World, own: Figure) -> Action:
        bare = melee_weapon(view.tables, own) is None
        if near := contacts(view, own):
            if self._should_dodge(view, own):
                return Dodge(own.id)
            target = near[0] if len(near) == 1 else min(near, key=self._toughness(view, own))
            return Attack(own.id, target.id, bare)
        here, others, toughness = own.hex, enemies(view, own), self._toughness(view, own)
        if not others:
            return Run(own.id)
        band = self._group_hexes(view, own)
        enemy = min(others, key=lambda other: sum(map(distance, band, repeat(other.hex))))
        pathfinder = Pathfinder(walker(view, own))
        half, full = Pace.HALF.allowance(view, own), Pace.FULL.allowance(view, own)
        if self.temper is not Temper.PLAIN:
            # Of those that it can charge, the one that falls soonest. Two on one comes first.
            close = [other for other in others if distance(here, other.hex) <= half + 1]
            held = [other for other in close if contacts(view, other)]
            if held or contacts(view, enemy):
                close = held
            for other in sorted(close, key=toughness):
                charge = Attack(own.id, other.id, bare, path=pathfinder.straight(other, half) or ())
                if charge.path and view.board.adjacent(charge.path[-1], other.hex):
                    return charge
        path = pathfinder.towards(enemy, full)
        if (
            path
            and (near := contacts(view, own, path[-1]))
            and pathfinder.walker.price(path) <= half
        ):
            return Attack(own.id, min(near, key=toughness).id, bare, path=path)
        if self.temper is Temper.PLAIN:
            return Run(own.id, path=path)
        # Whoever arrives at a run takes the first blow. So wait outside the enemy's charge for a
        # while. A careful bot then dodges the last stretch.
        threat = Pace.HALF.allowance(view, enemy) + 1
        safe = tuple(takewhile(lambda at: distance(at, enemy.hex) > threat, path))
        if safe == path or contacts(view, enemy) or not half:
            return Run(own.id, path=path)
        shooters = (launchable(view, f) or is_field_mage(f) for f in allies(view, own))
        hasty = self.temper is Temper.BOLD and not any(shooters)
        waits = view.fighting.turn <= (1 if hasty else WAITING_TURNS)
        if waits and (not safe or pathfinder.walker.may_end(safe[-1])):
            return Run(own.id, path=safe)
        if hasty:
            return Run(own.id, path=path)
        return Dodge(own.id, path=pathfinder.towards(enemy, half))

    def _group_hexes(self, view: World, own: Figure) -> list[Hex]:
        """The hexes of the fighters who go for the same enemy. The plain bot goes alone."""
        if self.temper is Temper.PLAIN:
            return [own.hex]
        return [own.hex] + [
            friend.hex
            for friend in allies(view, own)
            if friend is not own and melee_weapon(view.tables, friend) and not is_field_mage(friend)
        ]

    def _toughness(self, view: World, own: Figure) -> Callable[[Figure], float]:
        """Roughly what it takes the figure to fell an enemy, given the traits of both."""
        if not view.tables.traits or self.temper is Temper.PLAIN:
            return partial(self._plain_toughness, view)
        edge = Reckoner(view, own).edge
        return lambda enemy: self._plain_toughness(view, enemy) / edge(enemy)

    def _plain_toughness(self, view: World, enemy: Figure) -> int:
        """The plain bot makes no difference."""
        if self.temper is Temper.PLAIN:
            return 0
        dodges = enemy.id in view.fighting.dodging
        return enemy.health + 4 * protection(view.tables, enemy) + 20 * dodges

    def _should_dodge(self, view: World, own: Figure) -> bool:
        """Whether it is badly hurt and a fitter friend strikes each enemy next to it."""
        if self.temper is not Temper.CAREFUL or not _badly_hurt(own) or own.charges:
            return False
        near = contacts(view, own)
        return bool(near) and all(
            any(view.are_friends(own, f) and not _badly_hurt(f) for f in contacts(view, e))
            for e in near
        )

    def _clear_shot(self, view: World, own: Figure) -> Shoot | None:
        """A shot from where it stands, at the easiest enemy with nobody in the line."""
        weapon = launchable(view, own)
        if weapon is None or not weapon.missile:
            return None
        step, toughness = view.tables.rulings.range_step, self._toughness(view, own)

        def difficulty(enemy: Figure) -> float:
            return toughness(enemy) + 2 * (distance(own.hex, enemy.hex) // step)

        shots = (Shoot(own.id, enemy.id) for enemy in sorted(enemies(view, own), key=difficulty))
        return next((shot for shot in legal(view, shots) if not shot.plan(view).friends), None)

    def _from_nearer(self, view: World, own: Figure, action: Action) -> Action:
        """The same shot after a short move towards its target, while no charge reaches there."""
        if not _aimed(action, view) or action.path or not action.target:
            return action
        target, allowed = view.figures[action.target], Pace.SHORT.allowance(view, own)
        path = Pathfinder(walker(view, own)).towards(target, allowed)
        if not path or _open_to_a_charge(view, own, path[-1]):
            return action
        nearer = replace(action, path=path)
        return action if nearer.refusal(view) or nearer.plan(view).friends else nearer

    def _improve_proposal(self, view: World, own: Figure, action: Action) -> Action:
        """The proposed action, unless overloading pays or the shot endangers a friend too much."""
        if isinstance(action, Cast) and self._should_overload(view, own):
            return Gather(own.id)
        friends = action.plan(view).friends if _aimed(action, view) else ()
        if friends and not self._risks_shot(view, own.id, friends):
            return self._draw_melee_weapon(view, own) or self._close_in(view, own)
        return action

    def _should_overload(self, view: World, own: Figure) -> bool:
        gather = Gather(own.id)
        if own.charges > (self.temper is Temper.BOLD) + 1 or gather.refusal(view):
            return False
        backlash = backlash_dice(view.tables, own)
        if backlash and backlash.distribution().mean >= own.health:
            return False
        friends = (f for f in gather.bystanders(view) if not view.are_enemies(own, f))
        if _open_to_a_charge(view, own, own.hex) or any(friends):
            return False
        return gather.plan(view).check.success >= MIN_OVERLOAD_CHANCE[self.temper]

    def _draw_melee_weapon(self, view: World, own: Figure) -> Action | None:
        """Changing to a melee weapon, if it holds none and has one."""
        if melee_weapon(view.tables, own) or own.natural_attack:
            return None
        for weapon in weapons_of(view.tables, own):
            if not weapon.missile and can_wield(view.tables, own, weapon):
                return ChangeWeapon(own.id, weapon.key)
        return None

    def _heal_self(self, view: World, own: Figure) -> Action | None:
        """A healing potion, shard or spell for itself, when it is badly hurt and has a moment."""
        if not _badly_hurt(own) or contacts(view, own) or not item_uses(view, own):
            return None
        for action in legal(view, candidates(new_tap(view, own.id), "aid")):
            effects = action.spell_cast(view).spell.effects if isinstance(action, Release) else ()
            if any(effect.kind == "healing" for effect in effects):
                return action
        return None

    def _retreat_phase(self, view: World, own: Figure) -> Command[Any]:
        """Forces a retreat if it has a spear to charge with or something to shoot."""
        weapon = view.tables.weapons.get(own.weapon or "")
        wants_room = weapon and (weapon.charge_factor > 1 or launchable(view, own))
        if wants_room and self.temper is not Temper.PLAIN and len(contacts(view, own)) == 1:
            for enemy in pushable(view, own):
                return ForceRetreat(own.id, enemy.id, retreat_hexes(view, own, enemy)[0])
        return NextTurn()
