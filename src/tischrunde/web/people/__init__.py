"""The game master's dialogs for people: bringing them in, their sides, and coming to blows."""
