"""Using, learning, teaching and inventing skills."""
