"""Bringing creatures to the table, and telling them apart by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from typing import ClassVar

from tischrunde.board import Terrain
from tischrunde.board.vision import field_of_view
from tischrunde.engine import (
    FOES,
    PARTY,
    Command,
    Figure,
    FigureId,
    Game,
    SceneId,
    SideId,
    World,
    check_known,
    check_name,
    check_range,
    evolve,
)
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.engine.world import W
from tischrunde.hexes import distance
from tischrunde.i18n import Localizable, Name
from tischrunde.tabletop.figures.roster import FigureAdded, arrive
from tischrunde.tabletop.inventory.piles import with_own_things
from tischrunde.tabletop.inventory.stalls import stock_own_things
from tischrunde.tabletop.map.fog import lift_fog_from
from tischrunde.tabletop.map.placement import Placed

MAX_AT_ONCE = 50
TALKING_DISTANCE = 2


def suffixed(name: Name, suffix: Name) -> Name:
    """The name with a suffix. The name is cut if both together would be too long."""

    def joined(stem: str, end: str) -> str:
        return f"{stem[: MAX_NAME_LENGTH - len(end) - 1].rstrip()} {end}"

    return Name(joined(name.de, suffix.de), joined(name.en, suffix.en))


def numbered(name: Name, number: int) -> Name:
    return suffixed(name, Name(str(number), str(number)))


def distinct_names(world: World, name: Name, wanted: int) -> list[Name]:
    """Names for new creatures. A lone one keeps the plain name; others get unused numbers."""
    taken = {figure.name for figure in world.figures.values()}
    if wanted == 1 and name not in taken and numbered(name, 1) not in taken:
        return [name]
    names = (numbered(name, number) for number in count(2 if name in taken else 1))
    return list(islice((new for new in names if new not in taken), wanted))


async def add_figure(
    game: Game[World], model: Figure, copy_of: FigureId | None = None, scene: SceneId | None = None
) -> FigureId:
    """Add a figure to a scene, by default the one that is shown."""
    scene = scene or game.world.shown
    figure = evolve(model, id=game.fresh_id(), scene=scene, at=None, trail=())
    await FigureAdded(await with_own_things(game, figure), copy_of)
    await stock_own_things(game, figure.id)
    await arrive(game, figure.id, scene)
    return figure.id


class AddToScene(Command[W]):
    """The game master brings figures into a `scene`, by default the one that is shown."""

    sender = "game master"
    scene: SceneId | None = field(default=None, kw_only=True)
    unaware: bool = field(default=False, kw_only=True)

    def check(self, world: W) -> None:
        if self.scene is not None:
            world.scene_by_id(self.scene)

    async def add(self, game: Game[World], model: Figure) -> FigureId:
        unaware = self.unaware and model.side != PARTY
        return await add_figure(game, evolve(model, unaware=unaware), scene=self.scene)

    async def add_several(self, game: Game[World], model: Figure, count: int) -> None:
        for name in distinct_names(game.world, model.name, count):
            await self.add(game, evolve(model, name=name))

    async def add_in_view(self, game: Game[World], model: Figure) -> None:
        """Add somebody whom the party is to meet, and who therefore does not stand in the fog."""
        key = await self.add(game, model)
        figure = game.world.figures[key]
        met = figure.scene == game.world.shown and not (figure.hidden or figure.unaware)
        if met and game.world.fogged(figure):
            await _come_into_view(game, key)


class AddCreatures(AddToScene[W]):
    """Add creatures. A rule set's subclass has a `kind`, and makes the figure from its row."""

    creature: str
    count: int = 1
    side: SideId = FOES
    hidden: bool = False
    secret: bool = False

    def model(self, world: W) -> Figure:
        raise NotImplementedError

    def check(self, world: W) -> None:
        super().check(world)
        check_known(world.tables.by_table()["creatures"], self.creature)
        check_range(1, MAX_AT_ONCE, self.count)
        world.side_name(self.side)

    async def run(self, game: Game[W]) -> None:
        model = evolve(
            self.model(game.world), side=self.side, hidden=self.hidden, secret=self.secret
        )
        await self.add_several(game, model, self.count)


@dataclass(frozen=True)
class StrangerNumber:
    """One of the numbers that the game master enters for a stranger."""

    label: Localizable
    usual: int
    least: int = 1
    most: int = 99


class AddStranger(AddToScene[W]):
    """Add a made-up figure. A rule set's subclass has a `kind`, and a field for each number."""

    numbers: ClassVar[Mapping[str, StrangerNumber]]

    name: str
    weapon: str | None = field(default=None, kw_only=True)
    side: SideId = field(default=FOES, kw_only=True)
    hidden: bool = field(default=False, kw_only=True)
    secret: bool = field(default=False, kw_only=True)

    def model(self, world: W, name: Name) -> Figure:
        raise NotImplementedError

    def _stranger(self, world: W) -> Figure:
        typed = self.name.strip()
        check_name(typed)
        model = self.model(world, distinct_names(world, Name(typed, typed), 1)[0])
        return evolve(model, creature=True, side=self.side, hidden=self.hidden, secret=self.secret)

    def check(self, world: W) -> None:
        super().check(world)
        for key, number in self.numbers.items():
            check_range(number.least, number.most, getattr(self, key))
        world.side_name(self.side)
        self._stranger(world).check(world.tables)

    async def run(self, game: Game[W]) -> None:
        await self.add_in_view(game, self._stranger(game.world))


async def _come_into_view(game: Game[World], stranger: FigureId) -> None:
    """Move a stranger out of the fog and near the party, or else clear the fog from its hex."""
    world, figure = game.world, game.world.figures[stranger]
    board, taken = world.board, {other.at for other in world.on_map}
    eyes = (other.hex for other in world.standing.values() if other.side == PARTY)
    places = [
        (world.fogged(evolve(figure, at=at)), -distance(eye, at), distance(figure.hex, at), at)
        for eye in eyes
        for at in field_of_view(board, eye, TALKING_DISTANCE)
        if at not in taken and board.terrain(at) not in (Terrain.WALL, Terrain.WATER)
    ]
    if places:
        await Placed(stranger, figure.scene, min(places)[-1], figure.facing)
    await lift_fog_from(game, stranger)
