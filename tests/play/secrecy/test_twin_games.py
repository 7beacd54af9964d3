"""Two games that differ only in a secret look the same to a player."""

import random

import pytest

from tests.play.settings import ALL_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.engine import Aim, evolve
from tischrunde.hexes import Hex
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.free_rolls import RollDice

pytestmark = pytest.mark.parametrize("rules", ALL_RULE_SETS)


def with_one_creature(rules, change):
    """The skirmish, with its first creature changed, and a player who has the whole party."""
    ruleset = ruleset_named(rules)
    name, events = ruleset.skirmish(ruleset.load_tables())
    at = next(i for i, e in enumerate(events) if isinstance(e, FigureAdded) and e.added.creature)
    events[at] = FigureAdded(creature := change(events[at].added))
    campaign = Campaign.create(None, ruleset, name, events, random.Random(1))
    player, master = campaign.seating.join().id, campaign.seats.game_master.id
    for figure in campaign.seating.free_characters(player):
        campaign.seating.claim(player, figure)
    start = ruleset.table_offers(campaign.world, campaign.viewer(master))[0]
    campaign.submit(master, start.command)
    return campaign, player, creature


def all_that_is_shown(campaign, seat):
    view, rules = campaign.view(seat), campaign.ruleset
    aims = [Aim(), *(Aim(at) for at in view.board.hexes[::7]), *(Aim(f.at) for f in view.on_map)]
    offers = [rules.offers(view, figure, aim) for figure in view.figures for aim in aims]
    return (
        view,
        campaign.asked(seat),
        campaign.waiting_for(seat),
        list(campaign.chronicle(seat)),
        [rules.reach(view, figure) for figure in view.figures],
        [[evolve(o, refusal=str(o.refusal)) for o in some] for some in offers],
    )


def test_a_hidden_figure_may_be_anywhere_and_roll_anything(rules):
    shown = []
    for place, dice in ((Hex.at(7, 6), "1d6"), (Hex.at(3, 2), "3d20")):
        campaign, player, creature = with_one_creature(
            rules, lambda figure, place=place: evolve(figure, hidden=True, at=place)
        )
        campaign.submit(campaign.seats.game_master.id, RollDice(dice, creature.id))
        shown.append(all_that_is_shown(campaign, player))
        assert creature.id not in campaign.view(player).figures
    assert shown[0] == shown[1]


def test_a_secret_creature_may_have_any_values(rules):
    shown = []
    for health in (8, 80):
        campaign, player, _creature = with_one_creature(
            rules, lambda f, n=health: evolve(f, secret=True, health=n, max_health=n, money=n)
        )
        shown.append(all_that_is_shown(campaign, player))
    assert shown[0] == shown[1]
