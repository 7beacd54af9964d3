"""How KERR's bot leaves a fight: it breaks contact and runs, or else surrenders."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.rules.combat.actions import (
    Action,
    engaged_with,
    legal,
    movement,
    walker,
)
from tischrunde.rulesets.kerr.rules.combat.leaving import Flee, Surrender
from tischrunde.rulesets.kerr.rules.combat.melee import Disengage
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.objects.handling import Open
from tischrunde.rulesets.kerr.rules.offers.proposals import new_tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.combat.escape import can_shake_off, find_escape


def way_out(view: World, figure_id: FigureId) -> Action | None:
    """The next action on its way out. It has none while it gets up to run, or has to dodge."""
    own = view.figures[figure_id]
    if own.stance != "standing" and not engaged_with(view, own):
        return None
    return next(legal(view, (*_flight(view, own), Surrender(figure_id))), None)


def _flight(view: World, own: Figure) -> Iterator[Action]:
    if (escape := find_escape(walker(view, own))) is None:
        return
    if holders := engaged_with(view, own):
        last = view.fighting.last_intents.get(own.id)
        caught_again = last is not None and last.deed == Disengage.kind
        if not caught_again and can_shake_off(view, own, holders, partial(movement, view)):
            yield from Disengage.candidates(new_tap(view, own.id))
        return
    path, door = escape
    yield Open(own.id, door.id, path=path) if door else Flee(own.id, path=path)
    if (run := Open.run_along(view, own, path)).path:
        yield run
