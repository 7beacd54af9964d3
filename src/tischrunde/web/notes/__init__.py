"""The game master's notes and random tables, and the search through all that is prepared."""
