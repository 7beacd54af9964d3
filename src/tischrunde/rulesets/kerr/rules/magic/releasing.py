"""Releasing a spell from gathered energy or from an item. § Zauberspruch"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from tischrunde.dice import Dice, Grade
from tischrunde.engine import (
    Event,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    check_known,
    evolve,
    roll_if,
)
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result, plan_check
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace, legal
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackPlan
from tischrunde.rulesets.kerr.rules.combat.attacks import Missile, attack
from tischrunde.rulesets.kerr.rules.combat.damage import Blow
from tischrunde.rulesets.kerr.rules.combat.dodging import dice_for_dodging
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import friends_in_line
from tischrunde.rulesets.kerr.rules.combat.missiles import aimed_offer, plan_missile
from tischrunde.rulesets.kerr.rules.figure import Attribute, Figure
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast, figures_around, take_effect
from tischrunde.rulesets.kerr.rules.magic.outside_fights import is_present
from tischrunde.rulesets.kerr.rules.tap import Tap
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.rulesets.kerr.tables import Spell
from tischrunde.rulesets.kerr.tables.mechanisms import Effect
from tischrunde.tabletop.combat.targets import reveal_attacker
from tischrunde.tabletop.game_master.found_rows import UnknownSpellUsed
from tischrunde.tabletop.map.lighting import require_made_out
from tischrunde.tabletop.map.walking import natural_facing


def spell_title(name: Localizable, what: Localizable, target: Localizable | None) -> Localizable:
    if target is None:
        return _("{name}: {what}", name=name, what=what)
    return _("{name}: {what} on {target}", name=name, what=what, target=target)


def _split_damage(spell: Spell) -> tuple[Effect | None, list[Effect]]:
    """The damage that a missile's hit deals, and the other effects."""
    rest = list(spell.effects)
    first = next((effect for effect in rest if effect.kind == "damage"), None)
    if first:
        rest.remove(first)
    return first, rest


class SpellPlan(AttackPlan):
    harms: bool
    besides: Joined
    """The effects other than the blow."""

    def explained(self, view: World) -> Localizable:
        odds = super().explained(view) if self.harms else CheckPlan.explained(self, view)
        return Joined((self.label, odds, self.besides or None), " · ")


class SpellReleased(Event[World], kind="spell-released"):
    """A spell that does not fly was released. Without a `result` it needed no check."""

    figure: FigureId
    target: FigureId | None
    label: Name
    result: Result | None

    def log_line(self, reader: Reader[World]) -> Line:
        other = reader.name(self.target) if self.target and self.target != self.figure else None
        title = spell_title(reader.name(self.figure), self.label, other)
        return self.result.line(reader, self.figure, title) if self.result else Line(title=title)


class Release(Action):
    """Releasing a spell. Aimed at an enemy on the map it is a missile, or else it works at once."""

    pace = Pace.SHORT
    in_contact = InContact.STAY
    outside_fights = True

    material: str | None = field(default=None, kw_only=True)
    """Outside a fight a spell may be cast at a thing, which has no figure."""

    @classmethod
    def available(cls, world: World, figure: Figure) -> list[Self]:
        """One release for each spell or item that the figure has ready, still without a target."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """Releases in a fight. Outside one the sheet offers them, and can ask for a target."""
        world = tap.world
        for release in cls.available(world, tap.figure) if world.fight else ():
            spell = release.spell_cast(world).spell
            if tap.situation == "other":
                targets = release.offered_targets(world) if spell.targeted else [None]
                yield from legal(world, (replace(release.at(t), path=tap.path) for t in targets))
            elif spell.target in ("friend", "anyone"):
                aid = release.at(tap.target.id)
                yield aid.from_best_spot(world) or aid

    def offered_targets(self, world: World) -> list[FigureId]:
        """Whom it is offered for when no figure is tapped."""
        return [figure.id for figure in world.on_map if not world.stays_out(figure)]

    def from_best_spot(self, world: World) -> Self | None:
        """Itself if no friend is in the line, or else after the shortest move that helps."""

        def friends(release: Release) -> int:
            return len(release.plan(world).friends) if release.flies(world) else 0

        if self.refusal(world) is None and not friends(self):
            return self
        paths = Pace.SHORT.paths(world, world.figures[self.figure])
        return min(legal(world, (replace(self, path=p) for p in paths)), key=friends, default=None)

    @property
    def source(self) -> str:
        """The key of the spell or item."""
        raise NotImplementedError

    def spell_cast(self, world: World) -> SpellCast:
        """The spell and its strength. Refuses only unknown keys, so that any offer has words."""
        raise NotImplementedError

    def check_source(self, world: World, figure: Figure) -> None:
        raise NotImplementedError

    async def spend(self, game: Game[World]) -> None:
        raise NotImplementedError

    async def let_go(self, game: Game[World]) -> None:
        """Spends the spell, and names it to the game master if the players do not know it."""
        if game.world.tables.unknown_rows:
            cast = self.spell_cast(game.world)
            if cast.as_witnessed(game.world).label != cast.label:
                await UnknownSpellUsed(self.figure, cast.label)
        await self.spend(game)

    def at(self, target: FigureId | None) -> Self:
        """The same release at another target. Each subclass has that field."""
        changes: dict[str, Any] = {"target": target}
        return evolve(self, **changes)

    def flies(self, world: World) -> bool:
        own, other = world.figure(self.figure), world.figures.get(self.aimed_at or "")
        spell = self.spell_cast(world).spell
        if spell.release != "aimed" or other is None or not _means_harm(world, spell, own, other):
            return False
        return world.fight is not None or (_on_the_map(world, own, other) and other.up)

    def intent(self, world: World) -> Intent:
        if not (self.aimed_at and self.flies(world)):
            return Intent(self.kind, self.aimed_at, self.source)
        past = friends_in_line(self.after_move(world), self.figure, self.aimed_at)
        return Intent(self.kind, self.aimed_at, self.source, owed=True, past=past)

    def final_facing(self, world: World) -> int:
        own, other = world.figures[self.figure], world.figures.get(self.aimed_at or "")
        if self.facing is None and other and not _on_the_map(world, own, other):
            return natural_facing(world, own, self.path)
        return super().final_facing(world)

    def check_after_move(self, world: World, figure: Figure) -> None:
        check_known(world.tables.materials, self.material)
        if self.flies(world):
            self._plan_missile(world)
        else:
            self._check_possible(world)

    def plan(self, world: World) -> AttackPlan:
        """The attack after the move, for a spell that flies as a missile."""
        return self._plan_missile(self.after_move(world))

    def plain_chance(self, world: World) -> Fraction | None:
        """The chance of the release at close range, if it takes a check."""
        release = self.spell_cast(world).spell.release
        if release == "at_once":
            return None
        attribute: Attribute = "iq" if release == "iq" else "dx"
        return plan_check(world, self.figure, attribute, title="").check.success

    async def perform(self, game: Game[World]) -> None:
        if not self.flies(game.world):
            await self._release_at_once(game)
        elif game.world.fight is None and self.aimed_at:
            await reveal_attacker(game, self.figure)
            await attack(game, self.missile(game.world), self.aimed_at)

    def missile(self, world: World) -> "SpellMissile":
        """The spell as an attack from where the caster stands."""

        def plan(world: World, target: FigureId) -> AttackPlan:
            return self.at(target)._plan_missile(world)

        return SpellMissile(self.figure, plan, self, self.spell_cast(world).as_witnessed(world))

    def describe(self, world: World) -> Offer:
        cast, there = self.spell_cast(world), self.after_move(world)
        spell, own = cast.spell, there.figures[self.figure]
        other = None if self.aimed_at == self.figure else world.figures.get(self.aimed_at or "")
        meets = own if spell.target == "self" else world.figures.get(self.aimed_at or "")
        material = meets.known_material if meets else self.material
        does = cast.in_words(world.tables, spell.effects, material)
        strength = Joined(("×", cast.charges), "") if cast.charges > 1 else None
        offer = Offer(
            label=Joined((cast.label, strength), " "),
            command=self,
            title=spell_title(own, cast.label, other),
            detail=does,
        )
        if (
            world.fight
            and spell.target == "around"
            and _split_damage(spell)[0]
            and own.at is not None
        ):
            near = figures_around(there, own, cast.reach or 0)
            friends = Joined(figure for figure in near if not world.are_enemies(own, figure))
            if friends:
                does = Joined((_("Also hits {names}.", names=friends), does), " ")
            endangered = tuple(figure.hex for figure in near)
            offer = evolve(offer, detail=does, endangered=endangered, warns=bool(friends))
        with suppress(Refusal):
            if self.flies(there):
                return aimed_offer(there, offer, self._plan_missile(there))
            if plan := self.plan_release(there):
                detail = Joined((plan.explained(there), does), " · ")
                return evolve(offer, chance=plan.check.success, detail=detail)
        return offer

    def _check_possible(self, world: World) -> None:
        own, cast = world.figure(self.figure), self.spell_cast(world)
        self.check_source(world, own)
        spell = cast.spell
        if self.aimed_at is None:
            if spell.targeted and (world.fight or self.material is None):
                raise Refusal("no-target", "{spell} needs a target. Choose one.", spell=spell)
            return
        if not spell.targeted:
            raise Refusal("no-target", "{spell} takes no target. Leave it out.", spell=spell)
        other = world.figures.get(self.aimed_at)
        unseen = other and world.concealed(other) and other is not own
        if other is None or unseen or not is_present(world, other.id):
            raise Refusal("target-gone", "The target is no longer in the fight.")
        if spell.target == "friend" and world.are_enemies(own, other):
            raise Refusal("enemy", "{spell} is only for friends.", spell=spell)
        # Outside a fight the sides say little about whom one means to harm.
        if (
            spell.target == "enemy"
            and world.are_friends(own, other)
            and (world.fight or other is own)
        ):
            raise Refusal("friend", "{name} is on the same side.", name=other)
        if world.fight:
            _check_reach(world, cast, own, other)

    def _plan_missile(self, world: World) -> SpellPlan:
        self._check_possible(world)
        cast, target = self.spell_cast(world).as_witnessed(world), world.figure(self.aimed_at or "")
        _check_reach(world, cast, world.figures[self.figure], target)
        damage, rest = _split_damage(cast.spell)
        material = target.known_material
        blow = cast.blow(world.tables, damage, material) if damage else Blow(Dice.of(0, 6))
        plan = plan_missile(world, self.figure, target.id, "cast", blow, label=cast.label)
        besides = cast.in_words(world.tables, rest, material)
        return SpellPlan(**vars(plan), harms=damage is not None, besides=besides)

    def plan_release(self, world: World) -> CheckPlan | None:
        """The check of a spell that does not fly, if it takes one."""
        self._check_possible(world)
        cast = self.spell_cast(world)
        own, other = world.figures[self.figure], world.figures.get(self.aimed_at or "")
        title = spell_title(own, cast.label, None if other is own else other)
        harms = other and _means_harm(world, cast.spell, own, other)
        extra = dice_for_dodging(world, other.id) if other and harms else 0
        far = distance(own.hex, other.hex) if other and _on_the_map(world, own, other) else 0
        return release_check(world, cast, title, far=far, dodge_dice=extra)

    async def _release_at_once(self, game: Game[World]) -> None:
        cast = self.spell_cast(game.world).as_witnessed(game.world)
        other = game.world.figures.get(self.aimed_at or "")
        if other and _means_harm(game.world, cast.spell, game.world.figures[self.figure], other):
            await reveal_attacker(game, self.figure)
        rolled = await roll_if(lambda: self.plan_release(game.world))
        result = rolled[0].result(rolled[1]) if rolled else None
        await self.let_go(game)
        await SpellReleased(self.figure, self.aimed_at, cast.label, result)
        grade = result.grade if result else Grade.SUCCESS
        if grade.succeeds:
            effects = cast.spell.effects
            await take_effect(game, cast, effects, self.aimed_at, grade, self.material)


def release_check(
    world: World, cast: SpellCast, title: Localizable, *, far: int, dodge_dice: int = 0
) -> CheckPlan | None:
    """The check that a spell takes, if any. Range counts against DX, and a dodge against IQ."""
    if cast.spell.release == "at_once":
        return None
    if cast.spell.release == "iq":
        return plan_check(world, cast.caster, "iq", title=title, extra_dice=dodge_dice)
    modifier = Modifier(world.tables.rulings.range_modifier(far), "range")
    return plan_check(world, cast.caster, "dx", modifier, title=title)


def _means_harm(world: World, spell: Spell, caster: Figure, target: Figure) -> bool:
    """Whether it is an attack: any spell at an enemy, and at a neutral one not for friends."""
    if spell.target == "friend":
        return world.are_enemies(caster, target)
    return not world.are_friends(caster, target)


def _on_the_map(world: World, *figures: Figure) -> bool:
    return all(figure.at is not None and figure.scene == world.shown for figure in figures)


def out_of_range(target: Figure, reach: int) -> Refusal:
    return Refusal(
        "out-of-reach", "{name} is too far away. The range is {hexes}.", name=target, hexes=reach
    )


def _check_reach(world: World, cast: SpellCast, own: Figure, other: Figure) -> None:
    if not _on_the_map(world, other):
        raise Refusal("target-gone", "The target is no longer in the fight.")
    if cast.reach is not None and distance(own.hex, other.hex) > cast.reach:
        raise out_of_range(other, cast.reach)
    if not world.board.sees(own.hex, other.hex):
        raise Refusal("no-sight", "{name} is out of sight.", name=other)
    require_made_out(world, own, other)


@dataclass
class SpellMissile(Missile):
    """A spell that flies. `cast` is as it was before the energy or the item was spent."""

    release: Release
    cast: SpellCast

    def prepare(self, world: World) -> None:
        self.cast = self.release.spell_cast(world).as_witnessed(world)

    def blow(self, plan: AttackPlan) -> Blow | None:
        return plan.blow if _split_damage(self.cast.spell)[0] else None

    async def use_up(self, game: Game[World], plan: AttackPlan, lands: Hex | None) -> None:
        await self.release.let_go(game)

    async def after_hit(self, game: Game[World], target: FigureId, grade: Grade) -> None:
        await take_effect(game, self.cast, _split_damage(self.cast.spell)[1], target, grade)

    async def hit_friend(self, game: Game[World], plan: AttackPlan, friend: FigureId) -> None:
        await self.release.let_go(game)
        await take_effect(game, self.cast, self.cast.spell.effects, friend)
