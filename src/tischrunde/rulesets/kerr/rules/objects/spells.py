"""A spell against a door or container, whose material counts. § Wie man Feld-Magie wirkt"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from tischrunde.board import Lockable, Material
from tischrunde.dice import Grade
from tischrunde.engine import Figure, Game, Offer, evolve, roll_if
from tischrunde.engine.objects import AnyObject
from tischrunde.hexes import distance
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.rulesets.kerr.rules.checks import CheckPlan
from tischrunde.rulesets.kerr.rules.combat.actions import Pace
from tischrunde.rulesets.kerr.rules.combat.damage import Blow
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast, work_thing
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.releasing import SpellReleased, release_check, spell_title
from tischrunde.rulesets.kerr.rules.magic.spellbook import is_field_mage, known_spells
from tischrunde.rulesets.kerr.rules.objects.handling import ObjectAction
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Spell
from tischrunde.rulesets.kerr.tables.mechanisms import Effect
from tischrunde.tabletop.map.walking import Path
from tischrunde.tabletop.objects.breaking import damage_object, needs_force
from tischrunde.tabletop.objects.opening import lockable, require_shut
from tischrunde.tabletop.objects.reach import hexes_at
from tischrunde.tabletop.objects.wording import Mention

MATERIAL_ROWS = {Material.WOOD: "organic", Material.STONE: "stone", Material.METAL: "metal"}


def _damage(spell: Spell) -> Effect | None:
    """What it does to a thing, if it can be aimed at one."""
    effects = spell.effects if spell.target in ("enemy", "anyone") else ()
    return next((effect for effect in effects if effect.kind == "damage"), None)


def _range_to(world: World, mage: Figure, thing: AnyObject) -> int | None:
    """How far off the object is, if the mage sees it."""
    seen = (at for at in hexes_at(world.board, thing) if world.board.sees(mage.hex, at))
    return min((distance(mage.hex, at) for at in seen), default=None)


class CastAtObject(ObjectAction, kind="cast-at-object"):
    """It works at once and from afar, and no hardness stops it. § none: our ruling"""

    order = 14
    pace = Pace.SHORT
    keeps_energy = True

    spell: str

    @classmethod
    def options(cls, view: World, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        mage = view.figure(figure.id)
        if isinstance(thing, Lockable) and not thing.open and is_field_mage(mage):
            spells = filter(_damage, known_spells(view.tables, mage))
            yield from (cls(mage.id, thing.id, spell.key) for spell in spells)

    def offer_from(self, view: World, path: Path, facing: int | None) -> Offer:
        """From where the mage stands, if it can be seen there. Without energy, gathering some."""
        mage, thing = view.figure(self.figure), lockable(self.thing(view))
        path = path if _range_to(view, mage, thing) is None else ()
        offer = replace(self, path=path, facing=facing).offer(view)
        if mage.charges:
            return offer
        return evolve(Gather(mage.id, facing=facing).offer(view), minor=offer.minor)

    @property
    def _cast(self) -> Cast:
        return Cast(self.figure, self.spell)

    def check_reach(self, world: World, figure: Figure, thing: AnyObject) -> None:
        far = _range_to(world, figure, thing) if figure in world.on_map else None
        reach = self._cast.spell_cast(world).reach
        if far is None or (reach is not None and far > reach):
            raise self.beyond_reach(figure, thing)

    def check_handling(self, world: World, figure: Figure, thing: AnyObject) -> None:
        require_shut(thing)
        self._cast.check_source(world, world.figure(self.figure))
        self._blow(world, self._cast.spell_cast(world))

    def _blow(self, world: World, cast: SpellCast) -> Blow:
        if (effect := _damage(cast.spell)) is None:
            raise Refusal("unsuited-object", "{spell} does not harm things.", spell=cast.spell)
        material = MATERIAL_ROWS[lockable(self.thing(world)).material]
        return cast.blow(world.tables, effect, material)

    def plan(self, world: World) -> CheckPlan | None:
        mage, thing = world.figure(self.figure), self.thing(world)
        cast = self._cast.spell_cast(world).as_witnessed(world)
        title = spell_title(mage, cast.label, Mention.of(thing).in_sentence)
        return release_check(world, cast, title, far=_range_to(world, mage, thing) or 0)

    async def handle(self, game: Game[World]) -> None:
        def plan() -> CheckPlan | None:
            self.check_again(game.world)
            return self.plan(game.world)

        rolled = await roll_if(plan)
        result = rolled[0].result(rolled[1]) if rolled else None
        cast = self._cast.spell_cast(game.world).as_witnessed(game.world)
        grade = result.grade if result else Grade.SUCCESS
        blow = self._blow(game.world, cast)
        await self._cast.let_go(game)
        await SpellReleased(self.figure, None, cast.label, result)
        if grade.succeeds:
            force = await work_thing(self.figure, blow.graded(game.world.tables, grade))
            await damage_object(game, self.figure, self.thing(game.world), force)

    def words(self, world: World) -> Offer:
        there, thing = self.after_move(world), lockable(self.thing(world))
        mage, cast, plan = there.figure(self.figure), self._cast.spell_cast(there), self.plan(there)
        damage = _("damage {blow}", blow=self._blow(there, cast).explained())
        return Offer(
            label=cast.label,
            command=self,
            title=spell_title(mage, cast.label, self.what(world)),
            detail=Joined((plan.explained(there) if plan else None, damage), " · "),
            chance=plan.check.success if plan else None,
            minor=not (mage.charges or needs_force(mage, thing)),
        )
