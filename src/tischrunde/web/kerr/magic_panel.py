"""The sheet's part on magic."""

from tischrunde.engine import FigureId
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = ()


def panel(sitting: Sitting, figure_id: FigureId) -> None: ...
