"""Maps made with other tools: Universal VTT and One Page Dungeon."""
