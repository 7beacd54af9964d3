"""A campaign between fights, on a map drawn as for an arena. A and B each have a player."""

import random

import pytest

from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.campaign import Campaign
from tischrunde.engine import Aim, Roll
from tischrunde.i18n import ENGLISH, Joined, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.game_master.sides import SideNamed
from tischrunde.tabletop.objects.building import SetObject
from tischrunde.tabletop.setup import ScenePrepared, SceneShown

ARENAS = {"kerr": KerrArena, "alpha": AlphaArena}
SAVE = {"kerr": "dx", "alpha": "mundane"}
SAVED, NOT_SAVED = {"kerr": 8, "alpha": 2}, {"kerr": 15, "alpha": 0}


def named(words):
    return Name(words, words)


class Delve:
    def __init__(self, rules, drawing, path=None, **figures):
        arena = ARENAS[rules](drawing, start=False, **figures)
        self.rules, self.marks, world = rules, arena.marks, arena.world
        events = [
            *(SideNamed(side, name) for side, name in world.sides.items()),
            ScenePrepared(world.scene),
            SceneShown(world.shown, world.scene.name),
            *map(FigureAdded, world.figures.values()),
        ]
        ruleset = ruleset_named(rules)
        self.campaign = Campaign.create(path, ruleset, named("Delve"), events, random.Random(1))
        self.master, self.seats = self.campaign.seats.game_master.id, {}
        for letter in (letter for letter in "AB" if letter in world.figures):
            self.seats[letter] = self.campaign.seating.join().id
            self.campaign.seating.claim(self.seats[letter], letter)
        self.campaign.seating.set_preferences(self.master, real_dice=True)

    @property
    def world(self):
        return self.campaign.world

    def __getitem__(self, letter):
        return self.world.figures[letter]

    def where(self, letters):
        """The mark on which each of the figures stands."""
        names = {at: mark for mark, at in self.marks.items()}
        return "".join(names.get(self[letter].at, "?") for letter in letters)

    def lost(self, letter):
        return self[letter].max_health - self[letter].health

    def put(self, kind, mark, **fields):
        """Add a fixture on a marked hex, and return its id."""
        self.do(SetObject("arena", kind(at=self.marks[mark], **fields)))
        return list(self.world.scenes["arena"].fixtures)[-1]

    def object(self, key):
        return self.world.find_object(key)[1]

    def command(self, kind, *values, **named):
        return self.campaign.history.codec.commands[kind](*values, **named)

    def do(self, command, *values, by=None, **named):
        if isinstance(command, str):
            command = self.command(command, *values, **named)
        self.campaign.submit(self.seats.get(by, self.master), command)
        return self

    def refused(self, command, *values, **named):
        with pytest.raises(Refusal) as refused:
            self.do(command, *values, **named)
        return refused.value.code

    def view(self, letter):
        return self.campaign.view(self.seats.get(letter, self.master))

    def offers(self, letter, mark=None, key=None):
        at = self[mark].at if mark in self.world.figures else self.marks.get(mark)
        return self.campaign.ruleset.offers(self.view(letter), letter, Aim(at, object=key))

    def tap(self, letter, mark=None, key=None, label=None):
        """Play the proposal for a tap, or the offer with this label, from the figure's seat."""
        offers = self.offers(letter, mark, key)
        offer = next(offer for offer in offers if label in (None, ENGLISH(offer.label)))
        return self.do(offer.command, by=letter)

    def walk(self, letter, mark):
        """Go to a marked hex, also where the mark was a figure's."""
        (offer, *_others) = self.campaign.ruleset.offers(
            self.view(letter), letter, Aim(self.marks[mark])
        )
        return self.do(offer.command, by=letter)

    def roll(self, *totals):
        for total in totals:
            self.campaign.answer(self.master, self.campaign.asked(self.master)[0].id, total)
        return self

    def roll_to(self, succeed):
        """Throw what is asked for so that it plainly succeeds or fails."""
        (pending,) = self.campaign.writer.runner.pending
        assert isinstance(pending.request, Roll)
        (asked,) = self.campaign.asked(self.master)
        totals = [n for n in asked.dice.outcomes if (n in asked.prompt.good) == succeed]
        return self.roll(totals[len(totals) // 2])

    def start_fight(self):
        """Begin a fight, and let everyone wait until A may move."""
        self.do(self.campaign.ruleset.start_fight())
        while not any(offer.path for offer in self.offers("A", "1") if not offer.refusal):
            if asked := self.campaign.asked(self.master):
                self.campaign.answer(self.master, asked[0].id, None)
            else:
                self.do("end-moves")
        return self

    def log(self, letter):
        """All that the figure's player has read, oldest first."""
        entries = list(self.campaign.chronicle(self.seats.get(letter, self.master)))[::-1]
        lines = (line for entry in entries for line in entry.lines)
        parts = (p for line in lines for p in (line.title, line.text, line.verdict, line.detail))
        return ENGLISH(Joined(parts, " | "))
