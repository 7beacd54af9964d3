"""A village with two characters and a pedlar, in a campaign that lives in memory."""

import random
from decimal import Decimal

import pytest

from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY, Scene, evolve
from tischrunde.i18n import ENGLISH, Joined, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events

BARE = {"weapon": None, "armour": None, "shield": None, "items": {}, "things": (), "at": None}


def village_events(ruleset):
    """A and B stand in the village with 100 each. The road and the barrow are prepared."""
    tables = ruleset.load_tables()
    added = (e.added for e in ruleset.skirmish(tables)[1] if isinstance(e, FigureAdded))
    party = [figure for figure in added if figure.side == PARTY and not figure.creature]
    events = opening_events(tables)
    for key in ("village", "road", "barrow"):
        events.append(ScenePrepared(Scene(id=key, name=Name(*[key.title()] * 2))))
    events.append(SceneShown("village"))
    for key, name, figure in zip("AB", ("Runa", "Pim"), party, strict=False):
        own = {"id": key, "name": Name(name, name), "scene": "village", "money": Decimal(100)}
        events.append(FigureAdded(evolve(figure, **BARE, **own)))
    return events


class Village:
    def __init__(self, rules, path=None):
        ruleset = ruleset_named(rules)
        self.campaign = Campaign.create(
            path, ruleset, Name("Dorf", "Village"), village_events(ruleset), random.Random(1)
        )
        self.master = self.campaign.seats.game_master.id
        self.seats = {key: self.campaign.seating.join().id for key in "AB"}
        for key, seat in self.seats.items():
            self.campaign.seating.claim(seat, key)
        self.do(AddPeople("Jasper (pedlar)"))
        self.pedlar = list(self.world.figures)[-1]

    @property
    def world(self):
        return self.campaign.world

    @property
    def stall(self):
        return self.world.stalls[self.pedlar]

    def __getitem__(self, figure):
        return self.world.figures[figure]

    def command(self, kind, *values, **named):
        return self.campaign.history.codec.commands[kind](*values, **named)

    def do(self, *commands, by=None):
        """Send commands as the player of the figure `by`, or else as the game master."""
        for command in commands:
            self.campaign.submit(self.seats.get(by, self.master), command)
        return self

    def refusal(self, command, by=None):
        before = self.world
        with pytest.raises(Refusal) as refused:
            self.do(command, by=by)
        assert self.world == before
        return refused.value

    def view(self, of):
        return self.campaign.view(self.seats[of])

    def log(self, of=None):
        """Each card as one text, oldest first."""
        entries = self.campaign.chronicle(self.seats.get(of, self.master))
        cards = ([part for line in e.lines for part in (line.title, line.text)] for e in entries)
        return [ENGLISH(Joined(card, " | ")).replace("\u00a0", " ") for card in cards][::-1]
