"""The `roll` and `odds` commands."""
