"""Who has something to do in each phase, and whose turn it is. § Initiative und Reihenfolge"""

from collections.abc import Iterable

from tischrunde.board import Terrain
from tischrunde.engine import Event, FigureId
from tischrunde.hexes import distance
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.rulesets.alpha.rules.character.derived import melee_weapon, movement
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.world import ACTING_PHASES, Phase, World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.map.walking import Path, Walker, contacts, enemies
from tischrunde.tabletop.mechanisms.lasting import reach_of, with_traits_moving
from tischrunde.tabletop.mechanisms.reaching import enemies_within

PHASE_NAMES: dict[Phase, Localizable] = {
    Phase.DECLARE: in_context("phase", "Declarations"),
    Phase.INITIATIVE: _("Initiative"),
    Phase.MOVE: in_context("phase", "Move and shoot"),
    Phase.MELEE: in_context("phase", "Melee"),
    Phase.SPELLS: in_context("phase", "Spells"),
}


def walker(world: World, figure: Figure) -> Walker:
    slow = world.tables.rulings.difficult_ground
    difficult = dict.fromkeys((Terrain.ROUGH, Terrain.FOREST, Terrain.WATER), slow)
    return Walker(world, figure, {Terrain.OPEN: 1} | difficult)


def hexes_a_round(world: World, figure: Figure) -> int:
    """The figure's movement, or its mount's. § none: our ruling"""
    hexes = movement(world.tables, (world.carrier(figure) or figure) if world.mounts else figure)
    return with_traits_moving(world, figure, hexes) if world.tables.traits else hexes


def melee_reach(tables: Tables, figure: Figure) -> int:
    """From how many hexes the figure strikes."""
    return reach_of(tables, figure, melee_weapon(tables, figure)) if tables.traits else 1


def within_a_blow(world: World, figure: Figure, path: Path = ()) -> list[Figure]:
    """The enemies whom the figure can strike, where it is or after the path."""
    if not world.tables.traits:
        return contacts(world, figure, path[-1] if path else None)
    return enemies_within(world, figure, melee_reach(world.tables, figure), path)


def allowance(world: World, figure: Figure) -> int:
    """The movement that the figure has this round: only part of it in a withdrawal."""
    full = hexes_a_round(world, figure)
    part = full * world.tables.rulings.withdrawal_percent // 100
    return part if world.fighting.declared(figure.id) == "withdrawal" else full


def engaged(world: World, figure: Figure) -> list[Figure]:
    """The enemies who hold the figure in melee."""
    held = world.fight and not (figure.hidden or figure.unaware)
    return contacts(world, figure) if held else []


def bystander_beside(world: World, figure: Figure, target: FigureId | None) -> bool:
    """Whether the target is a neutral within reach, whom the figure strikes only on purpose."""
    other = world.figures.get(target or "")
    if other is None or not world.is_neutral(other):
        return False
    return other in world.standing.values() and world.board.adjacent(figure.hex, other.hex)


def _can_strike(world: World, figure: Figure) -> bool:
    if within_a_blow(world, figure):
        return True
    plan = world.fighting.plans.get(figure.id)
    return plan is not None and bystander_beside(world, figure, plan.target)


def is_leaving(world: World, figure: Figure) -> bool:
    return world.fighting.declared(figure.id) in ("withdrawal", "flight")


def can_cast(world: World, figure: Figure) -> bool:
    return figure.id not in world.fighting.spent and spells.spells_left(world.tables, figure) > 0


def has_choice(world: World, figure: Figure) -> bool:
    """Whether the figure has a choice to make in this phase. Nobody waits for one who has not."""
    fight = world.fighting
    if figure.id in fight.done:
        return False
    match fight.phase:
        case Phase.DECLARE:
            # A veiled figure's spells are unknown, so to a player it owes nothing for them.
            return bool(engaged(world, figure)) or can_cast(world, figure)
        case Phase.MOVE:
            leaving = is_leaving(world, figure)
            return figure.id not in fight.casting and (leaving or not engaged(world, figure))
        case Phase.MELEE:
            return figure.id not in fight.spent and _can_strike(world, figure)
        case Phase.SPELLS:
            return figure.id in fight.casting
    return False


def nearest_first(
    world: World, figure: Figure, others: Iterable[Figure], phase: Phase
) -> list[Figure]:
    """The others, nearest first. In the melee only the figure's neighbours, if it has any."""
    found = sorted(others, key=lambda other: distance(other.hex, figure.hex))
    beside = [other for other in found if world.board.adjacent(other.hex, figure.hex)]
    return beside if beside and phase is Phase.MELEE else found


def rivals(world: World, figure: Figure) -> list[Figure]:
    """The enemies who would act before the figure in this phase."""
    fight = world.fighting
    if figure.side not in fight.order:
        return []
    earlier = fight.order[fight.position : fight.order.index(figure.side)]
    ahead = (e for e in enemies(world, figure) if e.side in earlier and has_choice(world, e))
    return nearest_first(world, figure, ahead, fight.phase)


def rival(world: World, figure: Figure) -> Figure | None:
    """The opponent in its announced contest: the enemy it has named, or else the nearest."""
    named = world.fighting.opponents.get(figure.id)
    return next((enemy for enemy in rivals(world, figure) if named in (None, enemy.id)), None)


def interrupting(world: World) -> list[Figure]:
    """The figures whose announced contest is due now."""
    fight = world.fighting
    announced = (f for f in world.fighters if fight.interrupts.get(f.id) is fight.phase)
    return [
        f for f in announced if f.id not in fight.spent and has_choice(world, f) and rival(world, f)
    ]


def to_act(world: World) -> list[Figure]:
    """The figures whose turn it is."""
    fight = world.fight
    if fight is None or fight.deciding or (fight.interrupts and interrupting(world)):
        return []
    figures = world.fighters
    if fight.ahead:
        figures = [figure for figure in figures if figure.id in fight.ahead]
    elif fight.phase in ACTING_PHASES:
        figures = [figure for figure in figures if figure.side == fight.side]
    return [figure for figure in figures if has_choice(world, figure)]


def require_turn(world: World, figure_id: FigureId, *phases: Phase) -> Figure:
    figure, fight = world.figure(figure_id), world.fighting
    if fight.phase not in phases:
        raise Refusal(
            "not-now", "That belongs to the phase “{phase}”.", phase=PHASE_NAMES[phases[0]]
        )
    if not any(other is figure for other in to_act(world)):
        raise Refusal("not-your-turn", "It is not {name}’s turn to move.", name=figure)
    return figure


def require_action(world: World, figure: Figure) -> None:
    if figure.id in world.fighting.spent:
        raise Refusal("action-spent", "{name} has no action left in this round.", name=figure)


class TookTurn(Event[World], kind="took-turn"):
    figure: FigureId
    spends_action: bool = False

    def apply(self, world: World) -> World:
        fight, own = world.fighting, {self.figure}
        spent = fight.spent | own if self.spends_action else fight.spent
        return world.with_fight(done=fight.done | own, spent=spent)


class MovementUsed(Event[World], kind="movement-used"):
    """What a figure's move has cost. It is recorded only under rules with manoeuvres."""

    figure: FigureId
    cost: int

    def apply(self, world: World) -> World:
        return world.with_fight(moved={**world.fighting.moved, self.figure: self.cost})
