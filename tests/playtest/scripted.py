"""An arena as a campaign, in which the game master throws every die by hand."""

import random

from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY
from tischrunde.i18n import ENGLISH, Name
from tischrunde.playtest.data import report_data
from tischrunde.playtest.evenings import read_evenings
from tischrunde.playtest.report import make_report
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.tables.changes import Change, value_at
from tischrunde.tabletop.combat.initiative import InitiativeRoll
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events


class Script:
    """The party wins every initiative."""

    def __init__(self, rules, arena, path=None):
        world = arena.world
        events = [
            *opening_events(world.tables),
            ScenePrepared(world.scene),
            SceneShown(world.shown, world.scene.name),
            *map(FigureAdded, world.figures.values()),
        ]
        name = Name("Probeabend", "Trial evening")
        self.campaign = Campaign.create(path, ruleset_named(rules), name, events, random.Random(1))
        self.master = self.campaign.seats.game_master.id
        self.campaign.seating.set_preferences(self.master, real_dice=True)

    @property
    def world(self):
        return self.campaign.world

    def do(self, command, *totals):
        self.campaign.submit(self.master, command)
        assert not self.throw(*totals)

    def throw(self, *totals):
        """Gives the totals that nobody asked for."""
        left = list(totals)
        while pending := self.campaign.writer.runner.pending:
            request = pending[0].request
            if isinstance(request, InitiativeRoll):
                self.campaign.answer(self.master, pending[0].id, 5 if request.side == PARTY else 2)
            elif left:
                self.campaign.answer(self.master, pending[0].id, left.pop(0))
            else:
                break
        return left

    def change(self, path, value):
        self.do(ChangeRules((Change(path, str(value_at(self.world.tables, path)), value),)))

    def report(self, split=None, players="all"):
        return make_report(read_evenings(self.campaign.store), split, players)

    def data(self, split=None, players="all"):
        return report_data(self.report(split, players), ENGLISH)


def figures(row):
    """A row's uses, hits and expected hits, damage and expected damage."""
    hits, damage = row["hits"], row["damage"]
    return row["uses"], hits["actual"], hits["expected"], damage["actual"], damage["expected"]


def arisen(period):
    return {key: count for key, count in period["rulings"].items() if count}
