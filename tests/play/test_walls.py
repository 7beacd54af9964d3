"""Bots among thin walls."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely

from tests.play.settings import ALL_RULE_SETS, random_campaign
from tischrunde.board import Walls
from tischrunde.board.walls import standpoint
from tischrunde.engine import evolve
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Point, Segment
from tischrunde.lab.fights.fight import play_fight
from tischrunde.tabletop.map.walking import Moved


def walled(world, rng):
    """The skirmish with three long walls across it, each of which leaves a way round."""
    board, walls = world.board, []
    for share in (0.25, 0.38, 0.5):
        x, y = board.width * share, board.height * rng.uniform(0.3, 0.55)
        walls.append(Segment(Point(x, y), Point(x + rng.uniform(-0.5, 0.5), rng.choice([-2, 99]))))
    scene = evolve(world.scene, board=replace(board, walls=Walls(tuple(walls))))
    return world.with_scene(scene)


@pytest.mark.parametrize("rules", ALL_RULE_SETS)
def test_bots_find_their_way_round_walls_and_never_through(rules):
    finished, trails = [], []

    def watch(steps, after):
        moved = {e.figure for step in steps for e in step.events if isinstance(e, Moved)}
        trails.extend(after.figures[figure].trail for figure in moved & after.figures.keys())

    for seed in range(12):
        rng = random.Random(seed)
        campaign = random_campaign(rules, rng)
        world, ruleset = walled(campaign.world, rng), campaign.ruleset
        bots = {side: ruleset.bot(rng.choice(list(Temper))) for side in world.sides}
        trails.clear()
        finished.append(play_fight(ruleset, world, bots, rng, watch).finished)
        walked = [tuple(map(standpoint, step)) for trail in trails for step in pairwise(trail)]
        assert walked
        walls = shapely.MultiLineString(world.board.walls.segments)
        assert not shapely.MultiLineString(walked).intersects(walls), f"seed {seed}"
    assert sum(finished) >= 10
