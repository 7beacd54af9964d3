"""The table page."""

from tischrunde.web.table.page import register

__all__ = ["register"]
