"""The game master's tools for a KERR fight."""

from tischrunde.web.sides import SIDES
from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = (SIDES,)
