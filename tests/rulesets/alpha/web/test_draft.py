from dataclasses import replace
from random import Random

import pytest

from tischrunde.i18n import Refusal
from tischrunde.rulesets.alpha.rules.character.creation import warnings
from tischrunde.rulesets.alpha.rules.character.random_character import roll_character
from tischrunde.rulesets.alpha.tables import load_tables
from tischrunde.rulesets.alpha.web.builder.draft import Draft

TABLES = load_tables()
BLANK = Draft.blank(TABLES)


@pytest.mark.parametrize("seed", range(20))
def test_a_rolled_up_character_passes_the_builder_unchanged(seed):
    model, throws = roll_character(TABLES, Random(seed))
    figure = BLANK.with_name(model.name.de).with_values_of(model, throws).finished()
    figure.check(TABLES)
    assert figure == replace(model, approved=False)
    assert not warnings(TABLES, figure)


def test_only_a_fighter_keeps_the_better_second_roll():
    fighter = BLANK.with_class("fighter").with_throw(0, 2).with_throw(1, 7)
    assert fighter.figure.max_health == 7
    assert fighter.with_class("mage").figure.max_health == 2


def test_another_hit_die_takes_new_rolls():
    draft = BLANK.with_score("constitution", 17).with_throw(0, 12)
    assert draft.with_score("constitution", 18).counted_throws == [12]
    assert draft.with_score("constitution", 3).counted_throws == []


@pytest.mark.parametrize("typed", [None, 0, 2, 19, 10.5])
def test_a_score_that_no_table_has_is_refused(typed):
    draft = (
        BLANK.with_name("Edda")
        .with_values_of(*roll_character(TABLES, Random(1)))
        .with_score("might", typed)
    )
    with pytest.raises(Refusal) as refused:
        draft.finished()
    assert refused.value.code == "no-score"


def test_points_and_money_run_out_except_for_the_game_master():
    for step in (
        lambda d: d.with_skill_points(next(iter(TABLES.skills)), 6),
        lambda d: d.toggle_ware("plate"),
    ):
        with pytest.raises(Refusal):
            step(BLANK)
        assert step(replace(BLANK, may_overspend=True)).figure != BLANK.figure


@pytest.mark.parametrize("character_class", TABLES.classes)
def test_rolls_left_open_are_made_at_the_end_and_the_others_stay(character_class):
    model, _throws = roll_character(TABLES, Random(1))
    draft = replace(
        BLANK.with_name("Osk").with_values_of(model, ()), skills={}, bonus_category=None
    )
    draft = draft.with_class(character_class)
    assert draft.with_missing_rolls(Random(1)).finished().max_health >= 1
    assert draft.with_throw(0, 3).with_missing_rolls(Random(1)).throws[0] == 3
