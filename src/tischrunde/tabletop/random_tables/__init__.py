"""Random tables for rumours, encounters and loot. Only the game master knows of them."""
