"""The numbers of a figure that a sweep can vary."""

from tischrunde.engine import FigureId, evolve
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, movement
from tischrunde.rulesets.alpha.rules.character.editing import EditFigure
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.tables import Tables

FIGURE_NUMBERS: dict[str, tuple[str, ...]] = {
    "hit_points": ("max_health",),
    "level": ("level",),
    **{str(attribute): (attribute,) for attribute in ATTRIBUTES},
    "bonus": ("natural_bonus",),
    "natural_armour": ("natural_armour",),
    "movement": ("natural_movement",),
    "damage": ("natural_attack", "damage"),
}


def with_derived_numbers(tables: Tables, figure: Figure) -> Figure:
    return evolve(figure, natural_movement=movement(tables, figure))


def edit_figure(figure: FigureId, wanted: Figure) -> EditFigure:
    return EditFigure(figure, wanted)
