import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.campaign import Campaign
from tischrunde.i18n import ENGLISH, Joined
from tischrunde.tabletop.checks.kinds import CheckChoice

USUAL = {"kerr": CheckChoice("iq"), "alpha": CheckChoice("mundane")}


class DiceVillage(Village):
    """The game master throws real dice. `good` and `bad` decide the `usual` check."""

    def __init__(self, rules):
        super().__init__(rules)
        self.usual = USUAL[rules]
        self.good, self.bad = (5, 16) if rules == "kerr" else (2, 0)
        self.campaign.seating.set_preferences(self.master, real_dice=True)

    def throw(self, *totals, by=None):
        seat = self.seats.get(by, self.master)
        for total in totals:
            self.campaign.answer(seat, self.campaign.asked(seat)[0].id, total)
        return self

    def restart(self):
        self.campaign = Campaign(self.campaign.store)

    def card(self, of=None, say=ENGLISH):
        """The lines of the newest card."""
        lines = next(self.campaign.chronicle(self.seats.get(of, self.master))).lines
        parts = ((line.title, line.text, line.verdict, line.detail) for line in lines)
        return [say(Joined(each, " | ")).replace("\u00a0", " ") for each in parts]

    def all_known_to(self, figure):
        campaign, seat = self.campaign, self.seats[figure]
        log = [entry.lines for entry in campaign.chronicle(seat)]
        return campaign.view(seat), log, campaign.asked(seat), campaign.waiting_for(seat)


@pytest.fixture(params=COMPLETE_RULE_SETS)
def village(request):
    return DiceVillage(request.param)


@pytest.fixture
def kerr():
    return DiceVillage("kerr")


@pytest.fixture
def alpha():
    return DiceVillage("alpha")
