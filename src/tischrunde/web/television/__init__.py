"""The shared screen."""

from tischrunde.web.television.page import register

__all__ = ["register"]
