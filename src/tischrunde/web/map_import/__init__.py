"""Bringing a map file to the table: choosing or dropping it, and its preview."""
