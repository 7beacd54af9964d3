"""Exact odds, from the same plans that the table plays."""
