"""Changing and picking up weapons, and moving the shield between arm and back. § Waffenwechsel"""

from collections.abc import Iterator

from tischrunde.engine import FigureEvent, FigureId, Game, Line, Lying, Offer, Reader, evolve
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import (
    adjusted_dx,
    can_wield,
    protection,
    takes_both_hands,
    weapon_damage,
    weapons_of,
)
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace
from tischrunde.rulesets.kerr.rules.combat.attack_records import weapon_label
from tischrunde.rulesets.kerr.rules.combat.attacks import require_strength
from tischrunde.rulesets.kerr.rules.combat.shooting import can_fight_with
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.inventory.ground import PickedUp, remembers_within_reach, within_reach


def _worth_offering(tap: Tap, key: str | None) -> bool:
    """Whether to offer it. Preparing takes a weapon that will do, and only if it has none."""
    if tap.situation == "other":
        return True
    armed = tap.figure.natural_attack or can_fight_with(tap, tap.figure.weapon)
    return not armed and can_fight_with(tap, key)


class Wielded(FigureEvent[World, Figure], kind="wielded"):
    weapon: str | None
    shield_slung: bool
    picked_up: bool = False

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, weapon=self.weapon, shield_slung=self.shield_slung)

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        if self.weapon is None:
            return Line(title=_("{name} puts the weapon away", name=name))
        picked = _("{name} picks up a weapon", name=name) if self.picked_up else None
        title = picked or _("{name} changes weapons", name=name)
        return Line(title=title, text=reader.ware(self.weapon))


class ChangeWeapon(Action, kind="change-weapon"):
    """Taking another weapon. A shield slung for a two-handed one returns to the arm."""

    pace = Pace.SHORT
    in_contact = InContact.STAY
    outside_fights = True
    rank = Rank(prepare=40, other=90)

    weapon: str | None

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        carried = (weapon.key for weapon in weapons_of(tap.world.tables, tap.figure))
        for key in (*carried, None):
            if key != tap.figure.weapon and _worth_offering(tap, key):
                yield cls(tap.figure.id, key, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if self.weapon == figure.weapon:
            raise Refusal("no-change", "That would change nothing.")
        if self.weapon is not None:
            if self.weapon not in figure.items or self.weapon not in world.tables.weapons:
                raise Refusal("not-owned", "{name} has no such weapon.", name=figure)
            require_strength(world.tables, figure, world.tables.weapons[self.weapon])

    def change(self, world: World) -> Wielded:
        figure, tables = world.figures[self.figure], world.tables
        by_choice = figure.weapon is not None and not takes_both_hands(tables, figure.weapon)
        slung = (figure.shield_slung and by_choice) or takes_both_hands(tables, self.weapon)
        return Wielded(self.figure, self.weapon, slung)

    async def perform(self, game: Game[World]) -> None:
        await self.change(game.world)

    def describe(self, world: World) -> Offer:
        figure = self.change(world).apply(world).figures[self.figure]
        held = weapon_label(world.tables, figure, self.weapon)
        damage = weapon_damage(figure, world.tables.weapons[self.weapon]) if self.weapon else None
        return Offer(
            label=Joined((_("Take in hand: {weapon}", weapon=held), damage), " · ")
            if self.weapon
            else _("Put the weapon away"),
            command=self,
            title=_("{name} changes to: {weapon}", name=figure, weapon=held),
            group=_("Change weapon"),
        )


class PickUp(Action, kind="pick-up"):
    """Picking up a thing within one hex. A usable weapon goes into the hand. § Waffe aufheben"""

    pace = Pace.SHORT
    in_contact = InContact.STAY
    outside_fights = True
    rank = Rank(prepare=30, other=80)

    item: str

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        near = within_reach(tap.world, evolve(tap.figure, at=tap.at)) if tap.figure.at else ()
        for item in dict.fromkeys(thing.item for thing in near):
            if _worth_offering(tap, item):
                yield cls(tap.figure.id, item, path=tap.path)

    def _find_item(self, world: World) -> Lying:
        for thing in within_reach(world, world.figures[self.figure]):
            if thing.item == self.item:
                return thing
        raise Refusal("nothing-there", "That does not lie within reach.")

    def check_after_move(self, world: World, figure: Figure) -> None:
        # A refusal would tell that it has been taken out of sight.
        if not remembers_within_reach(world, figure, self.item):
            self._find_item(world)

    async def perform(self, game: Game[World]) -> None:
        await pick_up(game, self.figure, self._find_item(game.world))

    def describe(self, world: World) -> Offer:
        name, ware = world.figures[self.figure], world.tables.wares[self.item]
        return Offer(
            label=_("Pick up: {ware}", ware=ware),
            command=self,
            title=_("{name} picks up: {ware}", name=name, ware=ware),
        )


async def pick_up(game: Game[World], figure: FigureId, thing: Lying) -> None:
    await PickedUp(figure, thing)
    tables, own = game.world.tables, game.world.figures[figure]
    weapon = tables.weapons.get(thing.item)
    if weapon and can_wield(tables, own, weapon):
        stays_slung = own.shield_slung and not takes_both_hands(tables, own.weapon)
        slung = stays_slung or takes_both_hands(tables, weapon.key)
        await Wielded(figure, weapon.key, slung, picked_up=True)


class ShieldShifted(FigureEvent[World, Figure], kind="shield-shifted"):
    slung: bool

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, shield_slung=self.slung)

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_shifting(reader.name(self.figure), self.slung))


def _shifting(name: Localizable, slung: bool) -> Localizable:
    if slung:
        return _("{name} slings the shield on the back", name=name)
    return _("{name} takes the shield on the arm", name=name)


class ShiftShield(Action, kind="shift-shield"):
    """Moving the shield to the arm, or to the back, which frees both hands. § Rüstung"""

    pace = Pace.SHORT
    in_contact = InContact.STAY
    outside_fights = True
    rank = Rank(other=100)

    slung: bool

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.figure.shield:
            yield cls(tap.figure.id, not tap.figure.shield_slung, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if figure.shield is None or figure.shield_slung == self.slung:
            raise Refusal("no-change", "That would change nothing.")
        if takes_both_hands(world.tables, figure.weapon):
            raise Refusal("no-free-hand", "The weapon takes both hands. Change it first.")

    async def perform(self, game: Game[World]) -> None:
        await ShieldShifted(self.figure, self.slung)

    def describe(self, world: World) -> Offer:
        tables, after = world.tables, evolve(world.figures[self.figure], shield_slung=self.slung)
        weapon = tables.weapons.get(after.weapon or "")
        grip = None
        if weapon and weapon.two_handed_damage:
            dice = weapon_damage(after, weapon)
            grip = (
                _("both hands: {dice}", dice=dice)
                if self.slung
                else _("one hand: {dice}", dice=dice)
            )
        covered = _(
            "adj. DX {dx}, protection {front} in front and {behind} behind",
            dx=adjusted_dx(tables, after),
            front=protection(tables, after),
            behind=protection(tables, after, from_behind=True),
        )
        return Offer(
            label=_("Shield on the back") if self.slung else _("Shield on the arm"),
            command=self,
            title=_shifting(after, self.slung),
            detail=Joined((grip, covered), " · "),
            group=_("Change weapon"),
        )
