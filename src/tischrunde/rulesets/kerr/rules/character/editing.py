"""The game master's changes to a figure's values. § none: table tool"""

from tischrunde.engine import Command, FigureId, Game, evolve
from tischrunde.rulesets.kerr.rules.character.gear import equipped
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.figures.roster import Edited
from tischrunde.tabletop.game_master.sides import change_side

EDITABLE = (
    *("name", "side", "species", "profession", "max_health", "dx", "iq", "ma", "load", "material"),
    *("skills", "school", "spell_form", "money", "weapon", "armour", "shield"),
    *("natural_attack", "natural_protection", "flies", "dive", "traits"),
)


class EditFigure(Command[World], kind="edit-figure"):
    """Takes the `EDITABLE` values of `wanted`. Wounds stay, and gear put in use is given."""

    sender = "game master"
    figure: FigureId
    wanted: Figure

    def _edited(self, world: World) -> Figure:
        before = world.figure(self.figure)
        figure = evolve(before, **{name: getattr(self.wanted, name) for name in EDITABLE})
        in_use = {key: 1 for key in (figure.weapon, figure.armour, figure.shield) if key}
        figure = evolve(
            figure,
            # Setting ST neither fells nor raises anyone.
            health=max(1, before.health + figure.st - before.st) if before.up else before.health,
            items={**in_use, **figure.items},
            learning={key: n for key, n in figure.learning.items() if key not in figure.skills},
            master=figure.master if figure.side == before.side else None,
        )
        figure.check(world.tables)
        world.side_name(figure.side)
        return equipped(world.tables, figure)

    def check(self, world: World) -> None:
        self._edited(world)

    async def run(self, game: Game[World]) -> None:
        await change_side(game, self.figure, self.wanted.side)
        await Edited(self.figure, self._edited(game.world))
