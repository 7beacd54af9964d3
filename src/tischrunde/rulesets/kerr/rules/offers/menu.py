"""The offers for a figure and for the whole fight. § none: table tool"""

from collections.abc import Mapping

from tischrunde.engine import Aim, Command, FigureId, Game, Offer, Viewer, evolve
from tischrunde.engine.reach import Reach
from tischrunde.engine.world import no_fight
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Refusal, Signed, _
from tischrunde.rulesets.kerr.rules.combat.actions import Pace, Run, StandBy, still_to_move, walker
from tischrunde.rulesets.kerr.rules.combat.deeds import can_still_act
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.initiative import GiveInitiativeBonus, Yield
from tischrunde.rulesets.kerr.rules.combat.melee import Disengage
from tischrunde.rulesets.kerr.rules.combat.retreats import may_push, retreat_offers
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight, EndMoves, NextTurn, StartFight
from tischrunde.rulesets.kerr.rules.objects.exploring import Search
from tischrunde.rulesets.kerr.rules.offers.proposals import actions_for, new_tap, proposal
from tischrunde.rulesets.kerr.rules.world import Phase, World
from tischrunde.tabletop.combat.advance import Advance
from tischrunde.tabletop.combat.fight import (
    at_bystander,
    best_first,
    check_each_once,
    fight_offers,
    sides_that_fight,
    tapped_bystander,
    unreachable_offer,
)
from tischrunde.tabletop.exploring.offers import with_exploring
from tischrunde.tabletop.map.torches import with_light
from tischrunde.tabletop.objects.offers import figure_offers

INITIATIVE_BONUSES = (0, 1, 2, 3)


def to_act(view: World) -> list[FigureId]:
    pushing = view.fight and view.fight.phase is Phase.RETREATS
    return [figure.id for figure in (may_push(view) if pushing else still_to_move(view))]


def reach(view: World, figure_id: FigureId) -> Mapping[Hex, tuple[Hex, bool]]:
    """Each hex that the figure can reach: the hex before it, and whether it can still act there."""
    figure = view.figure(figure_id)
    if not can_still_act(view, figure_id) or figure.stance != "standing":
        return {}
    if (tap := new_tap(view, figure_id)).engaged:
        return {
            at: ((figure.hex, *path)[-2], aside)
            for at, path in tap.steps.items()
            if (aside := Dodge(figure_id, path=path).refusal(view) is None)
            or Disengage(figure_id, path=path).refusal(view) is None
        }
    half = Pace.HALF.allowance(view, figure)
    most = half if figure_id in view.fighting.dodged_early else Pace.FULL.allowance(view, figure)
    return Reach(walker(view, figure).search(most), near=half)


def offers(view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    found = figure_offers(view, figure_id, aim, "tischrunde.rulesets.kerr.rules", _for_hex)
    found = with_exploring(found, view, figure_id, aim, Search)
    return with_light(found, view, figure_id, aim)


def _for_hex(view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    view, figure = view.around(figure_id), view.figure(figure_id)
    if view.fight and view.fight.phase is Phase.RETREATS and figure_id in to_act(view):
        return retreat_offers(view, figure, aim.at)
    if figure.veiled or StandBy(figure_id).refusal(view):
        return []
    try:
        actions = list(dict.fromkeys(actions_for(new_tap(view, figure_id), aim.at)))
    except Refusal as refusal:
        run = Run(figure_id, path=(aim.at,) if aim.at else ())
        refused = unreachable_offer(view, run, refusal)
        return [refused, *offers(view, figure_id, Aim(facing=aim.facing))]
    if view.fight and figure_id in view.fight.dodged_early:
        actions = [action for action in actions if isinstance(action, Dodge)] or [Dodge(figure_id)]
    if view.fight is None and aim.facing is None:
        actions = [action for action in actions if not isinstance(action, StandBy)]
    found = [evolve(a, facing=aim.facing).offer(view) for a in actions]
    if bystander := tapped_bystander(view, figure, aim):
        usual = offers(view, figure_id, Aim(facing=aim.facing))
        return at_bystander(view, bystander, Run(figure_id, path=(bystander.hex,)), found, usual)
    if view.fight is None and aim.facing is not None:
        found.sort(key=lambda offer: not isinstance(offer.command, Run | StandBy))
    found = best_first(view, found, aim)
    if Yield(figure_id).refusal(view) is None:
        title = _("Let the other side move and attack first")
        found.append(Offer(label=_("Yield"), command=Yield(figure_id), title=title, minor=True))
    return found


class AllAttack(Command[World], kind="all-attack"):
    """Each of the figures does what the table would propose for it, the nearest first."""

    sender = "game master"
    figures: tuple[FigureId, ...]

    def check(self, world: World) -> None:
        check_each_once(self.figures)
        for figure in self.figures:
            StandBy(figure).check(world)
        if world.fight is None:
            raise no_fight()

    async def run(self, game: Game[World]) -> None:
        world, advance = game.world, Advance(game.world)
        for figure in advance.nearest_first(walker(world, world.figures[f]) for f in self.figures):
            await proposal(game.world, figure, advance).run(game)


def table_offers(view: World, viewer: Viewer) -> list[Offer]:
    found = fight_offers(
        view, viewer, still_to_move(view), StartFight(), AllAttack, EndMoves(), EndFight()
    )
    if view.fight and view.fight.phase is Phase.RETREATS and all(map(viewer.plays, to_act(view))):
        title = _("Force no more retreats and roll initiative")
        found.insert(0, Offer(label=_("Next turn"), command=NextTurn(), title=title))
    sides = sides_that_fight(view)
    for side in sides if viewer.game_master and len(sides) > 1 else ():
        if view.fight is None:
            label = _("{side} has this turn alone", side=view.sides[side])
            group = _("Start with surprise")
            found.append(Offer(label=label, command=StartFight(side), group=group, minor=True))
        found += (
            Offer(
                label=Joined((view.sides[side], Signed(bonus)), " "),
                command=GiveInitiativeBonus(side, bonus),
                detail=_("Until you change it or the fight ends"),
                group=_("Initiative bonus"),
                minor=True,
            )
            for bonus in INITIATIVE_BONUSES
            if bonus != view.initiative_bonuses.get(side, 0)
        )
    return found
