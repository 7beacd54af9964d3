"""How Alpha's bot leaves a fight: it declares flight and runs, or else surrenders."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import FigureId
from tischrunde.rulesets.alpha.rules.combat.actions import Action
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.moving import Leave, Surrender
from tischrunde.rulesets.alpha.rules.combat.phases import engaged, hexes_a_round, walker
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.objects.handling import Open
from tischrunde.rulesets.alpha.rules.world import Declaration, Phase, World
from tischrunde.tabletop.combat.escape import can_shake_off, find_escape
from tischrunde.tabletop.mechanisms.lasting import is_held


def way_out(view: World, figure_id: FigureId) -> Action | None:
    """The next action on its way out. One who cannot flee surrenders when its turn comes."""
    own, phase = view.figures[figure_id], view.fighting.phase
    if phase is Phase.DECLARE:
        flees = engaged(view, own) and _gets_away(view, own)
        return Declare(figure_id, Declaration("flight")) if flees else Declare(figure_id)
    actions = (*(_flight(view, own) if phase is Phase.MOVE else ()), Surrender(figure_id))
    return next((action for action in actions if not action.refusal(view)), None)


def _gets_away(view: World, own: Figure) -> bool:
    """Whether it can reach the edge in this round, or will not be caught on its way there."""
    ground, speed = walker(view, own), partial(hexes_a_round, view)
    if is_held(view, own) or (escape := find_escape(ground)) is None:
        return False
    at_once = not escape.door and ground.survey(escape.path)[0] <= speed(own)
    return at_once or can_shake_off(view, own, engaged(view, own), speed)


def _flight(view: World, own: Figure) -> Iterator[Action]:
    if (escape := find_escape(walker(view, own))) is None:
        return
    path, door = escape
    yield Open(own.id, door.id, path=path) if door else Leave(own.id, path=path)
    if (run := Open.run_along(view, own, path)).path:
        yield run
