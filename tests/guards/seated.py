"""A campaign with every kind of seat, right and wrong."""

from tischrunde.engine import PARTY
from tischrunde.registry import ruleset_named

STRANGERS = ("nobody", "guesser", "withdrawn", "other master")
MASTER = {"master"}
OWNER = {*MASTER, "owner"}
PEOPLE = {*OWNER, "other player"}
SEATED = {*PEOPLE, "screen"}


class Seated:
    """The owner plays `hero`. `ids` and `tokens` hold what each kind of caller would present."""

    def __init__(self, library, rules="kerr"):
        self.campaign = campaign = library.start_skirmish(ruleset_named(rules))
        self.other = library.start_skirmish(ruleset_named(rules))
        master = campaign.seats.game_master
        seats = {name: campaign.join() for name in ("owner", "other player", "withdrawn")}
        seats |= {"master": master, "screen": campaign.screen(master.id)}
        seats["other master"] = self.other.seats.game_master
        party = [f.id for f in campaign.world.figures.values() if f.side == PARTY]
        self.hero, self.friend, self.free = party[:3]
        campaign.claim(seats["owner"].id, self.hero)
        campaign.claim(seats["other player"].id, self.friend)
        campaign.claim(seats["withdrawn"].id, self.free)
        campaign.withdraw(master.id, seats["withdrawn"].id)
        self.ids = {"nobody": "", "guesser": "0" * 8} | {n: s.id for n, s in seats.items()}
        self.tokens = {"nobody": "", "guesser": master.token[:-1]}
        self.tokens |= {name: seat.token for name, seat in seats.items()}

    def state(self):
        campaign = self.campaign
        return campaign.store.execute("SELECT total_changes()").fetchone(), campaign.world
