"""Turning a key, and picking a lock."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, Self

from tischrunde.board import Lockable
from tischrunde.engine import Figure, FigureId, Game, Line, Offer, Reader, Waivable, evolve
from tischrunde.engine.objects import AnyObject
from tischrunde.engine.world import W
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.tabletop.checks.kinds import (
    SKILL_PREFIX,
    CheckChoice,
    CheckRules,
    NamedCheck,
    Outcome,
)
from tischrunde.tabletop.checks.rolling import roll_check
from tischrunde.tabletop.objects.events import (
    Change,
    ObjectEvent,
    by_party,
    make_change,
    sentence,
    store,
    witness,
)
from tischrunde.tabletop.objects.handling import Handling
from tischrunde.tabletop.objects.opening import (
    has_key,
    knows_it_locked,
    lockable,
    no_key,
    require_whole,
)
from tischrunde.tabletop.objects.wording import label


def require_lock(thing: AnyObject, *, locked: bool) -> None:
    if require_whole(thing).locked and not locked:
        raise Refusal("already-so", "{object}: already locked.", object=label(thing))
    if locked and not lockable(thing).locked:
        raise Refusal("already-so", "{object}: not locked.", object=label(thing))


def _require_tried(figure: Figure, thing: AnyObject) -> None:
    """The same refusal for a lock that is open and for one that the party has not tried."""
    if not knows_it_locked(figure, lockable(thing)):
        raise Refusal("not-tried", "{object}: try opening it first.", object=label(thing))


class TurnKey(Handling[W]):
    """Shut and lock something with its key, or unlock it and leave it shut."""

    order = 30
    locked: bool

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Lockable) and has_key(figure, thing) and not thing.broken:
            yield cls(figure.id, thing.id, not knows_it_locked(figure, thing))

    @property
    def change(self) -> Change:
        return "lock" if self.locked else "unlock"

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        if not has_key(figure, lockable(thing)):
            raise no_key(figure)
        if not self.locked:
            _require_tried(figure, thing)
        elif knows_it_locked(figure, require_whole(thing)):
            require_lock(thing, locked=False)

    async def handle(self, game: Game[W]) -> None:
        await make_change(game, self.figure, self.change, self.thing(game.world))

    def words(self, world: W) -> Offer:
        text = in_context("object", "Lock") if self.locked else _("Only unlock")
        title = sentence(self.change, world.figure(self.figure), self.what(world))
        return Offer(label=text, command=self, title=title, minor=not self.locked)


def _picking(name: Localizable, what: Localizable) -> Localizable:
    return _("{name} tries to pick {what} open", name=name, what=what)


class LockPicked(ObjectEvent, kind="lock-picked"):
    """An attempt, which `outcome` decides."""

    check: NamedCheck
    outcome: Outcome

    def log_line(self, reader: Reader) -> Line:
        title = _picking(reader.name(self.figure), self.what.in_sentence)
        known = reader.knows(self.figure)
        line = self.outcome.line(known=known)
        return evolve(line, title=title, detail=self.check.text if known else None)


class PickLock(Handling[W]):
    """Unlock something without its key. One of the party who fails does not get a second try.

    A rule set's subclass has its `rules`, and names the `skill`.
    """

    order = 12
    rules: ClassVar[CheckRules[Any]]

    @classmethod
    def skill(cls, world: W) -> str | None:
        """The key of the skill that picks locks, if these tables have one."""
        raise NotImplementedError

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        locked = isinstance(thing, Lockable) and knows_it_locked(figure, thing)
        if locked and cls.skill(view) and not has_key(figure, lockable(thing)):
            yield cls(figure.id, thing.id)

    def _choice(self, world: W) -> CheckChoice:
        if (skill := self.skill(world)) is None:
            raise Refusal("no-lock-skill", "These rules have no skill for picking locks.")
        return CheckChoice(SKILL_PREFIX + skill)

    def check_tools(self, world: W, figure: FigureId) -> None:
        """Raise a `Waivable` if the figure lacks what the rules ask for."""

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        _require_tried(figure, thing)
        self.rules.plan(world, self.figure, self._choice(world))
        if self.overrule:
            return
        if figure.id in lockable(thing).resisted:
            raise Waivable("lock-resisted", "{name} has already failed at this lock.", name=figure)
        self.check_tools(world, figure.id)

    async def handle(self, game: Game[W]) -> None:
        on, what = self._choice(game.world), self.thing(game.world)
        rolled = await roll_check(game, self.rules, self.figure, on, lambda _view: label(what))
        if rolled is None:
            return
        self.check_again(game.world)
        thing = lockable(self.thing(game.world))
        await LockPicked(*witness(game.world, self.figure, thing), rolled.named, rolled.outcome)
        await self.rules.practise(game, self.figure, on, rolled.outcome)
        if rolled.outcome.succeeds:
            await make_change(game, self.figure, "unlock", thing)
        elif by_party(game.world, self.figure) and self.figure not in thing.resisted:
            await store(game, self.figure, replace(thing, resisted=(*thing.resisted, self.figure)))

    def words(self, world: W) -> Offer:
        title = _picking(world.figure(self.figure), self.what(world))
        offer = Offer(label=_("Pick the lock"), command=self, title=title)
        if self.skill(world) is None:
            return offer
        prompt = self.rules.plan(world, self.figure, self._choice(world)).prompt(world)
        return evolve(offer, chance=prompt.chance, detail=prompt.detail)
