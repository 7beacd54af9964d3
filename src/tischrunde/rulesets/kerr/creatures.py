"""Figures made from the bestiary."""

from itertools import count, islice

from tischrunde.engine import FOES, Command, Game, SideId, check_known, check_range, evolve
from tischrunde.rulebook import find
from tischrunde.rulesets.kerr.figure import Figure, NaturalAttack
from tischrunde.rulesets.kerr.tables import Creature, Tables
from tischrunde.rulesets.kerr.world import World
from tischrunde.tabletop.figures import FigureAdded
from tischrunde.tabletop.placing import Placed, arrival
from tischrunde.wording import Name

MOST_AT_ONCE = 50


def creature_figure(row: Creature) -> Figure:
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
        natural_attack=NaturalAttack(row.attack, row.damage),
        dive=row.dive,
        flies=row.flies,
        natural_protection=row.protection,
    )


def creature_named(tables: Tables, name: str) -> Figure:
    return creature_figure(find(tables.creatures, name))


def numbered(name: Name, number: int) -> Name:
    return Name(f"{name.de} {number}", f"{name.en} {number}")


def distinct_names(world: World, name: Name, wanted: int) -> list[Name]:
    """A lone creature keeps its plain name. Others get numbers that nobody has."""
    taken = {figure.name for figure in world.figures.values()}
    if wanted == 1 and name not in taken and numbered(name, 1) not in taken:
        return [name]
    names = (numbered(name, number) for number in count(2 if name in taken else 1))
    return list(islice((new for new in names if new not in taken), wanted))


class AddCreatures(Command[World], kind="add-creatures"):
    sender = "game master"
    creature: str
    count: int = 1
    side: SideId = FOES

    def check(self, world: World) -> None:
        check_known(world.tables.creatures, self.creature)
        check_range(1, MOST_AT_ONCE, self.count)
        world.side_name(self.side)

    async def run(self, game: Game[World]) -> None:
        model = creature_figure(game.world.tables.creatures[self.creature])
        for name in distinct_names(game.world, model.name, self.count):
            figure = evolve(
                model, id=game.fresh_id(), name=name, side=self.side, scene=game.world.shown
            )
            await FigureAdded(figure)
            if place := arrival(game.world, self.side):
                await Placed(figure.id, game.world.shown, *place)
