"""Traits, conditions and manoeuvres in the editor: forms that read as their sentences."""
