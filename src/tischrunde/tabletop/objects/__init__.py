"""Doors, containers, traps, pins, lights and exits: building them and handling them."""
