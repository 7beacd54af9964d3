"""Exact odds, simulated fights and comparisons, from the same rules that the table plays."""
