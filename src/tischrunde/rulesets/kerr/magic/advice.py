"""The magic that a tap on the map can mean."""

from collections.abc import Iterable

from tischrunde.rulesets.kerr.actions import Action
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.rulesets.kerr.world import World
from tischrunde.tabletop.walking import Path


def unasked(world: World, figure: Figure) -> Iterable[Action]:
    """What to propose before anything with a weapon, when nothing has been tapped."""
    return ()


def against(world: World, figure: Figure, enemy: Figure, path: Path) -> Iterable[Action]:
    return ()


def besides(world: World, figure: Figure, path: Path) -> Iterable[Action]:
    return ()
