"""Either rule set's arena, with objects that a test puts in and taps."""

from copy import copy
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.rulesets.alpha import arena as alpha_arena
from tests.rulesets.kerr import arena as kerr_arena
from tischrunde.campaign.history.audiences import may_read
from tischrunde.engine import Aim, Pile, Runner, Thing, Viewer
from tischrunde.engine.objects import Container
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.alpha.rules.objects import handling as alpha_commands
from tischrunde.rulesets.kerr.rules.objects import handling as kerr_commands

KEY = Thing(id="key", name=Name("Rostiger Schlüssel", "Rusty key"))
RING = Thing(id="ring", name=Name("Siegelring", "Signet ring"))
LOOT = Pile({"torch": 2}, (RING,), Decimal(40))
PLAYER = Viewer(figures=frozenset("AB"))


class Vault:
    """Nobody fights unless `start` says so. `door` has the fields of the first door."""

    def __init__(self, drawing, *, door=None, start=False, **more):
        super().__init__(drawing, start=False, **more)
        if door:
            self.put(replace(self.object(), **door))
        if start:
            self.do(self.start_fight())

    def put(self, thing):
        self.runner = Runner(self.world.with_scene(self.world.scene.with_object(thing)))
        return self

    def with_chest(self, mark, **fields):
        return self.put(Container(id="chest", at=self.marks[mark], **{"contents": LOOT} | fields))

    def object(self, key="door1"):
        return self.world.scene.objects[key]

    @property
    def view(self):
        return self.world.seen_by(PLAYER)

    def read_by_player(self, language=ENGLISH):
        """The transcript, without the events that are kept from the player."""
        known = copy(self)
        known.events = [e for e in self.events if may_read(PLAYER, e.audience(self.world))]
        return known.transcript(PLAYER, language)

    def tap_object(self, key="door1", letter="A"):
        """The offers on the player's view, by their English labels, the proposal first."""
        return {ENGLISH(o.label): o for o in self.offers(self.view, letter, Aim(object=key))}

    def play(self, label, key="door1", dice=()):
        return self.do(self.tap_object(key)[label].command, dice=dice)


class KerrVault(Vault, kerr_arena.Arena):
    commands = kerr_commands


class AlphaVault(Vault, alpha_arena.Arena):
    commands = alpha_commands


in_both = pytest.mark.parametrize("vault", [KerrVault, AlphaVault])
