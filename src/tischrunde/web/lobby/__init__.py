"""The ways to the table: the game master's start page, invitations, and the front door."""
