"""seats."""

from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = ()
