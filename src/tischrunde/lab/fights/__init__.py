"""Whole fights played by bots, and their statistics."""
