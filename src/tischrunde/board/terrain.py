"""The kinds of ground. What each costs to cross is for a rule set to say."""

from enum import StrEnum

from tischrunde.i18n import Language, in_context


class Terrain(StrEnum):
    OPEN = "open"
    WALL = "wall"
    ROUGH = "rough"
    FOREST = "forest"
    WATER = "water"
    UNKNOWN = "unknown"
    """Under fog, in a player's view. Nobody plans a way or a shot through it."""

    @property
    def symbol(self) -> str:
        """Its character in drawings and in saved boards."""
        return _SYMBOLS[self]

    @property
    def blocks_sight(self) -> bool:
        return self in (Terrain.WALL, Terrain.FOREST, Terrain.UNKNOWN)

    def localize(self, language: Language) -> str:
        return language(_NAMES[self])


_SYMBOLS = {
    Terrain.OPEN: ".",
    Terrain.WALL: "#",
    Terrain.ROUGH: ":",
    Terrain.FOREST: "T",
    Terrain.WATER: "~",
    Terrain.UNKNOWN: "?",
}
BY_SYMBOL = {symbol: terrain for terrain, symbol in _SYMBOLS.items()}

_NAMES = {
    Terrain.OPEN: in_context("terrain", "Open ground"),
    Terrain.WALL: in_context("terrain", "Wall"),
    Terrain.ROUGH: in_context("terrain", "Rough ground"),
    Terrain.FOREST: in_context("terrain", "Forest"),
    Terrain.WATER: in_context("terrain", "Water"),
    Terrain.UNKNOWN: in_context("terrain", "Fog"),
}
