"""Figures made from the bestiary. § none: our ruling"""

from collections import Counter

from tischrunde.engine import FOES
from tischrunde.rulebook import find
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, equipped
from tischrunde.rulesets.alpha.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.figures import bestiary, templates
from tischrunde.tabletop.random_tables import results


def creature_named(tables: Tables, name: str) -> Figure:
    row = find(tables.creatures, name)
    figure = Figure(
        name=row.name,
        side=FOES,
        creature=True,
        breed=row.key,
        health=row.hit_points,
        max_health=row.hit_points,
        level=row.level,
        character_class=row.character_class,
        natural_bonus=row.bonus,
        natural_armour=row.natural_armour,
        natural_movement=row.movement,
        natural_attack=NaturalAttack(row.attack, row.damage, row.size) if row.damage else None,
        items=dict(Counter(row.weapons)),
        weapon=next(iter(row.weapons), None),
        armour=row.armour,
        shield=row.shield,
        spells=row.spells,
        material=row.material,
        traits=row.traits,
        darkvision=row.darkvision,
        **{str(attribute): getattr(row, attribute) for attribute in ATTRIBUTES},
    )
    return equipped(tables, figure)


def template(tables: Tables, figure: Figure) -> Figure:
    """The figure as the tables alone make it. A character copies nothing from them."""
    return creature_named(tables, figure.breed) if figure.breed in tables.creatures else figure


class UpdateFigures(templates.UpdateFigures[World], kind="update-figures"):
    template = template


class AddCreatures(bestiary.AddCreatures[World], kind="add-creatures"):
    def model(self, world: World) -> Figure:
        return creature_named(world.tables, self.creature)


class BringCreatures(results.BringCreatures[World], kind=results.BRING_CREATURES):
    def model(self, world: World, creature: str) -> Figure:
        return creature_named(world.tables, creature)
