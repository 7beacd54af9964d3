"""Exact odds: one attack, duels, rankings of builds, and charts."""
