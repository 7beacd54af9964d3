"""Buying, selling, carrying and the passing of time, for any rule set."""

from tischrunde.engine import FigureId
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = ()


def shop_tab(sitting: Sitting) -> None: ...


def belongings(sitting: Sitting, figure_id: FigureId) -> None: ...
