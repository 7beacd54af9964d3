"""Random house rules, before and during play. TISCHRUNDE_HOUSE_RULES sets how many games."""

import os
import random
from contextlib import suppress
from importlib import import_module

import pytest

from tests.play.any_rule import change_rules
from tests.play.random_play import RandomPlayer, worded
from tests.play.settings import random_campaign
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.engine import evolve
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.duel import duel
from tischrunde.lab.exact.impact import impact
from tischrunde.lab.exact.situation import Situation
from tischrunde.lab.fights import fight
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.simulation import simulate
from tischrunde.lab.protocol import lab_of
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules

GAMES = int(os.environ.get("TISCHRUNDE_HOUSE_RULES", "2"))

pytestmark = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)


def log(player):
    entries = player.campaign.chronicle(player.seat)
    return {entry.id: worded(*entry.lines) for entry in entries}


def step(player):
    if len({figure.side for figure in player.campaign.world.standing.values()}) > 1:
        player.step()


def gifted(figure, tables, rng):
    """With some of the newest spells and wares, so that they are used."""
    newest = {name: list(rows)[-2:] for name, rows in tables.by_table().items()}
    wares = (*newest["weapons"], *newest.get("magic_items", ()))
    school = {"school": rng.choice(newest["schools"])} if "schools" in newest else {}
    items = {**figure.items, **dict.fromkeys(wares, 1)}
    figure = evolve(figure, spells=tuple(newest["spells"]), items=items, **school)
    return evolve(figure, weapon=rng.choice([figure.weapon, *newest["weapons"]])).refit(tables)


@pytest.mark.parametrize("seed", range(GAMES))
def test_play_bots_and_the_lab_cope_with_any_rules(rules, seed, monkeypatch):
    monkeypatch.setattr(fight, "MAX_TURNS", 8)
    rng = random.Random(seed)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    ruleset, first = campaign.ruleset, campaign.world
    change_rules(campaign, rng, 12)
    for _ in range(60):
        if rng.random() < 0.2:
            change_rules(campaign, rng, 1)
        step(player)
    assert log(player)
    assert Campaign(campaign.store).world == campaign.world

    tables = campaign.world.tables
    world = first.replace(tables=tables)
    for figure in first.figures.values():
        world = world.with_figure(gifted(figure, tables, rng))
    scenario = Scenario(rules, world, {side: rng.choice(list(Temper)) for side in world.sides})
    assert simulate(scenario, fights=2, seed=seed, jobs=1).complete
    worded(*impact(ruleset, first.tables, tables, campaign.world.figures.values()))
    figures = [*world.figures.values(), ruleset.creature(tables, list(tables.creatures)[-1])]
    for _ in range(4):
        pair, spell = rng.sample(figures, 2), rng.choice([None, *list(tables.spells)[-2:]])
        ruleset.sheet_rows(tables, pair[0])
        with suppress(Refusal):
            situation = Situation(distance=rng.choice([1, 3]), spell=spell)
            ENGLISH(attack_odds(ruleset, tables, *pair, situation).explained)
        with suppress(Refusal):
            assert sum(duel(ruleset, tables, *pair).wins) <= 1 + 1e-6


def test_the_log_of_the_past_keeps_its_words_when_every_number_changes(rules):
    rng = random.Random(1)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    for _ in range(60):
        step(player)
    before, changed = log(player), 0
    for name, rows in campaign.world.tables.model_dump(mode="json", exclude={"origins"}).items():
        holders = {name: rows} if name == "rulings" else {f"{name}.{k}": rows[k] for k in rows}
        changes = [
            Change(f"{path}.{field}", old, "7d4" if field.endswith("damage") else old + 1)
            for path, holder in holders.items()
            for field, old in holder.items()
            if type(old) is int or field.endswith("damage")
        ]
        changes = [c for c in changes if not ChangeRules((c,)).refusal(campaign.world)]
        if changes:
            campaign.submit(player.seat, ChangeRules(tuple(changes)))
            changed += len(changes)
    after = log(player)
    assert changed > 100 and len(before) > 20
    assert {key: after[key] for key in before} == before


def test_retiring_everything_leaves_a_game_that_can_be_played(rules):
    rng = random.Random(2)
    player = RandomPlayer(campaign := random_campaign(rules, rng), rng)
    figures, tables = campaign.world.figures, campaign.world.tables.by_table()
    paths = (f"{name}.{key}" for name in tables.keys() - {"bands"} for key in tables[name])
    campaign.submit(
        player.seat, ChangeRules(tuple(Change(f"{p}.retired", False, True) for p in paths))
    )
    assert campaign.world.figures == figures
    ruleset, tables = campaign.ruleset, campaign.world.tables
    bots = {side: ruleset.bot(Temper.BOLD) for side in campaign.world.sides}
    assert fight.play_fight(ruleset, campaign.world, bots, rng).finished
    assert lab_of(ruleset).all_charts(tables)
    rolled = import_module(
        f"tischrunde.rulesets.{rules}.rules.character.random_character"
    ).roll_character(tables, rng)
    assert (rolled[0] if isinstance(rolled, tuple) else rolled).weapon is None
