"""Doors, containers and the other objects on a map."""
