"""A new character that goes back to its builder, under both rule sets."""

from dataclasses import replace
from random import Random

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.seats.drafts import Drafts
from tischrunde.engine import Order, evolve
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character import random_character as alpha_rolls
from tischrunde.rulesets.alpha.rules.character.creation import RollAttributes
from tischrunde.rulesets.alpha.web.builder.draft import Draft as AlphaDraft
from tischrunde.rulesets.kerr.rules.character import random_character as kerr_rolls
from tischrunde.rulesets.kerr.rules.character.creatures import CopyFigure
from tischrunde.rulesets.kerr.web.builder.draft import Draft as KerrDraft
from tischrunde.tabletop.figures.review import Rework, TurnDown, reworked
from tischrunde.tabletop.figures.roster import AddCharacter, Approve
from tischrunde.web.sheet.versions import Versions

WORD = "No elves in this town"


def built(rules, tables, seed=1):
    if rules == "kerr":
        draft = KerrDraft.blank(tables).with_values_of(
            kerr_rolls.roll_character(tables, Random(seed))
        )
    else:
        draft = AlphaDraft.blank(tables).with_values_of(
            *alpha_rolls.roll_character(tables, Random(seed))
        )
    return draft.with_name("Tova").with_story("biography", "Born in a storm")


class Newcomer:
    def __init__(self, rules):
        ruleset = ruleset_named(rules)
        self.tables = ruleset.load_tables()
        self.campaign = campaign = Campaign.create(None, ruleset, *ruleset.skirmish(self.tables))
        self.master = campaign.seats.game_master.id
        self.player, self.other = campaign.seating.join().id, campaign.seating.join().id
        self.draft = built(rules, self.tables)
        campaign.submit(self.player, AddCharacter(self.draft.finished()))
        (self.id,) = campaign.seats[self.player].figures

    def seen_by(self, seat):
        return self.campaign.view(seat).figures[self.id]

    def log(self, seat):
        lines = (line for entry in self.campaign.chronicle(seat) for line in entry.lines)
        return [ENGLISH(line.text) for line in lines if line.text]

    def builder(self):
        start = type(self.draft).from_figure(self.tables, self.seen_by(self.player))
        return Versions(Drafts(self.campaign.store, self.player), start, self.id)


@pytest.fixture(params=COMPLETE_RULE_SETS)
def new(request):
    return Newcomer(request.param)


def test_a_character_that_is_turned_down_stays_with_a_word_for_its_player_alone(new):
    new.campaign.submit(new.master, TurnDown(new.id, WORD))
    new.campaign = Campaign(new.campaign.store)
    assert (new.seen_by(new.player).turned_down, new.seen_by(new.other).turned_down) == (WORD, None)
    assert WORD in new.log(new.player) and WORD not in new.log(new.other)
    assert new.builder().draft.finished() == new.draft.finished()
    new.campaign.undo(new.master)
    assert new.seen_by(new.player).turned_down is None


def test_a_reworked_character_waits_again_and_an_undo_keeps_the_rework(new):
    new.campaign.submit(new.master, TurnDown(new.id, WORD))
    new.builder().edit(renamed := new.builder().draft.with_name("Runa"))
    sly = evolve(renamed.finished(), approved=True, side="foes", turned_down="Well done")
    new.campaign.submit(new.player, Rework(new.id, sly))
    figure = new.seen_by(new.player)
    assert (figure.name.en, figure.story) == ("Runa", {"biography": "Born in a storm"})
    assert (figure.approved, figure.side, figure.turned_down) == (False, "party", None)
    assert (new.builder().draft.name, new.builder().earlier) == ("Runa", [])
    new.campaign.undo(new.master)
    assert (new.seen_by(new.player).name.en, new.builder().draft.name) == ("Tova", "Runa")


def test_approval_ends_turning_down_and_reworking(new):
    new.campaign.submit(new.master, TurnDown(new.id, WORD))
    new.campaign.submit(new.master, Approve(new.id))
    assert new.seen_by(new.player).turned_down is None
    for command in (TurnDown(new.id), Rework(new.id, new.draft.finished())):
        with pytest.raises(Refusal, match="already been approved"):
            new.campaign.submit(new.master, command)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_any_built_character_opens_in_the_builder_as_it_was(rules):
    tables = ruleset_named(rules).load_tables()
    for draft in (built(rules, tables, seed) for seed in range(30)):
        assert type(draft).from_figure(tables, draft.finished()).finished() == draft.finished()


def test_a_rework_keeps_what_the_builder_cannot_show(new):
    more = {"money": 999, "lights": {"torch": 5}, "orders": {"parry": Order.NEVER}, "health": 1}
    veteran = replace(new.draft.finished(), **more).with_items("torch", 2)
    start = type(new.draft).from_figure(new.tables, veteran)
    renamed = reworked(veteran, start.figure, start.with_name("Runa").finished())
    assert renamed == replace(veteran, name=Name("Runa", "Runa"))
    lighter = start.with_bundles("torch", 0).finished()
    refund = veteran.items["torch"] * new.tables.goods["torch"].price
    assert start.money_left == 999
    assert reworked(veteran, start.figure, lighter) == replace(
        veteran.with_items("torch", -99), money=999 + refund
    )


def test_a_rework_counts_alphas_level():
    new = Newcomer("alpha")
    veteran = replace(new.draft.finished(), level=3, xp=9000, character_class="specialist")
    points = derived.skill_points(new.tables, veteran)
    assert points > derived.skill_points(new.tables, replace(veteran, level=1))
    veteran = replace(veteran, skills={"lore": 5, "stealth": points - 5}, bonus_category="melee")
    start = AlphaDraft.from_figure(new.tables, veteran)
    assert start.points_left == 0
    assert (
        reworked(veteran, start.figure, start.with_name("Runa").finished()).skills == veteran.skills
    )


def test_an_unsent_rework_outlasts_a_change_of_the_character(new):
    builder = new.builder()
    builder.edit(builder.draft.with_story("biography", "Raised by wolves").with_name("Runa"))
    renamed = evolve(new.seen_by(new.player), name=Name("Ida", "Ida"))
    new.campaign.submit(new.player, Rework(new.id, renamed))
    draft = new.builder().draft
    assert (draft.name, draft.story) == ("Ida", {"biography": "Raised by wolves"})


def test_a_character_is_not_copied_before_its_approval():
    new = Newcomer("kerr")
    with pytest.raises(Refusal, match="approve Tova first"):
        new.campaign.submit(new.master, CopyFigure(new.id))


def test_approval_waits_for_open_rolls():
    new = Newcomer("alpha")
    new.campaign.seating.set_preferences(new.player, real_dice=True)
    new.campaign.submit(new.player, RollAttributes(new.id))
    with pytest.raises(Refusal, match="finished first"):
        new.campaign.submit(new.master, Approve(new.id))
    new.campaign.cancel(new.master, new.campaign.asked(new.player)[0].action)
    new.campaign.submit(new.master, Approve(new.id))
    assert new.seen_by(new.player).approved
