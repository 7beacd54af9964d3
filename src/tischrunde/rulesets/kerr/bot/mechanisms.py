"""How KERR's bot makes use of a group's own traits and manoeuvres."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tischrunde.engine.copying import cached_property
from tischrunde.hexes import distance
from tischrunde.rulesets.kerr.rules.character.gear import can_wield, melee_weapon, weapons_of
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Action,
    Run,
    StandBy,
    allies,
    engaged_with,
    legal,
    movement,
    walker,
)
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.magic.spell_scoring import spell_score
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import Path, enemies
from tischrunde.tabletop.mechanisms.lasting import reach_of, within
from tischrunde.tabletop.mechanisms.manoeuvres import manoeuvres_of, suits
from tischrunde.tabletop.mechanisms.reaching import cut_at_reach, way_into_reach
from tischrunde.tabletop.mechanisms.worth import MAX_TARGETS, MIN_WORTH, Reckoner


class Improver:
    """Takes the action that the bot would choose without mechanisms, and looks for a better."""

    def __init__(self, view: World, own: Figure, toughness: Callable[[Figure], float]) -> None:
        self.view, self.own, self.toughness = view, own, toughness
        self.reckoner = Reckoner(view, own)
        self.engaged = engaged_with(view, own)

    def improved(self, action: Action) -> Action:
        if self.own.stance != "standing" or self.own.charges:
            return action
        if self.view.tables.traits and self._closes_in(action):
            action = self._from_its_reach(action)
            if change := self._better_weapon(action):
                return change
        to_beat = self._worth(action) if self.view.tables.manoeuvres else None
        if to_beat is None:
            return action
        tries = ((self._worth_of_try(each), each) for each in legal(self.view, self._tries()))
        worth, best = max(tries, key=lambda scored: scored[0], default=(to_beat, action))
        return best if worth > to_beat else action

    def _closes_in(self, action: Action) -> bool:
        """Whether it is a blow or the way to one. A dodge in contact is to save its life."""
        on_its_way = isinstance(action, Run | Dodge | StandBy) and not self.engaged
        return on_its_way or isinstance(action, Attack)

    def _worth(self, action: Action) -> float | None:
        """What a manoeuvre has to beat, if it may take this action's place."""
        view = self.view
        if isinstance(action, Attack | Shoot):
            target, plan = view.figures[action.target], action.plan(view)
            losses = plan.losses(action.after_move(view)).items()
            # In full even against the dying, since a last blow also ends all of theirs.
            mean = sum(loss * float(chance) for loss, chance in losses)
            return max(0.0, mean + self.reckoner.set_off(self.own, target))
        if isinstance(action, Release):
            return max(MIN_WORTH, spell_score(view, action))
        return MIN_WORTH if self._closes_in(action) else None

    def _worth_of_try(self, action: DoManoeuvre) -> float:
        """Nothing, if a friend is about to try the same on that figure and once is enough."""
        view, intents = self.view, self.view.fighting.intents.values()
        again = any(
            (i.item, i.target) == (action.manoeuvre, action.target) for i in intents if i.owed
        )
        adds_up = any(e.kind in ("damage", "healing") for e in action.attempt.row(view).success)
        if again and action.target and not adds_up:
            return 0.0
        return self.reckoner.manoeuvre(action.attempt, action.after_move(view))

    def _tries(self) -> Iterator[DoManoeuvre]:
        view, own = self.view, self.own
        for row in manoeuvres_of(view.tables, own):
            if row.target == "self":
                yield DoManoeuvre(own.id, row.key)
                continue
            others = enemies(view, own) if row.target == "enemy" else allies(view, own)
            for other in self._near([f for f in others if suits(view, row, own, f)], row.reach):
                yield DoManoeuvre(own.id, row.key, other.id, path=self._way(other, row.reach))

    def _near(self, figures: list[Figure], reach: int) -> list[Figure]:
        """The nearest of those whom it might get into reach in this turn."""
        here, steps = self.own.hex, 0 if self.engaged else movement(self.view, self.own)
        close = (figure for figure in figures if distance(here, figure.hex) <= steps + reach)
        return sorted(close, key=lambda figure: distance(here, figure.hex))[:MAX_TARGETS]

    @cached_property
    def _pathfinder(self) -> Pathfinder:
        return Pathfinder(walker(self.view, self.own))

    def _way(self, other: Figure, reach: int) -> Path:
        return () if self.engaged else way_into_reach(self._pathfinder, other, reach)

    def _from_its_reach(self, action: Action) -> Action:
        """A blow with a long weapon, for which it comes no nearer than it must."""
        view, own = self.view, self.own
        weapon = melee_weapon(view.tables, own)
        reach = reach_of(view.tables, own, weapon)
        if reach == 1 or (own.weapon and not weapon) or self.engaged:
            return action
        if isinstance(action, Attack):
            ground, target = self._pathfinder.walker, view.figures[action.target]
            blows = [replace(action, path=cut_at_reach(ground, action.path, target, reach))]
        else:
            near = sorted(self._near(enemies(view, own), reach), key=self.toughness)
            near.sort(key=lambda enemy: not within(view, reach, own.hex, enemy.hex))
            blows = [Attack(own.id, e.id, not weapon, path=self._way(e, reach)) for e in near]
        return next(legal(view, blows), action)

    def _better_weapon(self, action: Action) -> Action | None:
        """Changing to a weapon whose traits fell the target sooner, though that takes a turn."""
        view, own, reckoner = self.view, self.own, self.reckoner
        changes = [
            ChangeWeapon(own.id, row.key)
            for row in weapons_of(view.tables, own)
            if row.key != own.weapon and not row.missile and can_wield(view.tables, own, row)
        ]
        if not (changes and isinstance(action, Attack)):
            return None
        target = view.figures[action.target]

        def turns(armed: Figure) -> float:
            return target.health / max(0.01, reckoner.attack(target, armed))

        for change in sorted(legal(view, changes), key=lambda c: turns(self._after(c)))[:1]:
            armed = self._after(change)
            by_traits = reckoner.edge(target, armed) > reckoner.edge(target)
            if by_traits and turns(armed) + 1 < turns(own):
                return change
        return None

    def _after(self, change: ChangeWeapon) -> Figure:
        return change.change(self.view).changed(self.own)
