"""Alpha's creatures as the bestiary lists them."""

from tischrunde.i18n import Joined, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creatures import AddCreatures, creature_named
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.tables import Creature, Tables
from tischrunde.rulesets.alpha.web import facts
from tischrunde.web.marks import reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.bestiary import Bestiary, Listing
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sheet.rows import offered


def bestiary(session: PageSession) -> None:
    tables = facts.world_of(session).tables
    listings = (_listing(tables, row) for row in offered(tables.creatures).values())
    Bestiary(session, listings, AddCreatures)


def _listing(tables: Tables, creature: Creature) -> Listing:
    figure = creature_named(tables, creature.key)
    values = dotted(
        labelled(_("Level"), figure.level),
        labelled(_("Hit points"), figure.max_health),
        labelled(_("Armour"), facts.armour_against(tables, figure, "normal")),
        labelled(_("Movement"), derived.movement(tables, figure)),
    )
    name, damage, _size = facts.unarmed_attack(tables, figure)
    attacks = dotted(
        *(labelled(weapon, weapon.damage) for weapon in derived.weapons_of(tables, figure)),
        labelled(name, damage) if figure.natural_attack or figure.weapon is None else None,
        Joined(spells.known(tables, figure)),
    )
    why = reasons_for(tables, {f"creatures.{creature.key}.hit_points": creature})
    return Listing(creature, (values, attacks), why)
