"""The ways to the table: the game master's start page, invitations, and the front door."""

from tischrunde.web.lobby.invitation import invitation_dialog
from tischrunde.web.lobby.routes import register

__all__ = ["invitation_dialog", "register"]
