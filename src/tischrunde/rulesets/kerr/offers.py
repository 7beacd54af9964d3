"""What the table offers a figure, and what it offers to move the whole fight on."""

from dataclasses import replace
from typing import Any

from tischrunde.engine import Aim, Command, FigureId, Game, Offer, Viewer, Waivable, evolve
from tischrunde.hexes import Hex, neighbours
from tischrunde.rulesets.kerr.actions import Pace, Run, StandBy, still_to_move, walker
from tischrunde.rulesets.kerr.dodging import Dodge
from tischrunde.rulesets.kerr.initiative import GiveInitiativeBonus, Yield
from tischrunde.rulesets.kerr.melee import Disengage
from tischrunde.rulesets.kerr.proposals import Adviser
from tischrunde.rulesets.kerr.retreats import may_push, retreat_offers
from tischrunde.rulesets.kerr.turn import EndFight, EndMoves, NextTurn, StartFight
from tischrunde.rulesets.kerr.world import Phase, World
from tischrunde.tabletop.initiative import sides_in_the_fight
from tischrunde.wording import Joined, Refusal, Signed, Wordable, _, in_context

INITIATIVE_BONUSES = (0, 1, 2, 3)


def to_act(view: World) -> list[FigureId]:
    pushing = view.fight and view.fight.phase is Phase.RETREATS
    return [figure.id for figure in (may_push(view) if pushing else still_to_move(view))]


def reach(view: World, figure_id: FigureId) -> dict[Hex, tuple[Hex, bool]]:
    figure = view.figure(figure_id)
    if figure not in still_to_move(view) or figure.stance != "standing":
        return {}
    if Adviser(view, figure_id).engaged:
        steps = {
            h: Dodge(figure_id, path=(h,)).refusal(view) is None for h in neighbours(figure.hex)
        }
        leaving = {h for h in steps if Disengage(figure_id, path=(h,)).refusal(view) is None}
        return {h: (figure.hex, aside) for h, aside in steps.items() if aside or h in leaving}
    half = Pace.HALF.allowance(view, figure)
    most = half if figure_id in view.fighting.dodged_early else Pace.FULL.allowance(view, figure)
    return {
        at: (way.previous, way.cost <= half)
        for at, way in walker(view, figure).reach(most).items()
        if way.previous is not None
    }


def offers(view: World, figure_id: FigureId, aim: Aim) -> list[Offer]:
    figure = view.figure(figure_id)
    if view.fight and view.fight.phase is Phase.RETREATS and figure_id in to_act(view):
        return retreat_offers(view, figure, aim.at)
    if figure.veiled or StandBy(figure_id).refusal(view):
        return []
    try:
        actions = list(dict.fromkeys(Adviser(view, figure_id).for_tap(aim.at)))
    except Refusal as refusal:
        refused = Offer(
            label=in_context("action", "Run"),
            command=Run(figure_id, path=(aim.at,) if aim.at else ()),
            refusal=refusal,
        )
        return [refused, *offers(view, figure_id, Aim(facing=aim.facing))]
    if view.fight and figure_id in view.fight.dodged_early:
        actions = [action for action in actions if isinstance(action, Dodge)] or [Dodge(figure_id)]
    if view.fight is None and aim.facing is None:
        actions = [action for action in actions if not isinstance(action, StandBy)]
    found = _told_apart(view, [replace(a, facing=aim.facing).offer(view) for a in actions])
    if view.fight is None and aim.facing is not None:
        found.sort(key=lambda offer: not isinstance(offer.command, Run | StandBy))
    first = next((offer for offer in found if offer.refusal is None), None)
    # Whoever taps an enemy with an empty quiver should read that, not be sent running.
    lacking = aim.at and found and isinstance(found[0].refusal, Waivable)
    if first and not lacking and (aim.at is None or first.path or first.target):
        found = [first, *(offer for offer in found if offer is not first)]
    if Yield(figure_id).refusal(view) is None:
        title = _("Let the other side move and attack first")
        found.append(Offer(label=_("Yield"), command=Yield(figure_id), title=title, minor=True))
    return found


def _told_apart(view: World, found: list[Offer]) -> list[Offer]:
    """Of several attacks of one kind, the later ones name their target and go under "More"."""
    aimed = [offer for offer in found if offer.target]
    attacks = [
        o for n, o in enumerate(aimed) if any(o.label == earlier.label for earlier in aimed[:n])
    ]
    return [
        evolve(offer, label=Joined((offer.label, view.standing[offer.target]), ": "), minor=True)
        if offer in attacks and offer.target in view.standing
        else offer
        for offer in found
    ]


class AllAttack(Command[World], kind="all-attack"):
    """Each of the figures does what the table would propose for it, the nearest first."""

    sender = "game master"
    figures: tuple[FigureId, ...]

    def check(self, world: World) -> None:
        if not self.figures or len(set(self.figures)) < len(self.figures):
            raise Refusal("no-figures", "Name each figure once.")
        for figure in self.figures:
            StandBy(figure).check(world)
        if world.fight is None:
            raise Refusal("no-fight", "There is no fight going on.")

    async def run(self, game: Game[World]) -> None:
        for figure in sorted(self.figures, key=lambda f: Adviser(game.world, f).distance_to_go()):
            await Adviser(game.world, figure).proposal().run(game)


def table_offers(view: World, viewer: Viewer) -> list[Offer]:
    found: list[Offer] = []

    def add(label: Wordable, command: Command[World], **more: Any) -> None:
        found.append(Offer(label=label, command=command, refusal=command.refusal(view), **more))

    if view.fight and view.fight.phase is Phase.RETREATS and all(map(viewer.plays, to_act(view))):
        add(_("Next turn"), NextTurn(), title=_("Force no more retreats and roll initiative"))
    if not viewer.game_master:
        return found
    waiting = still_to_move(view)
    own = tuple(
        figure.id for figure in waiting if figure.id in viewer.figures and not figure.hidden
    )
    if view.fight is None and len(sides_in_the_fight(view)) > 1:
        add(_("Start the fight"), StartFight(), title=_("Everyone on the map takes part"))
        for side in sides_in_the_fight(view):
            label = _("{side} has this turn alone", side=view.sides[side])
            add(label, StartFight(side), group=_("Start with surprise"), minor=True)
    if len(own) > 1:
        add(
            _("All attack"),
            AllAttack(own),
            title=_("Each goes for the nearest enemy, or stays on the last"),
        )
    if waiting:
        add(_("The rest do nothing"), EndMoves(), minor=True)
    sides = sides_in_the_fight(view)
    for side in sides if len(sides) > 1 else ():
        now = view.initiative_bonuses.get(side, 0)
        for bonus in (bonus for bonus in INITIATIVE_BONUSES if bonus != now):
            add(
                Joined((view.sides[side], Signed(bonus)), " "),
                GiveInitiativeBonus(side, bonus),
                detail=_("Until you change it or the fight ends"),
                group=_("Initiative bonus"),
                minor=True,
            )
    if view.fight:
        add(_("End the fight"), EndFight(), minor=True)
    return found
