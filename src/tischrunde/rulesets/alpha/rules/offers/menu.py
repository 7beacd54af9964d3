"""What the table offers a figure, and what it offers to move the whole fight on."""

from dataclasses import replace

from tischrunde.engine import Aim, Command, FigureId, Game, Offer, Viewer
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.rulesets.alpha.rules.combat import phases
from tischrunde.rulesets.alpha.rules.combat.attacks import shoots
from tischrunde.rulesets.alpha.rules.combat.moving import Move, Step, allowance
from tischrunde.rulesets.alpha.rules.combat.parrying import Parry
from tischrunde.rulesets.alpha.rules.combat.reflexes import MOST_OFFERED, Interrupt, nameable
from tischrunde.rulesets.alpha.rules.combat.round import EndFight, EndMoves, StartFight
from tischrunde.rulesets.alpha.rules.combat.striking import Planned, Strike
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.offers.proposals import Adviser
from tischrunde.rulesets.alpha.rules.world import Phase, Plan, World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.combat.fight import best_first, check_each_once, fight_offers, unreachable
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import enemies


def to_act(view: World) -> list[FigureId]:
    return [figure.id for figure in phases.to_act(view)]


def reach(view: World, figure_id: FigureId) -> dict[Hex, tuple[Hex, bool]]:
    if figure_id not in to_act(view) or view.fighting.phase is not Phase.MOVE:
        return {}
    figure = view.figures[figure_id]
    ways = phases.walker(view, figure).reach(allowance(view, figure))
    has_action = figure_id not in view.fighting.spent
    return {at: (way.previous, has_action) for at, way in ways.items() if way.previous is not None}


def offers(view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    figure = view.figure(figure_id)
    if figure.veiled or figure not in view.standing.values():
        return []
    try:
        if view.fight is None:
            path = Pathfinder(phases.walker(view, figure)).to(aim.at) if aim.at else ()
            return (
                [Move(figure_id, path=path, facing=aim.facing).offer(view)] if aim != Aim() else []
            )
        deeds = (
            list(dict.fromkeys(Adviser(view, figure_id).for_tap(aim.at)))
            if figure_id in to_act(view)
            else []
        )
    except Refusal as refusal:
        assert aim.at
        return [
            unreachable(Move(figure_id, path=(aim.at,)), refusal),
            *offers(view, figure_id, Aim(facing=aim.facing)),
        ]
    turned = (replace(d, facing=aim.facing) if isinstance(d, Step) else d for d in deeds)
    return [
        *best_first(view, [deed.offer(view) for deed in turned], aim),
        *_reactions(view, figure, aim),
    ]


def _reactions(view: World, figure: Figure, aim: Aim) -> list[Offer]:
    """Buttons that are there whether or not it is the figure's turn."""
    fight, near = view.fighting, phases.engaged(view, figure)
    if not enemies(view, figure):
        return []
    found = []
    if not Parry(figure.id).refusal(view):
        found.append(replace(Parry(figure.id).offer(view), minor=not near))
    likely = (
        Phase.SPELLS
        if figure.id in fight.casting
        else Phase.MOVE
        if shoots(view.tables, figure) or not near
        else Phase.MELEE
    )
    for phase in (Phase.MOVE, Phase.MELEE, Phase.SPELLS):
        useful = (
            phase is not Phase.SPELLS
            or figure.id in fight.casting
            or (fight.phase is Phase.DECLARE and phases.can_cast(view, figure))
        )
        ahead = nameable(view, figure, phase) if useful else []
        for enemy in sorted(ahead, key=lambda other: other.at != aim.at)[:MOST_OFFERED]:
            command = Interrupt(figure.id, phase, enemy.id)
            if not command.refusal(view):
                found.append(replace(command.offer(view), minor=phase is not likely))
    return found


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
                deed = Adviser(game.world, figure, advance).proposal()
                if isinstance(
                    deed, Strike
                ):  # Blows may wait for a parry, so each is its own action.
                    await Planned(figure, Plan("strike", deed.target))
                else:
                    await deed.run(game)


def table_offers(view: World, viewer: Viewer) -> list[Offer]:
    waiting = phases.to_act(view)
    return fight_offers(view, viewer, waiting, StartFight(), AllAttack, EndMoves(), EndFight())
