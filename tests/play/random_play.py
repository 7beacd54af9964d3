"""Plays any rule set at random, using nothing but what the table offers."""

from tischrunde.campaign import Campaign
from tischrunde.engine import Aim
from tischrunde.hexes import within
from tischrunde.i18n import ENGLISH, GERMAN


class RandomPlayer:
    """Sits in the game master's seat. `step` sends one command or answer."""

    def __init__(self, campaign: Campaign, rng):
        self.campaign, self.rng = campaign, rng
        self.seat = campaign.seats.game_master.id

    def offers(self):
        campaign, rng, rules = self.campaign, self.rng, self.campaign.ruleset
        view = campaign.view(self.seat)
        actors = rules.to_act(view)
        if actors and rng.random() < 0.85:
            # Now and then someone whose turn it is not, who may have a reaction.
            figure = rng.choice(actors) if rng.random() < 0.9 else rng.choice(view.on_map).id
            return rules.offers(view, figure, self.aim(view, figure))
        return rules.table_offers(view, campaign.viewer(self.seat))

    def aim(self, view, figure):
        luck = self.rng.random()
        if luck < 0.6:
            return Aim()
        if luck < 0.75:
            return Aim(self.rng.choice(view.on_map).at)
        near = list(within(view.figures[figure].at, self.rng.choice([1, 1, 4])))
        return Aim(self.rng.choice(near), self.rng.choice([None, *range(6)]))

    def pick(self):
        """An offer, mostly the proposal, so that fights end."""
        for _ in range(200):
            offers = [offer for offer in self.offers() if offer.refusal is None]
            offers = [offer for offer in offers if not offer.minor or self.rng.random() < 0.3]
            offers = [offer for offer in offers if offer.command.kind != "end-fight"]
            if offers:
                return offers[0] if self.rng.random() < 0.7 else self.rng.choice(offers)
        raise AssertionError(f"Nobody can act: {self.campaign.world.fight}")

    def move(self):
        """The next move as a function of a campaign, so that twins can both take it."""
        asked = self.campaign.asked(self.seat)
        if asked:
            request = self.rng.choice(asked)
            if request.dice is None:
                answer = self.rng.choice(request.prompt.options).key
            else:
                answer = request.dice.roll(self.rng).shown
            return lambda campaign: campaign.answer(self.seat, request.id, answer)
        command = self.pick().command
        return lambda campaign: campaign.submit(self.seat, command)

    def step(self):
        self.move()(self.campaign)


def worded(*things):
    """Everything that a screen would show of these, in both languages."""
    parts = [
        value for thing in things for value in vars(thing).values() if hasattr(value, "localize")
    ]
    return [language(part) for part in parts for language in (GERMAN, ENGLISH)]
