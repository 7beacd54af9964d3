"""The turn, its actions and attacks."""
