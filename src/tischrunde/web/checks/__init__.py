"""The game master's dialog for checks, and the deeds that players describe in a fight."""

from tischrunde.web.checks.dialog import ASK_FOR_A_CHECK, check_kinds, check_tools, open_check

__all__ = ["ASK_FOR_A_CHECK", "check_kinds", "check_tools", "open_check"]
