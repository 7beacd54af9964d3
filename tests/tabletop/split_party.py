"""A ready skirmish in memory, with two players, a guest, a television and a prepared cellar."""

import random

import pytest

from tischrunde.campaign import Campaign
from tischrunde.campaign.recap.markdown import as_markdown
from tischrunde.engine import PARTY
from tischrunde.i18n import ENGLISH, Joined, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.map.sending import SendFigures


class Split:
    """`scout` is played from the seat `away`, and `hero` from `stays`."""

    def __init__(self, rules):
        ruleset = ruleset_named(rules)
        name, events = ruleset.skirmish(ruleset.load_tables())
        self.campaign = campaign = Campaign.create(None, ruleset, name, events, random.Random(1))
        self.master, self.field = campaign.seats.game_master.id, campaign.world.shown
        self.stays, self.away, self.guest = (campaign.seating.join().id for _ in range(3))
        self.television = campaign.seating.screen(self.master).id
        self.party = [f.id for f in campaign.world.figures.values() if f.side == PARTY]
        self.foes = [f.id for f in campaign.world.figures.values() if f.side != PARTY]
        self.hero, self.scout, self.third = self.party[:3]
        campaign.seating.claim(self.stays, self.hero)
        campaign.seating.claim(self.away, self.scout)
        self.cellar = self.prepare("Cellar", (6, 5))

    @property
    def world(self):
        return self.campaign.world

    def __getitem__(self, figure):
        return self.world.figures[figure]

    def name(self, figure):
        return self[figure].name.en

    def prepare(self, name, size=None):
        self.do(PrepareScene(Name(name, name), size=size))
        return list(self.world.scenes)[-1]

    def part(self):
        return self.do(SendFigures((self.scout,), self.cellar))

    def command(self, kind, *values, **named):
        return self.campaign.history.codec.commands[kind](*values, **named)

    def do(self, command, seat=None):
        """Send a command at the moment that the seat's page shows."""
        seat = seat or self.master
        self.campaign.submit(seat, command, moment=self.view(seat).moment)
        return self

    def refused(self, command, seat=None):
        before = self.world
        with pytest.raises(Refusal) as refused:
            self.do(command, seat)
        assert self.world == before
        return refused.value.code

    def start_fight(self):
        return self.do(self.campaign.ruleset.start_fight())

    def view(self, seat):
        return self.campaign.view(seat)

    def log(self, seat):
        """Each card as one text, oldest first."""
        entries = self.campaign.chronicle(seat)
        cards = ([part for line in e.lines for part in (line.title, line.text)] for e in entries)
        return [ENGLISH(Joined(card, " | ")) for card in cards][::-1]

    def story(self, seat, *, shared=False):
        return as_markdown(self.campaign.recap.story(seat, shared=shared), ENGLISH)

    def readers_of(self, word):
        seats = (self.master, self.stays, self.away, self.guest, self.television)
        return {seat for seat in seats if word in " ".join(self.log(seat))}
