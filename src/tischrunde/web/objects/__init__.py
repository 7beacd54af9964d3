"""Panels and forms for doors, containers, traps, pins, lights and exits."""
