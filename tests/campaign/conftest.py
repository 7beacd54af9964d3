import pytest

from tischrunde.campaign import Library
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.combat.turn import StartFight


class Table:
    """The ready skirmish in a data folder, with real dice, and a player who has Alrik."""

    def __init__(self, folder):
        self.library = Library(folder)
        self.campaign = self.library.start_skirmish(ruleset_named("kerr"))
        self.master, self.player = (
            self.campaign.seats.game_master.id,
            self.campaign.seating.join().id,
        )
        self.alrik = self.figure("Alrik").id
        self.campaign.seating.claim(self.player, self.alrik)
        self.campaign.seating.set_preferences(self.master, real_dice=True)
        self.campaign.seating.set_preferences(self.player, real_dice=True)

    def figure(self, name):
        return next(f for f in self.campaign.world.figures.values() if f.name.en == name)

    def restart(self):
        self.library.close()
        self.library = Library(self.library.folder)
        self.campaign = next(iter(self.library.campaigns.values()), None)

    def throw(self, *totals):
        for total in totals:
            self.campaign.answer(self.master, self.asked().id, total)

    def asked(self):
        return min(self.campaign.asked(self.master), key=lambda asked: asked.id)

    def start_fight(self):
        self.campaign.submit(self.master, StartFight())
        self.throw(6, 1)


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "data")
    yield table
    table.library.close()
