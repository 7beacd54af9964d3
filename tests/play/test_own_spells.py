"""Bots cast what a group has written itself."""

import random

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.engine import evolve
from tischrunde.engine.bots import Temper
from tischrunde.lab.fights.fight import play_fight
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules

SPELLS = {
    "damage": ("enemy", {"dice": "3d6"}),
    "healing": ("friend", {"dice": "3d6"}),
    "modifier": ("enemy", {"modifier": -6}),
    "condition": ("enemy", {}),
}


@pytest.mark.parametrize("kind", SPELLS)
@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_bot_casts_a_spell_of_each_kind(rules, kind):
    ruleset, (target, effect) = ruleset_named(rules), SPELLS[kind]
    spell = {"target": target, "effects": [{"kind": kind, **effect}]}
    spells = {"Own": spell | ({"release": "iq"} if rules == "kerr" else {})}
    if kind == "condition":
        # It has no effect that a bot could weigh, so any spell that wounds comes first.
        spells |= {key: {"retired": True} for key in ruleset.load_tables().spells}
    tables = with_house_rules(ruleset.load_tables(), {"spells": spells}, "test", rules)
    world = Campaign.create(None, ruleset, *ruleset.skirmish(tables)).world
    for figure in world.figures.values():
        if getattr(figure, "school", None) or getattr(figure, "character_class", "") == "mage":
            world = world.with_figure(evolve(figure, spells=("own",)))
        elif kind == "healing" and not figure.creature:
            world = world.with_figure(evolve(figure, health=3))
    bots, cast = {side: ruleset.bot(Temper.BOLD) for side in world.sides}, set()

    def watch(steps, _world):
        released = (e for step in steps for e in step.events if e.kind.endswith("spell-released"))
        cast.update((getattr(event, "label", None) or event.spell).en for event in released)

    for seed in range(4):
        play_fight(ruleset, world, bots, random.Random(seed), watch)
    assert "Own" in cast
