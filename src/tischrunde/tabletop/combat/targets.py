"""Who can be attacked, and choosing another target when the first is gone."""

from collections.abc import Callable, Sequence

from tischrunde.engine import (
    Choice,
    Event,
    FigureId,
    Game,
    Line,
    Option,
    Prompt,
    Reader,
    World,
    choose,
)
from tischrunde.engine.figure import F
from tischrunde.i18n import Refusal, _
from tischrunde.tabletop.map.fog import lift_fog_from
from tischrunde.tabletop.map.riding import require_no_rider
from tischrunde.tabletop.map.walking import Revealed


def opponents(world: World[F], attacker: FigureId, target: FigureId) -> tuple[F, F]:
    """The attacker and the target. Raises a `Refusal` if the one cannot attack the other at all.

    A neutral can be attacked. It is only never proposed.
    """
    own, other = world.figure(attacker), world.figures.get(target)
    own.require_up()
    if (
        other is None
        or not (world.has_no_secrets or world.notices(own, other))
        or not other.up
        or other.at is None
        or other.scene != own.scene
    ):
        raise Refusal("target-gone", "The target is no longer in the fight.")
    if world.mounts:
        require_no_rider(world, other)
    if world.are_friends(own, other):
        raise Refusal("friend", "{name} is on the same side.", name=other)
    return own, other


def require_enemy_still(before: World, now: World, attacker: FigureId, target: FigureId) -> None:
    """Refuse to go on with an attack on somebody who has stopped being an enemy since `before`."""

    def enemies_in(world: World) -> bool:
        own, other = world.figures.get(attacker), world.figures.get(target)
        return own is None or other is None or world.are_enemies(own, other)

    if now.attitudes and not enemies_in(now) and enemies_in(before):
        raise Refusal("target-gone", "The target is no longer in the fight.")


def brawlers(world: World[F], attacker: FigureId, target: FigureId) -> tuple[F, F]:
    """Like `opponents`, wherever the two stand and whichever side they are on."""
    own, other = world.figure(attacker), world.figure(target)
    if own is other:
        raise Refusal("self", "Choose two different figures.")
    for figure in (own, other):
        figure.require_up()
        if world.scene_of(figure) != world.shown:
            raise Refusal("elsewhere", "{name} is in another scene.", name=figure)
    if other.hidden:
        raise Refusal("target-hidden", "{name} is hidden. Reveal the figure first.", name=other)
    if world.fogged(other):
        raise Refusal(
            "target-fogged", "{name} is in the fog. Lift it there or move the figure.", name=other
        )
    return own, other


class FoundNoTarget(Event[World], kind="found-no-target"):
    figure: FigureId

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} has nobody left to attack", name=reader.name(self.figure)))


class TargetChoice(Choice[World]):
    def prompt(self, view: World) -> Prompt:
        return Prompt(
            title=_(
                "The target is gone. Choose another for {name}.", name=view.figures[self.by[0]]
            ),
            options=tuple(Option(key, view.figures[key]) for key in self.options),
        )


async def choose_another_target(
    attacker: FigureId, candidates: Callable[[], Sequence[FigureId]]
) -> FigureId | None:
    """A new target, or `None`. The player is asked only if there are several."""

    options: tuple[FigureId, ...] = ()

    def plan() -> TargetChoice | None:
        nonlocal options
        options = tuple(candidates())
        return TargetChoice(by=(attacker,), options=options) if len(options) > 1 else None

    return await choose(plan) or next(iter(options), None)


async def reveal_attacker(game: Game[World], figure: FigureId) -> None:
    """Reveal an attacker that is hidden or in the fog."""
    if game.world.has_no_secrets:
        return
    await lift_fog_from(game, figure)
    if game.world.figures[figure].hidden:
        await Revealed(figure)
