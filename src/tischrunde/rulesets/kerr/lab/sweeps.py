"""The numbers of a figure that a sweep can vary."""

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables

FIGURE_NUMBERS: dict[str, tuple[str, ...]] = {
    "st": ("max_health",),
    "dx": ("dx",),
    "iq": ("iq",),
    "ma": ("ma",),
    "protection": ("natural_protection",),
    "damage": ("natural_attack", "damage"),
    "dive": ("dive",),
}


def with_derived_numbers(tables: Tables, figure: Figure) -> Figure:
    return figure


def edit_figure(figure: FigureId, wanted: Figure) -> EditFigure:
    return EditFigure(figure, wanted)
