"""A field mage turns gathered energy into a spell."""

from tischrunde.engine import FigureId, Game, Offer, check_known, evolve
from tischrunde.i18n import Name, Refusal
from tischrunde.rulesets.kerr.rules.combat.attacks import DeclaredAttack, Missile
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.effects import SpellCast
from tischrunde.rulesets.kerr.rules.magic.energy import EnergyLost
from tischrunde.rulesets.kerr.rules.magic.gathering import require_field_magic, require_room
from tischrunde.rulesets.kerr.rules.magic.lore import require_known, school_of
from tischrunde.rulesets.kerr.rules.magic.releasing import Release
from tischrunde.rulesets.kerr.rules.world import Intent, World


class CastFlies(DeclaredAttack, kind="cast-flies"):
    def method(self, world: World, intent: Intent) -> Missile:
        return Cast(self.figure, intent.item or "").missile(world)


class Cast(Release, kind="cast"):
    """Spends all charges, also if the check fails."""

    keeps_energy = True
    declares = CastFlies

    spell: str
    target: FigureId | None = None

    @property
    def source(self) -> str:
        return self.spell

    def working(self, world: World) -> SpellCast:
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
