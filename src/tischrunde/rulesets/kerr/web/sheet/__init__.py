"""KERR's character sheet."""
