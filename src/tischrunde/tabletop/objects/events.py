"""Changing an object in play, and telling those of it who see it."""

from dataclasses import replace
from typing import Any, Literal, TypeAlias

from tischrunde.board import Door, Lockable
from tischrunde.engine import PARTY, Event, FigureId, Game, Line, Reader, SceneId, World
from tischrunde.engine.objects import AnyObject, Trap
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.tabletop.map.looking import Memorised
from tischrunde.tabletop.objects.changes import ObjectChanged
from tischrunde.tabletop.objects.reach import in_view
from tischrunde.tabletop.objects.wording import Mention

Change: TypeAlias = Literal["open", "shut", "unlock", "lock", "reveal", "light", "put-out"]

_FIELDS: dict[Change, dict[str, Any]] = {
    "open": {"open": True, "locked": False},
    "shut": {"open": False},
    "unlock": {"locked": False},
    "lock": {"open": False, "locked": True},
    "reveal": {"secret": False},
    "light": {"lit": True},
    "put-out": {"lit": False},
}


def sentence(change: Change, name: Localizable, what: Localizable) -> Localizable:
    return {
        "open": _("{name} opens {what}", name=name, what=what),
        "shut": _("{name} shuts {what}", name=name, what=what),
        "unlock": _("{name} unlocks {what}", name=name, what=what),
        "lock": _("{name} locks {what}", name=name, what=what),
        "reveal": _("{name} discovers {what}", name=name, what=what),
        "light": _("{name} lights {what}", name=name, what=what),
        "put-out": _("{name} puts out {what}", name=name, what=what),
    }[change]


_BY_ITSELF: dict[Change, Localizable] = {
    "open": in_context("object", "opens"),
    "shut": in_context("object", "shuts"),
    "unlock": in_context("object", "is unlocked"),
    "lock": in_context("object", "is locked"),
    "reveal": in_context("object", "comes to light"),
    "light": in_context("object", "flares up"),
    "put-out": in_context("object", "goes out"),
}
_FOUND = _("A secret door comes to light.")


class ObjectEvent(Event):
    """What a figure does to an object. Other players read of it only if they saw the object."""

    figure: FigureId
    scene: SceneId
    what: Mention
    seen: bool

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return super().audience(world) if self.seen else (self.figure,)


def witness(
    world: World, figure: FigureId, thing: AnyObject
) -> tuple[FigureId, SceneId, Mention, bool]:
    """The first fields of an `ObjectEvent`."""
    scene, now = world.find_object(thing.id)
    return figure, scene.id, Mention.of(now), _is_seen(world, figure, now)


def by_party(world: World, figure: FigureId | None) -> bool:
    return figure is not None and world.figures[figure].side == PARTY


def _is_seen(world: World, figure: FigureId | None, thing: AnyObject) -> bool:
    if isinstance(thing, Door) and thing.secret and not thing.open:
        return False
    return by_party(world, figure) or in_view(world, world.find_object(thing.id)[0], thing)


class ObjectHandled(ObjectEvent, kind="object-handled"):
    change: Change

    def log_line(self, reader: Reader) -> Line:
        return Line(title=sentence(self.change, reader.name(self.figure), self.what.in_sentence))

    def recap_line(self, reader: Reader) -> Localizable | None:
        if self.change == "unlock":
            return Joined((self.log_line(reader).title, "."), "")
        return _FOUND if self.change == "reveal" else None


class ObjectWorked(Event, kind="object-worked"):
    """The game master has changed an object, without a figure."""

    scene: SceneId
    what: Mention
    seen: bool
    change: Change

    def audience(self, world: World) -> tuple[()] | None:
        return None if self.seen else ()

    def log_line(self, reader: Reader) -> Line:
        return Line(title=Joined((self.what.label, _BY_ITSELF[self.change]), " "))

    def recap_line(self, reader: Reader) -> Localizable | None:
        return _FOUND if self.change == "reveal" and self.seen else None


async def store(game: Game[World], figure: FigureId | None, changed: AnyObject) -> None:
    """Change an object, and with it what the party knows of it.

    The party finds a lock only by trying it, also one that somebody else has turned since. A secret
    door stays known once the party has used it or seen it move. What is found goes on the
    party's map at once, also if nobody is looking there any more.
    """
    world = game.world
    scene, before = world.find_object(changed.id)
    if isinstance(changed, Lockable) and isinstance(before, Lockable):
        tries = by_party(world, figure)
        known = changed.locked and (tries or (before.locked and before.found_locked))
        changed = replace(changed, tried=before.tried or tries, found_locked=known)
    if isinstance(changed, Door) and isinstance(before, Door) and changed.secret:
        moves_in_view = changed.open != before.open and in_view(world, scene, changed)
        changed = replace(changed, secret=not (by_party(world, figure) or moves_in_view))
    if changed != before:
        await ObjectChanged(scene.id, changed)
    if scene.seen and _is_secret(before) and not _is_secret(changed):
        await Memorised(scene.id, (changed,), (), scene.seen.ground)


def _is_secret(thing: AnyObject) -> bool:
    return thing.secret if isinstance(thing, Door) else isinstance(thing, Trap) and thing.hidden


async def make_change(
    game: Game[World], figure: FigureId | None, change: Change, thing: AnyObject
) -> None:
    """Change an object and tell of it. Nobody sees the game master turn a lock."""
    await store(game, figure, replace(thing, **_FIELDS[change]))
    if figure:
        await ObjectHandled(*witness(game.world, figure, thing), change)
    else:
        scene, now = game.world.find_object(thing.id)
        seen = change not in ("lock", "unlock") and _is_seen(game.world, None, now)
        await ObjectWorked(scene.id, Mention.of(now), seen, change)
