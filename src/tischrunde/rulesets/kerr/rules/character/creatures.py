"""Figures made from the bestiary, and new entries for it. § none: our ruling"""

import re

from tischrunde.engine import FOES, Command, FigureId, Game, evolve
from tischrunde.i18n import Name
from tischrunde.rulebook import find, fold, with_house_rules
from tischrunde.rulebook.tables.layers import name_taken
from tischrunde.rulesets.kerr.rules.character.creation import weapons_with_ammunition
from tischrunde.rulesets.kerr.rules.character.gear import equipped, takes_both_hands, weapons_of
from tischrunde.rulesets.kerr.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import RULES, Creature, Tables
from tischrunde.tabletop.figures import bestiary, templates
from tischrunde.tabletop.figures.bestiary import add_figure, distinct_names
from tischrunde.tabletop.game_master.house_rules import adopt_tables
from tischrunde.tabletop.map.placement import require_approved
from tischrunde.tabletop.random_tables import results


def creature_figure(row: Creature) -> Figure:
    """The creature of a row, without its gear. `creature_named` adds that."""
    return Figure(
        name=row.name,
        side=FOES,
        creature=True,
        breed=row.key,
        health=row.st,
        max_health=row.st,
        dx=row.dx,
        iq=row.iq,
        ma=row.ma,
        material=row.material,
        natural_attack=NaturalAttack(row.attack, row.damage) if row.damage else None,
        dive=row.dive,
        flies=row.flies,
        darkvision=row.darkvision,
        natural_protection=row.protection,
        skills=row.skills,
        school=row.school,
        spells=row.spells,
        traits=row.traits,
    )


def creature_named(tables: Tables, name: str) -> Figure:
    row = find(tables.creatures, name)
    armed = evolve(
        creature_figure(row),
        weapon=next(iter(row.weapons), None),
        armour=row.armour,
        shield=row.shield,
        items=weapons_with_ammunition(tables, row.weapons),
    )
    return equipped(tables, armed)


def template(tables: Tables, figure: Figure) -> Figure:
    """The figure as the tables alone make it. For a character, only its MA and shield change."""
    if figure.breed in tables.creatures:
        return creature_named(tables, figure.breed)
    ma = tables.species[figure.species].ma if figure.species else figure.ma
    return evolve(figure, ma=ma, shield_slung=takes_both_hands(tables, figure.weapon))


class UpdateFigures(templates.UpdateFigures[World], kind="update-figures"):
    template = template


class AddCreatures(bestiary.AddCreatures[World], kind="add-creatures"):
    def model(self, world: World) -> Figure:
        return creature_named(world.tables, self.creature)


class BringCreatures(results.BringCreatures[World], kind=results.BRING_CREATURES):
    def model(self, world: World, creature: str) -> Figure:
        return creature_named(world.tables, creature)


class CopyFigure(Command[World], kind="copy-figure"):
    """Adds a copy of a figure, unhurt and without a master. § none: table tool"""

    sender = "game master"
    figure: FigureId

    def check(self, world: World) -> None:
        require_approved(world.figure(self.figure))
        self._copy(world).check(world.tables)

    def _copy(self, world: World) -> Figure:
        model = world.figure(self.figure)
        stem = Name(*(re.sub(r" \d+$", "", name) for name in (model.name.de, model.name.en)))
        return evolve(
            model,
            name=distinct_names(world, stem, 1)[0],
            health=model.max_health,
            master=None,
            conditions=(),
            switched_off=(),
            stance="standing",
            charges=0,
            gatherings=0,
        )

    async def run(self, game: Game[World]) -> None:
        await add_figure(game, self._copy(game.world), copy_of=self.figure)


class SaveCreature(Command[World], kind="save-creature"):
    """Add a figure's values to the bestiary, as a house rule. § none: table tool"""

    sender = "game master"
    figure: FigureId
    name: str

    def check(self, world: World) -> None:
        self._extended(world)

    def _extended(self, world: World) -> Tables:
        tables, figure = world.tables, world.figure(self.figure)
        for other in tables.creatures.values():
            if fold(self.name) in map(fold, other.spellings):
                raise name_taken(self.name, other)
        attack = figure.natural_attack
        always = {"st": figure.st, "dx": figure.dx, "iq": figure.iq, "ma": figure.ma}
        if_set = {
            "protection": figure.natural_protection,
            "attack": attack and {"de": attack.name.de, "en": attack.name.en},
            "damage": attack and str(attack.damage),
            "dive": figure.dive and str(figure.dive),
            "flies": figure.flies,
            "darkvision": figure.darkvision,
            "material": figure.material,
            "skills": list(figure.skills),
            "school": figure.school,
            "spells": list(figure.spells),
            "weapons": [weapon.key for weapon in weapons_of(tables, figure)],
            "armour": figure.armour,
            "shield": figure.shield,
            "traits": list(figure.traits),
        }
        row = always | {key: value for key, value in if_set.items() if value}
        return with_house_rules(tables, {"creatures": {self.name: row}}, self.name, RULES)

    async def run(self, game: Game[World]) -> None:
        await adopt_tables(game, self._extended(game.world))
