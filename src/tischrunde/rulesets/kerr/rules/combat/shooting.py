"""Bows, crossbows and thrown spears. § Fernkampfwaffen"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import tee
from typing import cast

from tischrunde.engine import (
    FigureEvent,
    FigureId,
    Game,
    Line,
    Lying,
    Offer,
    Reader,
    Waivable,
    evolve,
)
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Refusal, _, in_context
from tischrunde.rulesets.kerr.rules.character.gear import can_wield, weapon_damage
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace, legal
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackPlan, attack_title
from tischrunde.rulesets.kerr.rules.combat.attacks import DeclaredAttack, Missile, weapon_penalties
from tischrunde.rulesets.kerr.rules.combat.damage import Blow
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import friends_in_line
from tischrunde.rulesets.kerr.rules.combat.missiles import aimed_offer, plan_missile
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.rulesets.kerr.tables import Weapon
from tischrunde.tabletop.inventory.ground import Dropped
from tischrunde.tabletop.map.walking import Path, contacts

THROWING, CROSSBOW = "throwing", "crossbow"


def launchable(world: World, figure: Figure) -> Weapon | None:
    """The weapon in hand, if it shoots or can be thrown."""
    weapon = world.tables.weapons[figure.weapon] if figure.weapon else None
    return weapon if weapon and (weapon.missile or weapon.throwable) else None


def has_ammunition(figure: Figure, weapon: Weapon) -> bool:
    """Whether it has something to shoot. Only characters count their ammunition."""
    return figure.creature or weapon.ammunition is None or weapon.ammunition in figure.items


def require_ammunition(world: World, figure: Figure, weapon: Weapon) -> None:
    if not has_ammunition(figure, weapon):
        ware = world.tables.wares[weapon.ammunition or ""]
        raise Waivable("no-ammunition", "{name} has none left: {ware}.", name=figure, ware=ware)


def loadable(world: World, figure: Figure) -> list[str]:
    """The weapons that it has, that are not loaded, and for which it has ammunition."""
    unloaded = (key for key in figure.loading if key in figure.items)
    return [key for key in unloaded if has_ammunition(figure, world.tables.weapons[key])]


def can_fight_with(tap: Tap, key: str | None) -> bool:
    """Whether the figure could go on fighting with this weapon in its hand."""
    weapon = tap.world.tables.weapons.get(key or "")
    if weapon is None or not can_wield(tap.world.tables, tap.figure, weapon):
        return False
    return not weapon.missile or (not tap.engaged and has_ammunition(tap.figure, weapon))


def plan_shot(
    world: World, attacker: FigureId, target: FigureId, overruled: bool = False
) -> AttackPlan:
    own = world.figure(attacker)
    weapon = launchable(world, own)
    if weapon is None:
        raise Refusal("no-missile", "{name} holds nothing to shoot or throw.", name=own)
    if own.stance == "lying" and weapon.skill != CROSSBOW:
        raise Refusal("lying", "Lying down, only crossbows and spells can be used.")
    skill = weapon.skill if weapon.missile else THROWING
    plan = plan_missile(
        world,
        attacker,
        target,
        "shoot" if weapon.missile else "throw",
        Blow(weapon_damage(own, weapon)),
        weapon=weapon.key,
        skill=skill,
        modifiers=weapon_penalties(world.tables, own, weapon, skill),
    )
    if not overruled:
        require_ready(world, own, weapon)
    return plan


def require_ready(world: World, figure: Figure, weapon: Weapon) -> None:
    require_ammunition(world, figure, weapon)
    if left := figure.loading.get(weapon.key):
        raise Waivable(
            "not-loaded",
            "{weapon} is not loaded. Turns of loading left: {left}.",
            weapon=weapon,
            left=left,
        )


class WeaponMissile(Missile):
    """An arrow, a bolt or a thrown spear."""

    async def use_up(self, game: Game[World], plan: AttackPlan, lands: Hex | None) -> None:
        weapon = game.world.tables.weapons[plan.weapon or ""]
        if weapon.missile:
            ammunition = None if game.world.figures[self.attacker].creature else weapon.ammunition
            await Shot(self.attacker, weapon.key, ammunition, weapon.loading_turns)
        elif lands:
            await Dropped(self.attacker, Lying(weapon.key, lands, self.attacker))
            await Thrown(self.attacker)


class Loose(DeclaredAttack, kind="loose"):
    def method(self, world: World, intent: Intent) -> Missile:
        def plan(world: World, target: FigureId) -> AttackPlan:
            return plan_shot(world, self.figure, target, intent.overruled)

        return WeaponMissile(self.figure, plan)


class Shoot(Action, kind="shoot"):
    """Shooting or throwing the weapon in hand; in contact, the last shot. § Fernwaffenangriff"""

    pace = Pace.SHORT
    in_contact = InContact.STAY
    declares = Loose
    rank = Rank(aim=30, approach=30)

    target: FigureId

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """A shot ranks before going for the enemy, and a throw after it."""
        if not launchable(tap.world, tap.figure):
            return
        if tap.situation == "aim" and tap.path:
            yield cls(tap.figure.id, tap.target.id, path=tap.path)
        elif tap.situation == ("aim" if tap.holds_bow else "approach"):
            yield _best_shot(tap, tap.target)

    def intent(self, world: World) -> Intent:
        past = friends_in_line(self.after_move(world), self.figure, self.target)
        return Intent(self.kind, self.target, owed=True, overruled=self.overrule, past=past)

    def plan(self, world: World) -> AttackPlan:
        return plan_shot(self.after_move(world), self.figure, self.target, self.overrule)

    def check_after_move(self, world: World, figure: Figure) -> None:
        plan_shot(world, self.figure, self.target, self.overrule)

    def describe(self, world: World) -> Offer:
        own, target = world.figures[self.figure], world.figures[self.target]
        weapon = launchable(world, own)
        thrown = weapon is not None and not weapon.missile
        label = in_context("action", "Throw") if thrown else in_context("action", "Shoot")
        offer = Offer(
            label=_("Last shot") if contacts(world, own) and not thrown else label,
            command=self,
            title=attack_title("throw" if thrown else "shoot", own, target),
            line=(self.path[-1] if self.path else own.hex, target.hex),
        )
        with suppress(Refusal):
            return aimed_offer(self.after_move(world), offer, self.plan(world))
        return offer


def can_shoot(tap: Tap, enemy: Figure) -> bool:
    return tap.holds_bow and _best_shot(tap, enemy).refusal(tap.world) is None


def _best_shot(tap: Tap, enemy: Figure) -> Shoot:
    """The shot after the shortest move that leaves no friend in the line, or else any shot."""
    world, own = tap.world, tap.figure
    if (Shoot, enemy.id) not in tap.cache:
        paths = [] if tap.engaged else _paths_worth_trying(world, own, enemy)
        shots, again = tee(legal(world, (Shoot(own.id, enemy.id, path=path) for path in paths)))
        clear = next((shot for shot in shots if not shot.plan(world).friends), None)
        tap.cache[Shoot, enemy.id] = clear or next(again, Shoot(own.id, enemy.id))
    return cast(Shoot, tap.cache[Shoot, enemy.id])


def _paths_worth_trying(world: World, figure: Figure, enemy: Figure) -> Iterator[Path]:
    """The short moves that end in sight of the enemy. None helps a weapon that is not ready."""
    with suppress(Waivable):
        if weapon := launchable(world, figure):
            require_ready(world, figure, weapon)
            paths = Pace.SHORT.paths(world, figure)
            return (p for p in paths if world.board.sees((figure.hex, *p)[-1], enemy.hex))
    return iter(())


class Shot(FigureEvent[World, Figure], kind="shot"):
    weapon: str
    ammunition: str | None
    loading: int

    def changed(self, figure: Figure) -> Figure:
        figure = figure.with_items(self.ammunition, -1) if self.ammunition else figure
        return figure.with_loading(self.weapon, self.loading)


class Thrown(FigureEvent[World, Figure], kind="thrown"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, weapon=None)


class Loaded(FigureEvent[World, Figure], kind="loaded"):
    weapon: str
    left: int

    def changed(self, figure: Figure) -> Figure:
        return figure.with_loading(self.weapon, self.left)

    def log_line(self, reader: Reader[World]) -> Line:
        state = (
            _("Turns of loading left: {left}", left=self.left) if self.left else _("ready to shoot")
        )
        title = _("{name} loads", name=reader.name(self.figure))
        return Line(title=title, text=Joined((reader.ware(self.weapon), state), " · "))


class Load(Action, kind="load"):
    """One turn of loading a crossbow. Outside a fight it loads at once. § Waffen"""

    pace = Pace.SHORT
    in_contact = InContact.FORBIDDEN
    outside_fights = True
    rank = Rank(prepare=20, other=20)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        own = tap.figure
        if own.weapon in loadable(tap.world, own) and (
            tap.situation == "other" or can_fight_with(tap, own.weapon)
        ):
            yield cls(own.id, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if figure.weapon is None or figure.weapon not in figure.loading:
            raise Refusal("loaded", "{name} holds nothing that needs loading.", name=figure)
        if not self.overrule:
            require_ammunition(world, figure, world.tables.weapons[figure.weapon])

    async def perform(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        assert figure.weapon
        left = figure.loading[figure.weapon] - 1 if game.world.fight else 0
        await Loaded(self.figure, figure.weapon, left)

    def describe(self, world: World) -> Offer:
        figure = world.figures[self.figure]
        left = figure.loading.get(figure.weapon or "", 0)
        title = _("{name} loads", name=figure)
        detail = _("Turns of loading left: {left}", left=left)
        return Offer(label=in_context("action", "Load"), command=self, title=title, detail=detail)
