"""The buttons that the table offers a figure and the game master. § none: table tool"""

from collections.abc import Mapping
from dataclasses import replace

from tischrunde.engine import Aim, Command, FigureId, Game, Offer, Viewer
from tischrunde.engine.reach import Reach
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.rulesets.alpha.rules.combat import phases
from tischrunde.rulesets.alpha.rules.combat.actions import UNRANKED, Step, Tap
from tischrunde.rulesets.alpha.rules.combat.melee import Planned, Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.riding import riding_offers
from tischrunde.rulesets.alpha.rules.combat.round import EndFight, EndMoves, StartFight
from tischrunde.rulesets.alpha.rules.objects.exploring import Search
from tischrunde.rulesets.alpha.rules.offers.proposals import proposal, reactions, turn_actions
from tischrunde.rulesets.alpha.rules.world import Phase, Plan, World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.combat.fight import (
    at_bystander,
    best_first,
    check_each_once,
    fight_offers,
    tapped_bystander,
    unreachable_offer,
)
from tischrunde.tabletop.exploring.offers import with_exploring
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.torches import with_light
from tischrunde.tabletop.objects.offers import figure_offers


def to_act(view: World) -> list[FigureId]:
    return [figure.id for figure in phases.to_act(view)]


def reach(view: World, figure_id: FigureId) -> Mapping[Hex, tuple[Hex, bool]]:
    """For each hex in reach, the hex before it and whether the figure can still act there."""
    if figure_id not in to_act(view) or view.fighting.phase is not Phase.MOVE:
        return {}
    figure = view.figures[figure_id]
    most, has_action = phases.allowance(view, figure), figure_id not in view.fighting.spent
    return Reach(phases.walker(view, figure).search(most), near=most if has_action else 0)


def offers(view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    found = figure_offers(view, figure_id, aim, "tischrunde.rulesets.alpha.rules", _for_hex)
    found = with_exploring(found, view, figure_id, aim, Search)
    return with_light(found, view, figure_id, aim)


def _for_hex(view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    """What the figure can do about a tap: the proposal, its other actions, then its reactions."""
    view, figure = view.around(figure_id), view.figure(figure_id)
    if figure.veiled or figure not in view.standing.values():
        mapless = figure.at is None and figure.up and not (view.fight or figure.veiled)
        return riding_offers(view, figure, None) if mapless else []
    try:
        if view.fight is None:
            if aim.facing is None and (saddle := riding_offers(view, figure, aim.at)):
                return saddle
            path = Pathfinder(phases.walker(view, figure)).to(aim.at) if aim.at else ()
            move = Move(figure_id, path=path, facing=aim.facing)
            return [move.offer(view)] if aim != Aim() else []
        tap = Tap.on(aim.at, view, figure)
        found = dict.fromkeys(turn_actions(tap)) if figure_id in to_act(view) else {}
    except Refusal as refusal:
        assert aim.at
        no_way = unreachable_offer(view, Move(figure_id, path=(aim.at,)), refusal)
        return [no_way, *offers(view, figure_id, Aim(facing=aim.facing))]
    in_turn = [replace(a, facing=aim.facing) if isinstance(a, Step) else a for a in found]
    if in_turn and (bystander := tapped_bystander(view, figure, aim)):
        aimed, usual = [a.offer(view) for a in in_turn], offers(view, figure_id, Aim())
        return at_bystander(view, bystander, Move(figure_id, path=(bystander.hex,)), aimed, usual)
    any_time = reactions(tap)
    return [
        *best_first(view, [a.offer(view) for a in in_turn if a.rank != UNRANKED], aim),
        *(a.offer(view) for a in any_time if a.rank != UNRANKED),
        *(replace(a.offer(view), minor=True) for a in in_turn + any_time if a.rank == UNRANKED),
    ]


class AllAttack(Command[World], kind="all-attack"):
    """Each of the figures does what the table would propose for it. The nearest move first."""

    sender = "game master"
    figures: tuple[FigureId, ...]

    def check(self, world: World) -> None:
        check_each_once(self.figures)
        for figure in self.figures:
            phases.require_turn(world, figure, Phase.DECLARE, Phase.MOVE, Phase.MELEE)

    @property
    def occupies(self) -> str:
        return self.kind

    async def run(self, game: Game[World]) -> None:
        world, advance, order = game.world, Advance(game.world), list(self.figures)
        if world.fighting.phase is Phase.MOVE:
            order = advance.nearest_first(phases.walker(world, world.figures[f]) for f in order)
        for figure in order:
            if figure in to_act(game.world):
                action = proposal(Tap.on(None, game.world, game.world.figure(figure), advance))
                if isinstance(action, Strike):
                    # Blows may wait for a parry, so each is its own action.
                    await Planned(figure, Plan("strike", action.target))
                else:
                    await action.run(game)


def table_offers(view: World, viewer: Viewer) -> list[Offer]:
    waiting = phases.to_act(view)
    return fight_offers(view, viewer, waiting, StartFight(), AllAttack, EndMoves(), EndFight())
