"""What a rule set says about its checks: their kinds, how one is rolled, and how it comes out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import singledispatch
from itertools import chain
from typing import Any, Generic

from tischrunde.dice import Grade, Pool, SaveGrade, Throw
from tischrunde.engine import FigureId, Game, Line, Roll, World, check_known, check_range
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Name, Refusal, Signed, _
from tischrunde.rulebook import Row
from tischrunde.tabletop.free_rolls import against, arithmetic, tone_of

SKILL_PREFIX = "skills."


@dataclass(frozen=True)
class CheckChoice:
    """A kind of check by its key, such as "iq" or "skills.riding", and how hard it is."""

    kind: str
    modifier: int = 0
    extra_die: bool = False

    @property
    def skill(self) -> str | None:
        return self.kind.removeprefix(SKILL_PREFIX) if self.kind.startswith(SKILL_PREFIX) else None


@dataclass(frozen=True, kw_only=True)
class CheckKind:
    key: str
    name: Name
    label: Localizable | None = None
    """A shorter name, for a button."""
    phrases: tuple[str, ...] = ()
    """Words that name this check in a text by themselves."""
    words: tuple[str, ...] = ()
    """Words that name it only beside "check" or a modifier, as "IQ" does."""
    modifier_label: Localizable = _("Modifier")  # noqa: RUF009 (a frozen message)
    most_modifier: int = 99
    extra_die: bool = False
    """Whether one more die can make it harder."""
    only_opposed: bool = False
    """Whether it has no target, and is only compared with another roll of its kind."""

    @property
    def is_skill(self) -> bool:
        return self.key.startswith(SKILL_PREFIX)


def skill_kinds(
    skills: Iterable[Row], *, ambiguous: Iterable[str | None] = (), extra_die: bool = False
) -> Iterator[CheckKind]:
    """A kind for each skill in play. The names of the `ambiguous` also mean other things."""
    unclear = set(ambiguous)
    for skill in skills:
        if not skill.retired:
            names = (skill.name.de, skill.name.en)
            yield CheckKind(
                key=SKILL_PREFIX + skill.key,
                name=skill.name,
                phrases=() if skill.key in unclear else names,
                words=(*names, *skill.aliases),
                extra_die=extra_die,
            )


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How a check came out, under any rules."""

    throw: Throw
    total: int
    margin: int
    """How much better it was than it had to be. Below 0 it fell short."""
    grade: Grade | SaveGrade | None = None
    target: int | None = None
    pool: Pool | None = None
    """The dice, if `total` counts their high ones."""

    @property
    def succeeds(self) -> bool:
        """Whether it fully worked. A partial save has not."""
        return self.grade is not None and self.grade.succeeds

    @property
    def helps(self) -> bool:
        """Whether it worked at least in part."""
        return self.succeeds or self.grade is SaveGrade.PARTIAL

    @property
    def text(self) -> Localizable:
        if self.pool is None:
            return against(self.total, self.target)
        if self.pool != Pool(self.pool.count):
            return Joined((self.pool.heading, self.total), ": ")
        return _("1 six") if self.total == 1 else _("{count} sixes", count=self.total)

    def line(self, *, known: bool = True) -> Line:
        """Its line in a card. Who may not know the figure's values reads only the grade."""
        tone = tone_of(self.grade) if self.grade else ""
        if not known:
            return Line(verdict=self.grade, tone=tone)
        throw = self.throw if self.pool is None or self.pool.count else None
        text = self.text if self.pool else arithmetic(self.throw, self.total, self.target)
        return Line(throw=throw, text=text, verdict=self.grade, tone=tone)


@dataclass(frozen=True)
class NamedCheck:
    """A check as the log names it, such as "IQ −2"."""

    name: Name
    modifier: int = 0
    extra_die: bool = False

    @property
    def text(self) -> Localizable:
        modified = Joined((self.name, Signed(self.modifier) if self.modifier else None), " ")
        return Joined((modified, _("one more die") if self.extra_die else None))


class CheckRules(Generic[W]):
    """A rule set's checks. Its subclass has the kinds, their plans and their grades."""

    def kinds(self, world: W) -> Iterable[CheckKind]:
        """The kinds in the order of their buttons. The first is chosen when nothing else is."""
        raise NotImplementedError

    def plan(self, world: W, figure: FigureId, on: CheckChoice) -> Roll[W]:
        """The figure's roll, whose prompt has the odds and explains them."""
        raise NotImplementedError

    def outcome(self, plan: Any, throw: Throw) -> Outcome:
        raise NotImplementedError

    async def record(
        self, game: Game[W], on: CheckChoice, plan: Any, throw: Throw, question: str
    ) -> None:
        """Write an open check into the log, as a card of its own."""
        raise NotImplementedError

    async def practise(
        self, game: Game[W], figure: FigureId, on: CheckChoice, outcome: Outcome
    ) -> None:
        """Let the figure gain from a check whose result its player reads. Never a blind one."""

    def require_able(self, world: W, figure: FigureId, on: CheckChoice) -> None:
        """Raise a `Waivable` if the rules keep the figure from trying."""

    def by_key(self, world: W) -> Mapping[str, CheckKind]:
        return {kind.key: kind for kind in self.kinds(world)}

    def kind_or_first(self, world: W, key: str) -> CheckKind:
        """The kind with this key, or the first one if house rules have retired it."""
        found = (kind for kind in self.kinds(world) if kind.key == key)
        return next(chain(found, self.kinds(world)))

    def choice(self, world: W, kind: str) -> CheckChoice:
        """A plain check, without a modifier."""
        return CheckChoice(self.kind_or_first(world, kind).key)

    def named(self, world: W, on: CheckChoice, *, opposed: bool = False) -> NamedCheck:
        """The chosen check with its name, or a `Refusal` if these rules have none like it."""
        kinds = self.by_key(world)
        check_known(kinds, on.kind)
        kind = kinds[on.kind]
        check_range(-kind.most_modifier, kind.most_modifier, on.modifier)
        if on.extra_die and not kind.extra_die:
            raise Refusal(
                "malformed", "“{kind}” takes no extra die. Use the modifier.", kind=kind.name
            )
        if kind.only_opposed and not opposed:
            raise only_opposed(kind)
        return NamedCheck(kind.name, on.modifier, on.extra_die)


@singledispatch
def kinds_of_check(world: World) -> Iterable[CheckKind]:
    """The checks under a world's rules. A rule set registers its `CheckRules.kinds`."""
    return ()


def only_opposed(kind: CheckKind) -> Refusal:
    return Refusal(
        "only-opposed",
        "“{kind}” is only rolled against the same roll of an opponent.",
        kind=kind.name,
    )
