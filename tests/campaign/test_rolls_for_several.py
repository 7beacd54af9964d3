"""One action that asks several figures for a roll each."""

import pytest

from tischrunde.campaign import Library
from tischrunde.dice import Dice
from tischrunde.engine import PARTY
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.alpha.rules.character.experience import AwardExperience, LevelUp
from tischrunde.rulesets.alpha.rules.improvising import Harm
from tischrunde.rulesets.alpha.rules.saves import AskForSaves

ASKING = [
    lambda figures: AwardExperience(figures, 2500),
    lambda figures: AskForSaves(figures, magic=True),
    lambda figures: Harm(figures, Dice.parse("2"), save="magic"),
]


class Table:
    """The ready Alpha skirmish, and a player with two of its characters."""

    def __init__(self, folder):
        self.library = Library(folder)
        campaign = self.campaign = self.library.start_skirmish(ruleset_named("alpha"))
        self.master, self.player = campaign.seats.game_master.id, campaign.seating.join().id
        self.pair = tuple(f.id for f in campaign.world.figures.values() if f.side == PARTY)[:2]
        for figure in self.pair:
            campaign.seating.claim(self.player, figure)

    @property
    def asked(self):
        return [figure for asked in self.campaign.asked(self.player) for figure in asked.by]

    def restart(self):
        self.library.close()
        self.library = Library(self.library.folder)
        (self.campaign,) = self.library.campaigns.values()


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "data")
    yield table
    table.library.close()


@pytest.mark.parametrize("asking", ASKING)
def test_a_figure_that_sits_out_leaves_the_others_their_rolls(table, asking):
    first, second = table.pair
    table.campaign.submit(table.master, asking(table.pair))
    table.campaign.seating.sit_out(table.master, first)
    assert table.asked == [second]


@pytest.mark.parametrize("asking", ASKING)
def test_one_roll_is_cancelled_alone_also_after_a_restart(table, asking):
    table.campaign.submit(table.master, asking(table.pair))
    table.campaign.cancel_request(table.master, table.campaign.asked(table.player)[0].id)
    table.restart()
    assert table.asked == [table.pair[1]]
    table.campaign.answer(table.player, table.campaign.asked(table.player)[0].id)
    assert table.campaign.history.head.open_actions == ()


def test_a_throw_can_be_corrected_after_another_roll_was_cancelled(table):
    campaign, figure = table.campaign, table.pair[0]
    third = campaign.seating.free_characters(table.player)[0]
    campaign.seating.claim(table.player, third)
    health = campaign.world.figures[figure].health
    campaign.submit(table.master, ASKING[2]((*table.pair, third)))
    slip = campaign.answer(table.player, campaign.asked(table.player)[0].id, 0)
    campaign.cancel_request(table.master, campaign.asked(table.player)[0].id)
    campaign.corrections.correct(table.player, slip, 2)
    assert (table.asked, campaign.world.figures[figure].health) == ([third], health)


def test_asking_to_level_up_rolls_at_once(table):
    figure = table.pair[0]
    level = table.campaign.world.figures[figure].level
    table.campaign.submit(table.master, AwardExperience((figure,), 2500))
    table.campaign.submit(table.player, LevelUp(figure))
    assert (table.campaign.world.figures[figure].level, table.asked) == (level + 1, [])


def test_with_real_dice_a_level_is_asked_for_once(table):
    figure = table.pair[0]
    table.campaign.seating.set_preferences(table.player, real_dice=True)
    table.campaign.submit(table.master, AwardExperience((figure,), 2500))
    table.campaign.submit(table.player, LevelUp(figure))
    assert table.asked == [figure]
