"""Checks that the game master calls for: open, blind or opposed, and on a deed in a fight."""
