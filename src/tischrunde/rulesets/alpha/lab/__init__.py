"""The Alpha test rules in the lab."""
