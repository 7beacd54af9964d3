"""Opening and shutting doors and containers."""

from collections.abc import Iterator
from typing import Self

from tischrunde.board import Door, Lockable
from tischrunde.engine import PARTY, Figure, Game, Line, Offer, Reader
from tischrunde.engine.objects import AnyObject, Container
from tischrunde.engine.world import W
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.tabletop.objects.events import ObjectEvent, make_change, sentence, store, witness
from tischrunde.tabletop.objects.handling import Handling, unsuited
from tischrunde.tabletop.objects.wording import label


def lockable(thing: AnyObject) -> Door | Container:
    if not isinstance(thing, Door | Container):
        raise unsuited(thing)
    return thing


def require_shut(thing: AnyObject) -> Door | Container:
    if (found := lockable(thing)).open:
        raise Refusal("already-so", "{object}: already open.", object=label(thing))
    return found


def require_whole(thing: AnyObject) -> Door | Container:
    if (found := lockable(thing)).broken:
        raise Refusal("broken-open", "{object}: broken, it stays open.", object=label(thing))
    return found


def knows_it_locked(figure: Figure, thing: Lockable) -> bool:
    """The party has to try a lock first. Those who live here know theirs."""
    return thing.locked and (thing.found_locked or figure.side != PARTY)


def has_key(figure: Figure, thing: Lockable) -> bool:
    return any(thing.opens_with(own.name) for own in figure.all_things)


def no_key(figure: Figure) -> Refusal:
    return Refusal("no-key", "{name} has no key that fits.", name=figure)


class FoundLocked(ObjectEvent, kind="found-locked"):
    def log_line(self, reader: Reader) -> Line:
        name, what = reader.name(self.figure), self.what.in_sentence
        title = _("{name} tries {what}", name=name, what=what)
        return Line(title=title, verdict=in_context("object", "Locked"), tone="bad")


class Open(Handling[W]):
    """Open a door or container. That finds out that it is locked, and after that takes the key."""

    order = 10

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Lockable) and not thing.open:
            yield cls(figure.id, thing.id)

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        shut = require_shut(thing)
        if knows_it_locked(figure, shut) and not has_key(figure, shut):
            raise no_key(figure)

    async def handle(self, game: Game[W]) -> None:
        thing = lockable(self.thing(game.world))
        if knows_it_locked(game.world.figure(self.figure), thing):
            await make_change(game, self.figure, "unlock", thing)
        elif thing.locked:
            await store(game, self.figure, thing)
            await FoundLocked(*witness(game.world, self.figure, self.thing(game.world)))
            return
        await make_change(game, self.figure, "open", self.thing(game.world))

    def words(self, world: W) -> Offer:
        figure, thing = world.figure(self.figure), lockable(self.thing(world))
        text: Localizable = _("Walk there and open") if self.path else in_context("object", "Open")
        if knows_it_locked(figure, thing) and has_key(figure, thing):
            text = _("Walk there and unlock") if self.path else _("Unlock and open")
        return Offer(label=text, command=self, title=sentence("open", figure, self.what(world)))


def require_open(thing: AnyObject) -> None:
    if not require_whole(thing).open:
        raise Refusal("already-so", "{object}: already shut.", object=label(thing))


class Shut(Handling[W]):
    order = 15

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Lockable) and thing.open and not thing.broken:
            yield cls(figure.id, thing.id)

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        require_open(thing)

    async def handle(self, game: Game[W]) -> None:
        await make_change(game, self.figure, "shut", self.thing(game.world))

    def words(self, world: W) -> Offer:
        text = _("Walk there and shut") if self.path else in_context("object", "Shut")
        title = sentence("shut", world.figure(self.figure), self.what(world))
        return Offer(label=text, command=self, title=title)
