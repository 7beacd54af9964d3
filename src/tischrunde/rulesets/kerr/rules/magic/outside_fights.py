"""What the game master is asked outside a fight, where the map does not decide.

§ none: our ruling
"""

from collections.abc import Callable, Mapping

from tischrunde.engine import Choice, FigureId, Game, Option, Prompt, choose
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.rulesets.kerr.rules.world import World

DONE = "done"


class Naming(Choice[World]):
    title: Localizable
    labels: tuple[Localizable, ...]
    named: tuple[Localizable, ...]

    def prompt(self, view: World) -> Prompt:
        return Prompt(
            title=self.title,
            detail=_("So far: {names}", names=Joined(self.named)) if self.named else None,
            options=tuple(map(Option, self.options, self.labels)),
        )


async def pick_several(
    title: Localizable, none: Localizable, candidates: Callable[[], Mapping[str, Localizable]]
) -> list[str]:
    """Has the game master pick candidates one by one, until they say that those are all."""
    named: list[str] = []

    def plan() -> Naming | None:
        everyone = candidates()
        left = {key: label for key, label in everyone.items() if key not in named}
        if not left:
            return None
        return Naming(
            by=(),
            options=(DONE, *left),
            labels=(_("That is all") if named else none, *left.values()),
            title=title,
            named=tuple(everyone[key] for key in named if key in everyone),
        )

    while (answer := await choose(plan)) and answer != DONE:
        named.append(answer)
    return [key for key in named if key in candidates()]


async def pick_bystanders(game: Game[World], mage: FigureId, title: Localizable) -> list[FigureId]:
    def others() -> dict[FigureId, Localizable]:
        world = game.world
        return {
            figure.id: figure.name
            for figure in world.figures.values()
            if figure.id != mage and is_present(world, figure.id)
        }

    return await pick_several(title, _("Nobody"), others)


def is_present(world: World, figure_id: FigureId) -> bool:
    """Whether magic could reach the figure: alive, and not in or kept for another scene."""
    figure = world.figures[figure_id]
    here = not figure.creature or figure.master is not None or figure.scene in (None, world.shown)
    return here and not world.is_elsewhere(figure) and not world.is_dead(figure_id)
