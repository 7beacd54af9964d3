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
        seats = {name: campaign.seating.join() for name in ("owner", "other player", "withdrawn")}
        seats |= {"master": master, "screen": campaign.seating.screen(master.id)}
        seats["other master"] = self.other.seats.game_master
        party = [f.id for f in campaign.world.figures.values() if f.side == PARTY]
        self.hero, self.friend, self.free = party[:3]
        campaign.seating.claim(seats["owner"].id, self.hero)
        campaign.seating.claim(seats["other player"].id, self.friend)
        campaign.seating.claim(seats["withdrawn"].id, self.free)
        campaign.seating.withdraw(master.id, seats["withdrawn"].id)
        self.ids = {"nobody": "", "guesser": "0" * 8} | {n: s.id for n, s in seats.items()}
        self.tokens = {"nobody": "", "guesser": master.token[:-1]}
        self.tokens |= {name: seat.token for name, seat in seats.items()}

    def state(self):
        campaign = self.campaign
        return campaign.store.execute("SELECT total_changes()").fetchone(), campaign.world
