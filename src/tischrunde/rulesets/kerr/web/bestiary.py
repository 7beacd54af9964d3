"""KERR's creatures as the bestiary lists them."""

from tischrunde.i18n import Localizable, _
from tischrunde.rulesets.kerr.rules.character.creatures import AddCreatures, creature_named
from tischrunde.rulesets.kerr.rules.character.gear import protection
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import weapon_odds
from tischrunde.rulesets.kerr.tables import Creature, Tables
from tischrunde.rulesets.kerr.web import facts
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
    fields: dict[str, Localizable] = {field: field.upper() for field in ("st", "dx", "iq", "ma")}
    fields |= {"protection": _("Protection"), "damage": _("Damage")}
    marked = {f"creatures.{creature.key}.{field}": label for field, label in fields.items()}
    figure = creature_named(tables, creature.key)
    attack = weapon_odds(tables, figure, figure.weapon)
    fighting = dotted(
        labelled(attack.name, attack.damage),
        creature.dive and _("dives for {dice}", dice=creature.dive),
        labelled(_("Protection"), protection(tables, figure)),
    )
    return Listing(creature, (facts.attributes(creature), fighting), reasons_for(tables, marked))
