"""Commits: writing them, rebuilding the game from them, undo and corrections."""
