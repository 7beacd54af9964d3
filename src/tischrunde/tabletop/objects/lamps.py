"""Lighting a fixed light, and putting it out."""

from collections.abc import Iterator
from typing import Self

from tischrunde.engine import Figure, Game, Offer
from tischrunde.engine.objects import AnyObject, Lamp
from tischrunde.engine.world import W
from tischrunde.i18n import Refusal, _, in_context
from tischrunde.tabletop.objects.events import Change, make_change, sentence
from tischrunde.tabletop.objects.handling import Handling, unsuited
from tischrunde.tabletop.objects.wording import label


def check_switching(thing: AnyObject, lit: bool) -> None:
    if not isinstance(thing, Lamp):
        raise unsuited(thing)
    if thing.lit and lit:
        raise Refusal("already-so", "{object}: already burning.", object=label(thing))
    if not (thing.lit or lit):
        raise Refusal("already-so", "{object}: already out.", object=label(thing))


class TendLamp(Handling[W]):
    """Light a fixed light, or put it out."""

    order = 10
    lit: bool

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Lamp):
            yield cls(figure.id, thing.id, not thing.lit)

    @property
    def change(self) -> Change:
        return "light" if self.lit else "put-out"

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        check_switching(thing, self.lit)

    async def handle(self, game: Game[W]) -> None:
        await make_change(game, self.figure, self.change, self.thing(game.world))

    def words(self, world: W) -> Offer:
        if self.lit:
            text = _("Walk there and light") if self.path else in_context("object", "Light")
        else:
            text = _("Walk there and put out") if self.path else in_context("object", "Put out")
        title = sentence(self.change, world.figure(self.figure), self.what(world))
        return Offer(label=text, command=self, title=title)
