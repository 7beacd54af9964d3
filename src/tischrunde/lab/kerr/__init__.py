"""KERR in the lab."""
