"""Scenes, fog, and placing and moving figures on the map."""
