"""The builder's drafts as they are kept with a seat, under both rule sets."""

from dataclasses import replace
from random import Random

import pytest

from tischrunde.campaign.seats.drafts import Drafts, Topic
from tischrunde.campaign.storage.store import Store
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulesets.alpha.rules.character import random_character as alpha_rolls
from tischrunde.rulesets.alpha.web.builder.draft import Draft as AlphaDraft
from tischrunde.rulesets.kerr.rules.character import random_character as kerr_rolls
from tischrunde.rulesets.kerr.web.builder.draft import Draft as KerrDraft
from tischrunde.web.sheet.versions import StoredVersion, StoredVersions, Versions, choices_of


class Builder:
    def __init__(self, rules):
        self.rules, self.rng = rules, Random(1)
        self.drafts = Drafts(Store(None, create=True), "seat")
        self.tables = ruleset_named(rules).load_tables()

    def opened(self, tables=None):
        kind = KerrDraft if self.rules == "kerr" else AlphaDraft
        return Versions(self.drafts, kind.blank(tables or self.tables))

    def rolled(self, draft):
        if self.rules == "kerr":
            return draft.with_values_of(kerr_rolls.roll_character(draft.tables, self.rng))
        return draft.with_values_of(*alpha_rolls.roll_character(draft.tables, self.rng))

    def by_hand(self, tables=None):
        versions = self.opened(tables)
        versions.edit(
            self.rolled(versions.draft).with_name("Tova").with_story("biography", "Born.")
        )
        return versions.draft


@pytest.fixture(params=["kerr", "alpha"])
def builder(request):
    return Builder(request.param)


def test_a_draft_reads_back_as_it_was_stored(builder):
    made = builder.by_hand()
    assert (builder.opened().draft, builder.opened().lost_choices) == (made, False)


def test_no_number_of_rolls_loses_what_was_made_by_hand(builder):
    made, rolls = builder.by_hand(), []
    for _roll in range(20):
        versions = builder.opened()
        versions.replace(builder.rolled(versions.draft))
        rolls.append(versions.draft)
    versions = builder.opened()
    assert [version.draft for version in versions.earlier] == [rolls[-2], made]
    versions.replace(made)
    versions.replace(rolls[-2])
    versions.replace(rolls[-1])
    versions.go_back(versions.earlier[1])
    assert builder.opened().draft == made
    assert [version.draft for version in builder.opened().earlier] == [rolls[-1], rolls[-2]]


def test_the_builder_starts_blank_after_sending_and_keeps_what_was_sent(builder):
    made = builder.by_hand()
    builder.opened().mark_sent()
    versions = builder.opened()
    assert versions.draft == versions.start
    assert [(version.draft, version.origin) for version in versions.earlier] == [(made, "sent")]


def test_a_row_that_has_gone_is_dropped_and_the_rest_stays(builder):
    added = {"goods": {"Kreide": {"price": 0}}}
    house = with_house_rules(builder.tables, added, "ours", builder.rules)
    made = builder.by_hand(house)
    builder.opened(house).edit(made.with_bundles("kreide", 1))
    versions = builder.opened()
    assert (versions.draft.figure, versions.lost_choices) == (made.figure, True)


def test_choices_that_an_upgrade_cannot_read_are_dropped_and_the_rest_stays(builder):
    made = builder.by_hand()
    odd = choices_of(made) | {"skills": 7, "horoscope": "Leo"}
    builder.drafts.put(
        Topic("character", StoredVersions), StoredVersions(None, StoredVersion(odd), ())
    )
    versions = builder.opened()
    assert (versions.draft, versions.lost_choices) == (
        replace(made, skills=versions.start.skills),
        True,
    )
