"""The bases of what is done to an object: by a figure that walks up to it, or by a word.

Both are found and offered for a tapped object, in whichever module they stand.
"""

from collections.abc import Callable, Iterator
from dataclasses import field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

from tischrunde.board import ObjectId
from tischrunde.engine import PARTY, Command, Figure, FigureCommand, Game, Offer, World
from tischrunde.engine.objects import AnyObject, no_such_object
from tischrunde.engine.world import W
from tischrunde.i18n import Localizable, Refusal
from tischrunde.tabletop.map.walking import Path, Walker
from tischrunde.tabletop.objects.reach import reaches
from tischrunde.tabletop.objects.wording import Mention, label


def object_here(world: World, key: ObjectId) -> AnyObject:
    """The object with this id in the scene that is shown, or a `Refusal`."""
    found = world.scene.objects.get(key) if world.scene else None
    if found is None:
        raise no_such_object()
    return found


def unsuited(thing: AnyObject) -> Refusal:
    return Refusal("unsuited-object", "{object}: that cannot be done with it.", object=label(thing))


class Handling(FigureCommand[W]):
    """A figure walks up to an object and does something with it. In a fight that is its action.

    A rule set's subclass has a `kind`. It names this class before its own base of actions, which
    brings the move and the turn, the `walker` and `run_along`.
    """

    order: ClassVar[int]
    """Its place among the offers for an object. Lower comes first."""
    walker: ClassVar[Callable[..., Walker]]
    run_along: ClassVar[Callable[..., Any]]
    """Gives the plain move that takes a figure as far along a path as one turn allows."""

    object: ObjectId
    path: Path = field(default=(), kw_only=True)
    facing: int | None = field(default=None, kw_only=True)

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        """The commands that suit the object as it is, still without a path."""
        raise NotImplementedError

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        """Refuse what the figure cannot do, now that it has the object within reach."""

    async def handle(self, game: Game[W]) -> None:
        raise NotImplementedError

    def words(self, world: W) -> Offer:
        """The offer's label, title and odds. Must work for a refused command too."""
        raise NotImplementedError

    def thing(self, world: W) -> AnyObject:
        return object_here(world, self.object)

    def what(self, world: W) -> Localizable:
        """The object, for a sentence."""
        return Mention.of(self.thing(world)).in_sentence

    def check(self, world: W) -> None:
        """What has changed out of sight refuses nothing. The figure finds it out on arrival."""
        try:
            super().check(world)
        except Refusal:
            if (remembered := self._as_remembered(world)) is world:
                raise
            super().check(remembered)

    def petition_text(self, view: W) -> Localizable:
        return super().petition_text(self._as_remembered(view))

    def _as_remembered(self, world: W) -> W:
        """The world with the object as the party last saw it, if the figure is of the party."""
        scene, figure = world.scene, world.figures.get(self.figure)
        if not (scene and scene.seen and figure and figure.side == PARTY):
            return world
        known = scene.seen.objects.get(self.object)
        if known is None or known == scene.objects.get(self.object):
            return world
        return world.with_scene(scene.with_object(known))

    def check_after_move(self, world: W, figure: Figure) -> None:
        thing = self.thing(world)
        figure.require_up()
        self.check_reach(world, figure, thing)
        self.check_handling(world, figure, thing)

    def check_reach(self, world: W, figure: Figure, thing: AnyObject) -> None:
        if not reaches(world, figure, thing):
            raise self.beyond_reach(figure, thing)

    @staticmethod
    def beyond_reach(figure: Figure, thing: AnyObject) -> Refusal:
        what = Mention.of(thing).in_sentence
        return Refusal(
            "beyond-reach", "{name} cannot reach {what} from there.", name=figure, what=what
        )

    async def perform(self, game: Game[W]) -> None:
        self.check_again(game.world)
        await self.handle(game)

    def check_again(self, world: W) -> None:
        """End the action if it has become impossible on the way, or while dice were in hand."""
        self.check_after_move(world, world.figure(self.figure))

    def describe(self, world: W) -> Offer:
        return self.words(world)

    def offer_from(self, view: W, path: Path, facing: int | None) -> Offer:
        """Its offer, given the path that leads next to the object."""
        return replace(self, path=path, facing=facing).offer(view)

    if TYPE_CHECKING:

        def offer(self, world: W) -> Offer:
            """The base of actions adds the path and any refusal to `describe`."""


class Direction(Command):
    """The game master changes an object with one tap, without a figure."""

    sender = "game master"
    order: ClassVar[int] = 50

    object: ObjectId

    @classmethod
    def offers(cls, view: World, thing: AnyObject) -> Iterator[Offer]:
        """The buttons that suit the object as it is."""
        raise NotImplementedError
