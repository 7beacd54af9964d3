"""Keeping out of the shots that friends have declared, for proposals and bots."""

from dataclasses import replace

from tischrunde.hexes import distance, path_to
from tischrunde.rulesets.kerr.rules.combat.actions import Action, Run, StandBy, walker
from tischrunde.rulesets.kerr.rules.world import World


def beside_the_line(world: World, action: Action) -> Action | None:
    """The action if it crosses no shot, or else its deed from the nearest hex that does not."""
    if not action.path or not action.crosses(world):
        return action
    figure, end = world.figures[action.figure], action.path[-1]
    reached = walker(world, figure).reach(action.pace.allowance(world, figure))
    nearest = sorted(reached, key=lambda at: distance(at, end))
    others = (replace(action, path=path_to(reached, at)) for at in nearest)
    return next((a for a in others if not a.refusal(world) and not a.crosses(world)), None)


def out_of_the_line(world: World, action: Action) -> Action:
    """Gives up the deed if it is only possible in a line of fire, and waits close by."""
    if found := beside_the_line(world, action):
        return found
    return beside_the_line(world, Run(action.figure, path=action.path)) or StandBy(action.figure)
