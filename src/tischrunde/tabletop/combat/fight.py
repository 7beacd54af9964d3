"""Starting and ending a fight, and the offers for it, under any rules."""

from collections.abc import Callable, Sequence
from typing import Any

from tischrunde.engine import (
    PARTY,
    Aim,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    SideId,
    Viewer,
    Waivable,
    World,
    evolve,
)
from tischrunde.engine.world import W, no_fight
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.combat.awareness import Alerted, Notice, sight_wakes, stirring
from tischrunde.tabletop.exploring.incidents import CloseMootIncidents, moot_incidents
from tischrunde.tabletop.map.looking import LookAround, needs_look
from tischrunde.tabletop.map.placement import MakeRoom
from tischrunde.tabletop.map.riding import Unseat, parted
from tischrunde.tabletop.map.spotlight import Regroup, needs_regrouping
from tischrunde.tabletop.map.walking import move_label
from tischrunde.tabletop.mechanisms.turns import course_due

MAX_NAMED = 4


def upkeep(world: World) -> Command[Any] | None:
    """The command that is due before all else, in a fight or not: making room, fog, waking."""
    if world.mounts and (rider := parted(world)):
        return Unseat(rider)
    if figure := world.crowded:
        return MakeRoom(figure)
    if world.incidents and moot_incidents(world):
        return CloseMootIncidents()
    if not world.has_no_secrets:
        if needs_look(world):
            return LookAround()
        if sight_wakes(world) and stirring(world):
            return Notice()
    if mechanisms_of(world.tables).conditions and (course := course_due(world)):
        return course
    return _upkeep_elsewhere(world) if world.apart else None


def _upkeep_elsewhere(world: World) -> Command[Any] | None:
    if needs_regrouping(world):
        return Regroup()
    for there in map(world.from_scene, world.apart):
        if figure := there.crowded:
            return MakeRoom(figure)
        if needs_look(there):
            return LookAround()
        if sight_wakes(there) and stirring(there):
            return Notice(there.shown)
    return None


def check_each_once(figures: Sequence[FigureId]) -> None:
    if not figures or len(set(figures)) < len(figures):
        raise Refusal("no-figures", "Name each figure once.")


def sides_that_fight(world: World) -> list[SideId]:
    """The sides in a fight that is going on or begins now, which wakes those who see it."""
    return _as_a_fight_begins(world).sides_standing


def _as_a_fight_begins(world: World) -> World:
    woken = stirring(world)
    return Alerted(woken, joins=True).apply(world) if woken else world


def require_peace(world: World) -> None:
    if world.fight:
        raise Refusal("fighting", "A fight is already going on.")


def end_it_first() -> Refusal:
    return Refusal("fighting", "A fight is going on. End it first.")


def require_enemies(world: World) -> None:
    require_peace(world)
    if len(sides_that_fight(world)) > 1:
        return
    unaware = (figure for figure in world.standing.values() if figure.unaware)
    if any(world.are_enemies(figure, other) for figure in unaware for other in world.fighters):
        raise Refusal(
            "all-unaware", "The enemies are unaware and see nobody. Select one and alert it."
        )
    if len({figure.side for figure in world.standing.values()}) > 1:
        raise Refusal("no-enemies", "Nobody here is hostile. Select a figure and change its side.")
    raise Refusal(
        "no-enemies", "A fight needs figures of two sides on the map. Add some under “Figures”."
    )


class FightEnded(Event, kind="fight-ended"):
    winner: SideId | None

    def apply(self, world: World) -> World:
        return world.replace(fight=None)

    def log_line(self, reader: Reader) -> Line:
        won = None
        if self.winner is not None and reader.knows_side(self.winner):
            won = _("Victory: {side}", side=reader.side(self.winner))
        return Line(title=_("The fight is over"), verdict=won, tone="critical")


class EndFight(Command[W]):
    """End the fight. A rule set's subclass has a `kind`, and its `run` goes on to clear up."""

    sender = "game master"

    def check(self, world: W) -> None:
        if world.fight is None:
            raise no_fight()

    async def run(self, game: Game[W]) -> None:
        await FightEnded(_victor(game.world))


def _victor(world: World) -> SideId | None:
    """The side that is left, unless its enemies have all made peace or been sent away."""
    if len(left := world.sides_standing) != 1:
        return None
    figures = (*world.figures.values(), *world.departed.values())
    beaten = (f for f in figures if f.scene == world.shown and not f.unaware)
    return left[0] if any(world.opposed(left[0], figure.side) for figure in beaten) else None


def unreachable_offer(view: World, command: Command[Any], refusal: Refusal) -> Offer:
    return Offer(label=move_label(view), command=command, refusal=refusal)


def tapped_bystander(view: World, figure: Figure, aim: Aim) -> Figure | None:
    other = view.standing.get(aim.at) if aim.at and view.fight else None
    return other if other and view.is_neutral(other) and other.side != figure.side else None


def at_bystander(
    view: World,
    bystander: Figure,
    walk: Command[Any],
    aimed: Sequence[Offer],
    usual: Sequence[Offer],
) -> list[Offer]:
    """The offers for a tap on a neutral. It proposes nothing, and what is `aimed` at it warns.

    Every attack names its target, since the map marks the neutral.
    """

    def named(offer: Offer) -> Offer:
        target = view.standing.get(offer.target) if offer.target and not offer.minor else None
        return evolve(offer, label=Joined((offer.label, target), ": ")) if target else offer

    refusal = Refusal(
        "bystander",
        "{name} stays out of the fight. To aim there all the same, look under “More”.",
        name=bystander,
    )
    warning = _("{name} is neutral.", name=bystander)
    deliberate = (
        evolve(offer.with_warning(warning), label=Joined((offer.label, bystander), ": "))
        for offer in aimed
        if offer.target == bystander.at
    )
    return [
        evolve(unreachable_offer(view, walk, refusal), title=bystander),
        *map(named, usual),
        *(evolve(offer, minor=True, group=None) for offer in deliberate),
    ]


def best_first(view: World, found: Sequence[Offer], aim: Aim) -> list[Offer]:
    """Sort offers so that the first possible one leads, unless the tap has its own refusal.

    Of several attacks of one kind, the later ones name their target and go under "More".
    """
    first = next((offer for offer in found if offer.refusal is None), None)
    # Whoever taps an enemy with an empty quiver should read that, not be sent running.
    lacking = aim.at and found and isinstance(found[0].refusal, Waivable)
    if first and not lacking and (aim.at is None or first.path or first.target):
        found = [first, *(offer for offer in found if offer is not first)]
    sorted_offers: list[Offer] = []
    for offer in found:
        target = view.standing.get(offer.target) if offer.target else None
        if target and any(
            earlier.target and earlier.label == offer.label for earlier in sorted_offers
        ):
            offer = evolve(offer, label=Joined((offer.label, target), ": "), minor=True)
        sorted_offers.append(offer)
    return sorted_offers


def _start_offer(view: World, start: Command[Any]) -> Offer:
    """Where some stay out of the fight, it names the enemies who would be in it."""
    offer = Offer(label=_("Start the fight"), command=start)
    fighters = _as_a_fight_begins(view).fighters
    if len(fighters) == len(view.standing):
        return evolve(offer, title=_("Everyone on the map takes part"))
    foes = [figure for figure in fighters if view.opposed(PARTY, figure.side)] or fighters
    sides = [view.sides[side] for side in dict.fromkeys(figure.side for figure in foes)]
    title = _("Ready to fight: {names}", names=Joined(sides if len(foes) > MAX_NAMED else foes))
    detail = _("Neutrals stay out, and so do the unaware who see no enemy")
    return evolve(offer, title=title, detail=detail)


def fight_offers(
    view: World,
    viewer: Viewer,
    waiting: Sequence[Figure],
    start: Command[Any],
    all_attack: Callable[[tuple[FigureId, ...]], Command[Any]],
    end_moves: Command[Any],
    end: Command[Any],
) -> list[Offer]:
    """The game master's buttons for starting, hurrying and ending a fight."""
    if not viewer.game_master:
        return []
    if view.fight is None:
        return [] if start.refusal(view) else [_start_offer(view, start)]
    found = []
    own = tuple(f.id for f in waiting if f.id in viewer.figures and not f.hidden)
    if len(own) > 1:
        title = _("Each goes for the nearest enemy, or stays on the last")
        found.append(Offer(label=_("All attack"), command=all_attack(own), title=title))
    if waiting:
        found.append(Offer(label=_("The rest do nothing"), command=end_moves, minor=True))
    return [*found, Offer(label=_("End the fight"), command=end, minor=True)]
