"""An arena under either rule set whose fog lifts by sight, before any fight."""

import pytest

from tests.tabletop.combat import fights
from tischrunde.engine import Aim, Viewer, evolve
from tischrunde.tabletop.map.fog import MAX_SIGHT, SetDarkness, SetFog
from tischrunde.tabletop.objects.changes import ObjectChanged
from tischrunde.tabletop.setup import ScenePrepared

PLAYER = Viewer(figures=frozenset("A"))
TORCH = {"lit": "torch", "lights": {"torch": 60}}
DARKVISION = {"darkvision": True}


class Exploring:
    def __init__(self, drawing, *, dark=True, **more):
        super().__init__(drawing, start=False, **more)
        self.do(SetDarkness("arena", True) if dark else SetFog("arena", True, MAX_SIGHT))

    @property
    def view(self):
        return self.world.seen_by(PLAYER)

    def state_of(self, mark):
        scene, at = self.view.scene, self.marks[mark]
        return "seen" if scene.shows(at) else "unknown" if scene.fog.covers(at) else "remembered"

    def way_to(self, letter, mark):
        """The move that a tap proposes, on the player's view for the party."""
        world = self.view if letter.isupper() else self.world
        return self.offers(world, letter, Aim(self.marks[mark]))[0].command

    def go(self, letter, mark):
        return self.do(self.way_to(letter, mark))

    def put(self, thing):
        self.runner.apply(ScenePrepared(self.world.scene.with_object(thing)))
        return self.do()

    def change(self, key, **changes):
        self.runner.apply(ObjectChanged("arena", evolve(self.world.scene.objects[key], **changes)))
        return self.do()


class Kerr(Exploring, fights.Kerr):
    pass


class Alpha(Exploring, fights.Alpha):
    pass


under_both_rules = pytest.mark.parametrize("dungeon", [Kerr, Alpha])
