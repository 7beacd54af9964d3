"""Seeded random dungeons under every rule set. TISCHRUNDE_DELVES sets how many."""

import os
from itertools import pairwise

import pytest
import shapely

from tests.play.building import check_what_was_built
from tests.play.delving import Delving
from tests.play.test_evenings import FIRST_SEED, all_that_reaches, state
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.board.walls import edge, standpoint
from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY
from tischrunde.tabletop.map.lighting import makes_out

DELVES = int(os.environ.get("TISCHRUNDE_DELVES", "2"))
STEPS = 250
WANTED = (
    *("open", "shut", "break-open", "tend-lamp", "follow", "search", "settle-search", "take-exit"),
    *("spring-trap", "let-pass", "pass-time", "copy-scene", "change-rules", "draw-wall"),
    *("take back", "bots"),
)


def check_walks(before, after):
    """No new trail crosses a wall, or a door that was shut all along.

    The one step that bends through a narrow doorway is left out.
    """
    for key, figure in after.figures.items():
        if figure.trail and figure.trail != before.figures[key].trail:
            old, new = (world.scenes[figure.scene].board for world in (before, after))
            shut = [door.span for door in old.doors if not door.open and door in new.doors]
            bent = {e for door in old.doors if door.open for e in old.door_edges(door)}
            bent &= old.walls.edges
            straight = (step for step in pairwise(figure.trail) if edge(*step) not in bent)
            steps = [tuple(map(standpoint, step)) for step in straight]
            bars = shapely.MultiLineString([*old.walls.segments, *shut])
            assert not shapely.MultiLineString(steps).intersects(bars), key


def check_creatures(world, view):
    """A view has just those whom one of the party makes out, or who gave themselves away."""
    if world.scene.seen is None:  # An undo has gone back to before the first look.
        return
    eyes = [figure for figure in world.standing.values() if figure.side == PARTY]
    for figure in (figure for figure in world.on_map if figure.side != PARTY):
        seen = any(makes_out(world, eye, figure.hex) for eye in eyes)
        exposed = world.scene.seen.exposed.get(figure.id) == figure.at
        assert (figure.id in view.figures) == (not figure.hidden and (seen or exposed)), figure.id
    assert not any(figure.unaware for figure in view.figures.values())


def check_objects(world, view, shown):
    """`shown` gathers the ids of the objects that have been no secret at some time."""
    for key, found in world.scene.objects.items():
        secret = getattr(found, "secret", False) and not found.open
        if not (secret or getattr(found, "hidden", False) or found.kind == "pin"):
            shown.add(key)
    assert view.scene.objects.keys() <= shown
    for found in view.scene.objects.values():
        assert found.kind != "container" or found.open or not found.contents
    assert all(incident.kind != "trap" for incident in view.incidents)


def delve(rules, seed):
    """Gives the kinds of all that was played."""
    delving, shown, deeds = Delving(rules, seed), set(), []
    campaign = delving.campaign
    try:
        for step in range(STEPS):
            before = delving.world
            deeds.append(delving.step())
            if deeds[-1] not in ("undo", "take_back", "copy"):
                check_walks(before, delving.world)
            for seat in delving.players.values():
                view = campaign.view(seat)
                world = delving.world.from_scene(view.shown)
                check_creatures(world, view)
                check_objects(world, view, shown)
                if step % 25 == 0:
                    assert all_that_reaches(campaign, seat, 25)
        check_what_was_built(delving.world)
        assert state(Campaign(campaign.store)) == state(campaign)
    except Exception as error:
        error.add_note(f"Seed {seed}, step {len(deeds)}, after {deeds[-6:]}")
        raise
    return {*delving.played, *deeds}


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_offers_hold_walls_hold_and_secrets_hold(rules):
    """It plays on until all that is `WANTED` has come up."""
    missing = set(WANTED)
    for number in range(DELVES + 20):
        missing -= delve(rules, FIRST_SEED + number)
        if number + 1 >= DELVES and not missing:
            break
    assert not missing
