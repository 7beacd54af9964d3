"""Choosing, reading and looking after figures, under any rule set."""

from tischrunde.web.figures.approval import approvals
from tischrunde.web.figures.choice import character_choice
from tischrunde.web.figures.tab import figures_tab

__all__ = ["approvals", "character_choice", "figures_tab"]
