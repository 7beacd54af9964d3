"""The game master's changes to a figure's values. § none: table tool"""

from tischrunde.engine import Command, FigureId, Game, evolve
from tischrunde.rulesets.alpha.rules.character.between_fights import check_oddments
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, equipped
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.tabletop.figures.roster import Edited
from tischrunde.tabletop.game_master.sides import change_side

EDITABLE = (
    *("name", "side", "character_class", *ATTRIBUTES, "max_health", "xp", "level", "money"),
    *("bonus_category", "skills", "weapon", "armour", "shield", "oddments", "spells"),
    *("spells_cast", "natural_attack", "natural_armour", "natural_bonus", "natural_movement"),
    *("material", "traits"),
)


class EditFigure(Command[World], kind="edit-figure"):
    """Takes the `EDITABLE` values of `wanted`. Wounds stay, and gear put in use is given."""

    sender = "game master"
    figure: FigureId
    wanted: Figure

    def _edited(self, world: World) -> Figure:
        before = world.figure(self.figure)
        figure = evolve(before, **{name: getattr(self.wanted, name) for name in EDITABLE})
        if before.health > 0:  # Setting the hit points neither fells nor raises anyone.
            wounds = before.max_health - before.health
            figure = evolve(figure, health=max(1, figure.max_health - wounds))
        return equipped(world.tables, figure)

    def check(self, world: World) -> None:
        figure = self._edited(world)
        figure.check(world.tables)
        check_oddments(figure.oddments)
        world.side_name(figure.side)

    async def run(self, game: Game[World]) -> None:
        await change_side(game, self.figure, self.wanted.side)
        await Edited(self.figure, self._edited(game.world))
