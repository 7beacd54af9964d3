"""The game master's scenes, and the pictures on maps and tokens."""
