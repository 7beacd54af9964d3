"""Seats, with their permissions, drafts and petitions."""
