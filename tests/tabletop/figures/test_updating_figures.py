"""Figures that were made before the rules changed."""

import pytest

from tischrunde.campaign import Campaign
from tischrunde.campaign.history.rule_changes import rule_changes
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.tables.changes import changes_between, reverting_changes
from tischrunde.rulesets.kerr.rules.character.creatures import (
    AddCreatures,
    CopyFigure,
    UpdateFigures,
)
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.figures.templates import outdated
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.map.scenes import CopyScene

GHOULS = ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


def submit(campaign, command):
    campaign.submit(campaign.seats.game_master.id, command)


def change(campaign, **document):
    tables = campaign.world.tables
    changed = with_house_rules(tables, document, "test", campaign.ruleset.id)
    submit(campaign, ChangeRules(changes_between(tables, changed)))


def behind(campaign):
    return outdated(campaign.ruleset.template, campaign.world)


def names_behind(table):
    return sorted(figure.name.en for figure in behind(table.campaign))


def update(campaign):
    submit(campaign, campaign.ruleset.update_figures(tuple(f.id for f in behind(campaign))))


def edit(table, name, **values):
    figure = table.figure(name)
    submit(table.campaign, EditFigure(figure.id, evolve(figure, **values)))


def test_an_update_keeps_edits_and_wounds_and_can_be_taken_back(table):
    edit(table, "Ghoul 1", max_health=15)
    submit(table.campaign, SetHealth(table.figure("Ghoul 2").id, 7))
    submit(table.campaign, SetHealth(table.figure("Ghoul 3").id, 0))
    change(table.campaign, creatures={"ghoul": {"st": 25, "dx": 3}})
    change(table.campaign, creatures={"ghoul": {"st": 40}})
    table.restart()
    before = table.campaign.world
    assert names_behind(table) == GHOULS[:2]
    update(table.campaign)
    values = [(f.st, f.health, f.dx) for f in map(table.figure, GHOULS[:2])]
    assert values == [(15, 15, 3), (40, 37, 3)]
    assert not names_behind(table)
    table.campaign.undo(table.master)
    assert table.campaign.world == before


def test_a_revert_leaves_behind_only_those_who_had_the_new_values(table):
    change(table.campaign, creatures={"ghoul": {"st": 40}})
    submit(table.campaign, UpdateFigures((table.figure("Ghoul 1").id,)))
    submit(table.campaign, AddCreatures("ghoul"))
    assert names_behind(table) == GHOULS[1:]
    ((_commit, changes),) = rule_changes(table.campaign)
    submit(table.campaign, ChangeRules(reverting_changes(table.campaign.world.tables, changes)))
    assert names_behind(table) == ["Ghoul 1", "Ghoul 4"]


def test_an_edit_back_to_an_earlier_value_is_the_figures_own(table):
    change(table.campaign, creatures={"ghoul": {"st": 40}})
    update(table.campaign)
    edit(table, "Ghoul 1", max_health=10)
    change(table.campaign, creatures={"ghoul": {"st": 30}})
    assert names_behind(table) == GHOULS[1:]


def test_copies_are_as_far_behind_as_their_originals(table):
    change(table.campaign, creatures={"ghoul": {"st": 40}})
    submit(table.campaign, CopyFigure(table.figure("Ghoul 1").id))
    submit(table.campaign, CopyScene(table.campaign.world.shown))
    update(table.campaign)
    figures = table.campaign.world.figures.values()
    assert [figure.st for figure in figures if figure.breed == "ghoul"] == [40] * 8


def test_arms_follow_the_row_and_nothing_stays_in_use_that_is_gone(table):
    change(table.campaign, creatures={"ghoul": {"weapons": ["club", "knife"]}})
    update(table.campaign)
    edit(table, "Ghoul 1", weapon="knife")
    change(table.campaign, creatures={"ghoul": {"weapons": ["club"], "armour": "leather"}})
    update(table.campaign)
    first, second = map(table.figure, GHOULS[:2])
    assert (first.weapon, second.weapon) == (None, "club")
    assert first.items == second.items == {"club": 1, "leather": 1}
    first.check(table.campaign.world.tables)


def test_a_character_gets_the_new_movement_of_its_species(table):
    change(table.campaign, species={table.figure("Alrik").species: {"ma": 3}})
    update(table.campaign)
    assert table.figure("Alrik").ma == 3


def test_players_learn_nothing_of_former_values_or_of_a_hidden_update(table):
    hidden = table.figure("Ghoul 1").id
    submit(table.campaign, SetHidden(hidden, True))
    view, log = table.campaign.view(table.player), list(table.campaign.chronicle(table.player))
    change(table.campaign, creatures={"ghoul": {"st": 40}})
    submit(table.campaign, UpdateFigures((hidden,)))
    assert table.campaign.view(table.player) == view
    assert list(table.campaign.chronicle(table.player)) == log
    told = next(table.campaign.chronicle(table.master)).lines[0].title
    assert ENGLISH(told) == "The game master changes Ghoul 1"


def test_an_update_of_nobody_is_refused(table):
    with pytest.raises(Refusal, match="at least one figure"):
        update(table.campaign)


def test_alphas_creatures_are_updated_too():
    alpha = ruleset_named("alpha")
    campaign = Campaign.create(None, alpha, *alpha.skirmish(alpha.load_tables()))
    change(campaign, creatures={"goblin": {"hit_points": 40, "might": 17}})
    update(campaign)
    goblins = [f for f in campaign.world.figures.values() if f.breed == "goblin"]
    assert [(f.health, f.max_health, f.might) for f in goblins] == [(40, 40, 17)] * 3
