"""The pages before the table: the game master's start page, invitations and joining."""
