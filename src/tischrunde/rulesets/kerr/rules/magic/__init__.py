"""Field magic, shards, orbs and potions."""
