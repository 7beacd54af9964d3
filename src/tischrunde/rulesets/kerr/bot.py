"""KERR's bot. It takes the table's proposals, and knows when to do better."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, TypeGuard

from tischrunde.engine import Choice, Command, FigureId, Order
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Hex, distance
from tischrunde.rulesets.kerr.rules.character.gear import (
    can_wield,
    melee_weapon,
    protection,
    weapons_of,
)
from tischrunde.rulesets.kerr.rules.combat.actions import Action, Pace, Run, legal, walker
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
from tischrunde.rulesets.kerr.rules.magic.items import carried
from tischrunde.rulesets.kerr.rules.magic.lore import is_field_mage
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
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

SAFE_ENOUGH = {Temper.BOLD: 0.7, Temper.CAREFUL: 0.85}
"""The least chance at which overloading is worth it."""
STEADY_ENOUGH = {Temper.BOLD: 0.6, Temper.CAREFUL: 0.7, Temper.PLAIN: 0.0}
"""The least chance of sparing a friend at which it still shoots."""
PATIENCE = 3
"""The turns in which it lets the enemy come. A bold bot waits only while friends shoot."""
GRAVE = 0.35
"""The share of its ST at which a figure thinks of itself first."""


def _aimed(action: Action, view: World) -> TypeGuard[Shoot | Cast]:
    return isinstance(action, Shoot) or (isinstance(action, Cast) and action.flies(view))


def _open_to_a_charge(view: World, own: Figure, at: Hex) -> bool:
    return any(distance(at, e.hex) <= Pace.HALF.allowance(view, e) + 1 for e in enemies(view, own))


@dataclass(frozen=True)
class KerrBot:
    temper: Temper

    @property
    def orders(self) -> Mapping[str, Order]:
        return {"dodge": Order.ASK if self.temper is Temper.CAREFUL else Order.NEVER}

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        move = self._move(view, figure)
        return out_of_the_line(view, move) if isinstance(move, Action) and move.path else move

    def _move(self, view: World, figure: FigureId) -> Command[Any]:
        own, fight = view.figures[figure], view.fighting
        if fight.phase is Phase.RETREATS:
            return self._after_the_blows(view, own)
        if figure in fight.dodged_early:
            return Dodge(figure)
        if own.stance != "standing":
            return proposal(view, figure)
        if self.temper is Temper.PLAIN:
            return self._blade(view, own) or self._close_in(view, own)
        if not fight.intents and self._lets_them_come(view, own):
            return Yield(figure)
        if aid := self._first_aid(view, own):
            return aid
        if shot := self._clear_shot(view, own):
            return self._from_nearer(view, own, shot)
        if is_field_mage(own) or not (
            melee_weapon(view.tables, own) or (own.natural_attack and not own.weapon)
        ):
            action = self._with_care(view, own, proposal(view, figure))
            return self._from_nearer(view, own, action)
        return self._close_in(view, own)

    def choose(self, view: World, choice: Choice[Any]) -> str:
        if isinstance(choice, TargetChoice):
            return min(choice.options, key=lambda key: self._toughness(view, view.figures[key]))
        if isinstance(choice, DodgeChoice):
            own = view.figures[choice.by[0]]
            secret = view.figures[choice.attacker].veiled
            helps = secret or choice.dodging < choice.standing
            return "dodge" if helps and self._keeps_head_down(view, own) else "stand"
        if isinstance(choice, FireChoice):
            return "shoot" if self._dares(view, choice.by[0], choice.friends) else "hold"
        return choice.options[0]

    def _dares(self, view: World, shooter: FigureId, friends: tuple[FigureId, ...]) -> bool:
        safe = plan_sparing(view, shooter, friends).check.success
        return safe >= STEADY_ENOUGH[self.temper]

    def _lets_them_come(self, view: World, own: Figure) -> bool:
        """While no charge reaches either way, going last means striking whoever ran up."""
        if Yield(own.id).refusal(view):
            return False
        friends, others = (
            [f for f in view.standing.values() if f.side == own.side],
            enemies(view, own),
        )
        charge = max(Pace.HALF.allowance(view, f) for f in (*friends, *others)) + 1
        return all(
            distance(friend.hex, enemy.hex) > charge for friend in friends for enemy in others
        )

    def _close_in(self, view: World, own: Figure) -> Action:
        bare = melee_weapon(view.tables, own) is None
        if near := contacts(view, own):
            if self._keeps_head_down(view, own):
                return Dodge(own.id)
            return Attack(
                own.id, min(near, key=lambda enemy: self._toughness(view, enemy)).id, bare
            )
        here, others = own.hex, enemies(view, own)
        if not others:
            return Run(own.id)
        band = self._band(view, own)
        enemy = min(others, key=lambda other: sum(distance(at, other.hex) for at in band))
        ways = Pathfinder(walker(view, own))
        half, full = Pace.HALF.allowance(view, own), Pace.FULL.allowance(view, own)
        if self.temper is not Temper.PLAIN:
            # Of those that it can charge, the one that falls soonest. Two on one comes first.
            close = [other for other in others if distance(here, other.hex) <= half + 1]
            held = [other for other in close if contacts(view, other)]
            if held or contacts(view, enemy):
                close = held
            for other in sorted(close, key=lambda other: self._toughness(view, other)):
                charge = Attack(own.id, other.id, bare, path=ways.straight(other, half) or ())
                if charge.path and distance(charge.path[-1], other.hex) == 1:
                    return charge
        path = ways.towards(enemy, full)
        if path and (near := contacts(view, own, path[-1])) and ways.walker.price(path) <= half:
            return Attack(
                own.id, min(near, key=lambda e: self._toughness(view, e)).id, bare, path=path
            )
        if self.temper is Temper.PLAIN:
            return Run(own.id, path=path)
        # Whoever arrives at a run takes the first blow. So wait outside the enemy's charge for a
        # while. A careful bot then dodges the last stretch.
        threat = Pace.HALF.allowance(view, enemy) + 1
        safe = tuple(takewhile(lambda at: distance(at, enemy.hex) > threat, path))
        if safe == path:
            return Run(own.id, path=path)
        if contacts(view, enemy) or not half:
            return Run(own.id, path=path)
        friends = (f for f in view.standing.values() if f.side == own.side)
        hasty = self.temper is Temper.BOLD and not any(
            launchable(view, f) or is_field_mage(f) for f in friends
        )
        if view.fighting.turn <= (1 if hasty else PATIENCE) and (
            not safe or ways.walker.may_end(safe[-1])
        ):
            return Run(own.id, path=safe)
        if hasty:
            return Run(own.id, path=path)
        return Dodge(own.id, path=ways.towards(enemy, half))

    def _band(self, view: World, own: Figure) -> list[Hex]:
        """Where those stand who make for the same enemy. The plain bot goes alone."""
        if self.temper is Temper.PLAIN:
            return [own.hex]
        friends = (f for f in view.standing.values() if f.side == own.side and f is not own)
        fighters = (f for f in friends if melee_weapon(view.tables, f) and not is_field_mage(f))
        return [own.hex, *(fighter.hex for fighter in fighters)]

    def _toughness(self, view: World, enemy: Figure) -> int:
        """Roughly what it takes to fell the enemy. The plain bot makes no difference."""
        if self.temper is Temper.PLAIN:
            return 0
        dodges = enemy.id in view.fighting.dodging
        return enemy.health + 4 * protection(view.tables, enemy) + 20 * dodges

    def _keeps_head_down(self, view: World, own: Figure) -> bool:
        """Dodging pays for the badly hurt only while a fitter friend strikes the same enemies."""
        if self.temper is not Temper.CAREFUL or own.health > GRAVE * own.max_health or own.charges:
            return False
        return all(
            any(
                f.side == own.side and f.health > GRAVE * f.max_health
                for f in contacts(view, enemy)
            )
            for enemy in contacts(view, own)
        ) and bool(contacts(view, own))

    def _clear_shot(self, view: World, own: Figure) -> Shoot | None:
        """From where it stands, at the easiest enemy with nobody in the line."""
        weapon = launchable(view, own)
        if weapon is None or not weapon.missile:
            return None
        step = view.tables.rulings.range_step

        def difficulty(enemy: Figure) -> int:
            return self._toughness(view, enemy) + 2 * (distance(own.hex, enemy.hex) // step)

        shots = (Shoot(own.id, enemy.id) for enemy in sorted(enemies(view, own), key=difficulty))
        return next((s for s in shots if not s.refusal(view) and not s.plan(view).friends), None)

    def _from_nearer(self, view: World, own: Figure, action: Action) -> Action:
        """The same shot after a short move towards its target, while no charge reaches there."""
        if not _aimed(action, view) or action.path or not action.target:
            return action
        path = Pathfinder(walker(view, own)).towards(
            view.figures[action.target], Pace.SHORT.allowance(view, own)
        )
        if not path or _open_to_a_charge(view, own, path[-1]):
            return action
        nearer = replace(action, path=path)
        return action if nearer.refusal(view) or nearer.plan(view).friends else nearer

    def _with_care(self, view: World, own: Figure, action: Action) -> Action:
        """The proposed action, unless overloading pays or the shot endangers a friend too much."""
        if isinstance(action, Cast) and self._should_overload(view, own):
            return Gather(own.id)
        friends = action.plan(view).friends if _aimed(action, view) else ()
        if friends and not self._dares(view, own.id, friends):
            return self._blade(view, own) or self._close_in(view, own)
        return action

    def _should_overload(self, view: World, own: Figure) -> bool:
        gather = Gather(own.id)
        if own.charges > (self.temper is Temper.BOLD) + 1 or gather.refusal(view):
            return False
        backlash = backlash_dice(view.tables, own)
        if backlash and backlash.distribution().mean >= own.health:
            return False
        pressed = _open_to_a_charge(view, own, own.hex)
        friends = any(other.side == own.side for other in gather.bystanders(view))
        return (
            not pressed
            and not friends
            and (gather.offer(view).chance or 0) >= SAFE_ENOUGH[self.temper]
        )

    def _blade(self, view: World, own: Figure) -> Action | None:
        """Changing to a melee weapon, if it holds none and has one."""
        if melee_weapon(view.tables, own) or own.natural_attack:
            return None
        usable = (
            w
            for w in weapons_of(view.tables, own)
            if not w.missile and can_wield(view.tables, own, w)
        )
        return next((ChangeWeapon(own.id, weapon.key) for weapon in usable), None)

    def _first_aid(self, view: World, own: Figure) -> Action | None:
        """A healing potion, shard or spell for itself, when it is badly hurt and has a moment."""
        if own.health > GRAVE * own.max_health or not carried(view, own) or contacts(view, own):
            return None
        for action in legal(view, candidates(new_tap(view, own.id), "aid")):
            effects = action.working(view).spell.effects if isinstance(action, Release) else ()
            if any(effect.kind == "healing" for effect in effects):
                return action
        return None

    def _after_the_blows(self, view: World, own: Figure) -> Command[Any]:
        """Pushing an enemy off pays for who has a spear to charge with, or something to shoot."""
        weapon = view.tables.weapons.get(own.weapon or "")
        wants_room = weapon and (weapon.charge_factor > 1 or launchable(view, own))
        if wants_room and self.temper is not Temper.PLAIN and len(contacts(view, own)) == 1:
            for enemy in pushable(view, own):
                return ForceRetreat(own.id, enemy.id, retreat_hexes(view, own, enemy)[0])
        return NextTurn()
