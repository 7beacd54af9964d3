"""The game log as each seat may read it."""
