"""Kerrling's commands and events."""
