"""Characters and creatures: their values, gear, files and healing."""
