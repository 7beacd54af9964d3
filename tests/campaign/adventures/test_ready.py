"""The adventures that the rule sets ship."""

import pytest

from tests.campaign.adventures.sample import bring_in, exported
from tests.campaign.adventures.test_exporting import contents, empty
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.campaign.adventures.importing import Arrival, bring
from tischrunde.campaign.adventures.ready import ready_adventures
from tischrunde.i18n import ENGLISH, GERMAN
from tischrunde.registry import ruleset_named

each_ready = pytest.mark.parametrize(
    "package",
    [
        pytest.param(package, id=name)
        for rules in COMPLETE_RULE_SETS
        for name, package in ready_adventures(ruleset_named(rules)).items()
    ],
)


@each_ready
def test_it_comes_into_a_running_campaign_unseen(package):
    village = Village(package.file.ruleset.id)
    view = village.view("A")
    arrival = Arrival.of(package, village.world, GERMAN).without_characters()
    bring(village.campaign, village.master, arrival)
    assert len(village.world.scenes) == 3 + len(package.file.scene_keys)
    assert village.view("A").replace(tables=view.tables) == view


@each_ready
def test_it_goes_out_as_it_came_in(package):
    first, second = empty(package.file.ruleset.id), empty(package.file.ruleset.id)
    bring(first, first.seats.game_master.id, Arrival.of(package, first.world, ENGLISH))
    bring_in(second, exported(first, characters=True, all_house_rules=True), characters=True)
    assert contents(second) == contents(first)
