"""The game master's commands that stand above the rules."""
