"""The action bar, with its offers and requests."""
