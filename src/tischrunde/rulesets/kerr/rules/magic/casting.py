"""A field mage turns gathered energy into a spell. § Wie man Feld-Magie wirkt"""

from collections.abc import Iterator
from itertools import chain
from typing import Self

from tischrunde.engine import FigureId, Game, Offer, check_known, evolve
from tischrunde.hexes import distance
from tischrunde.i18n import Name, Refusal
from tischrunde.rulesets.kerr.rules.combat.actions import Action, allies, legal
from tischrunde.rulesets.kerr.rules.combat.attacks import DeclaredAttack, Missile
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast
from tischrunde.rulesets.kerr.rules.magic.energy import EnergyLost
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather, require_field_magic, require_room
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.magic.spell_scoring import spell_score
from tischrunde.rulesets.kerr.rules.magic.spellbook import (
    is_field_mage,
    known_spells,
    require_known,
    school_of,
)
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.rulesets.kerr.tables import Spell
from tischrunde.tabletop.map.walking import enemies


class CastFlies(DeclaredAttack, kind="cast-flies"):
    def method(self, world: World, intent: Intent) -> Missile:
        return Cast(self.figure, intent.item or "").missile(world)


class Cast(Release, kind="cast"):
    """Casting a spell. It spends all charges, also if the check fails."""

    keeps_energy = True
    declares = CastFlies
    rank = Rank(start=20, aim=10, aid=10, other=40)

    spell: str
    target: FigureId | None = None

    @classmethod
    def available(cls, world: World, figure: Figure) -> list[Self]:
        return [cls(figure.id, s.key) for s in known_spells(world.tables, figure)]

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        world, mage = tap.world, tap.figure
        if not mage.charges:
            return
        if tap.situation == "start":
            if is_field_mage(mage) and (best := _best_cast(world, mage)):
                yield best
                yield from legal(world, [Gather(mage.id)])  # Overloading is the alternative to it.
        elif tap.situation == "aim":
            for spell in known_spells(world.tables, mage):
                if spell.target in ("enemy", "anyone"):
                    cast = cls(mage.id, spell.key, tap.target.id, path=tap.path)
                    yield cast if tap.path else cast.from_best_spot(world) or cast
        else:
            yield from super().candidates(tap)

    def offered_targets(self, world: World) -> list[FigureId]:
        return [] if world.tables.spells[self.spell].target == "enemy" else [self.figure]

    @property
    def source(self) -> str:
        return self.spell

    def spell_cast(self, world: World) -> SpellCast:
        check_known(world.tables.spells, self.spell)
        mage, spell = world.figure(self.figure), world.tables.spells[self.spell]
        form = mage.spell_form if spell.own_form else ""
        label = Name(form, form) if form else spell.name
        return SpellCast(mage.id, spell, label, max(1, mage.charges), school_of(world.tables, mage))

    def check_source(self, world: World, figure: Figure) -> None:
        require_field_magic(world.tables, figure)
        require_known(world.tables, figure, self.spell)
        if not figure.charges:
            raise Refusal("no-energy", "{name} has to gather energy first.", name=figure)
        if not self.flies(world):
            require_room(world, figure)

    async def spend(self, game: Game[World]) -> None:
        await EnergyLost(self.figure)

    def describe(self, world: World) -> Offer:
        return evolve(super().describe(world), minor=self.target in (None, self.figure))


def _best_cast(world: World, mage: Figure) -> Cast | None:
    """The cast that achieves most. If none achieves anything, one at an enemy all the same."""
    casts = (_best_use(world, mage, spell) for spell in known_spells(world.tables, mage))
    return max(filter(None, casts), key=lambda cast: spell_score(world, cast), default=None)


def _best_use(world: World, mage: Figure, spell: Spell) -> Cast | None:
    """The spell on the friend whom it helps most, or at the nearest enemy whom it can harm."""
    nearest = sorted(enemies(world, mage), key=lambda e: (distance(mage.hex, e.hex), e.health))
    aids = [Cast(mage.id, spell.key, friend.id) for friend in allies(world, mage)]
    attacks = [Cast(mage.id, spell.key, enemy.id) for enemy in nearest]
    if not spell.targeted:
        casts = [Cast(mage.id, spell.key)]
    elif spell.target == "enemy":
        casts = attacks
    else:
        aids.sort(key=lambda aid: -spell_score(world, aid))
        casts = aids if spell.target == "friend" else aids + attacks
    useful = (cast for cast in casts if spell_score(world, cast) > 0)
    tried = chain(useful, attacks if spell.target == "enemy" else ())
    return next(filter(None, (cast.from_best_spot(world) for cast in tried)), None)
