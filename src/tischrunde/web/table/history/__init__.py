"""Undo, rewinding and correcting a throw."""
