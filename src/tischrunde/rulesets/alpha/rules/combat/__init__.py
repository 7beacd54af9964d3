"""The round, its phases, attacks and reactions."""
