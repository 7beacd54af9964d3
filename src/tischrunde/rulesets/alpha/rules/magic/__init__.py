"""Spells: knowing, declaring and casting them."""
