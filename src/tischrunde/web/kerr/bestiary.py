"""KERR's creatures as the bestiary lists them."""

from tischrunde.rulesets.kerr.creatures import AddCreatures, creature_named
from tischrunde.rulesets.kerr.gear import protection
from tischrunde.rulesets.kerr.prospects import prospect
from tischrunde.rulesets.kerr.tables import Creature, Tables
from tischrunde.web.kerr import facts
from tischrunde.web.marks import reasons
from tischrunde.web.sheet.bench import offered
from tischrunde.web.sheet.bestiary import Bestiary, Listing
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Wordable, _


def bestiary(sitting: Sitting) -> None:
    tables = facts.tables_of(sitting)
    listings = (_listing(tables, row) for row in offered(tables.creatures.values()))
    Bestiary(sitting, listings, AddCreatures)


def _listing(tables: Tables, creature: Creature) -> Listing:
    fields: dict[str, Wordable] = {field: field.upper() for field in ("st", "dx", "iq", "ma")}
    fields |= {"protection": _("Protection"), "damage": _("Damage")}
    ruled = {f"creatures.{creature.key}.{field}": label for field, label in fields.items()}
    figure = creature_named(tables, creature.key)
    attack = prospect(tables, figure, figure.weapon)
    fighting = dotted(
        labelled(attack.name, attack.damage),
        creature.dive and _("dives for {dice}", dice=creature.dive),
        labelled(_("Protection"), protection(tables, figure)),
    )
    return Listing(creature, (facts.attributes(creature), fighting), reasons(tables, ruled))
