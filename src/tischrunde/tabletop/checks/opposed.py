"""Opposed checks: two figures roll, and the better result prevails."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar

from tischrunde.dice import Grade, SaveGrade, Throw
from tischrunde.engine import (
    PARTY,
    All,
    Command,
    Event,
    FigureId,
    Game,
    Line,
    Reader,
    Tone,
    Viewer,
    World,
)
from tischrunde.engine.validation import check_length
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Language, Localizable, Refusal, _, in_context
from tischrunde.tabletop.checks.kinds import (
    CheckChoice,
    CheckRules,
    NamedCheck,
    Outcome,
    only_opposed,
)
from tischrunde.tabletop.checks.rolling import MAX_QUESTION_LENGTH, roll_check
from tischrunde.tabletop.petition_texts import name_or_somebody

Standing = tuple[int, int]
_WORST_FIRST = list(reversed(Grade))


def standing(outcome: Outcome) -> Standing:
    """What results are compared by: first the grade, and then the margin. The higher prevails."""
    grade = outcome.grade
    if not isinstance(grade, Grade):
        grade = Grade.FAILURE if grade is SaveGrade.NONE else Grade.SUCCESS
    return _WORST_FIRST.index(grade), outcome.margin


class Matter(StrEnum):
    """What two figures contend about. It words the card, and changes no roll."""

    HAGGLING = "haggling"
    PERSUADING = "persuading"
    DECEIVING = "deceiving"
    SNEAKING = "sneaking"
    WRESTLING = "wrestling"

    def localize(self, language: Language) -> str:
        labels = {
            Matter.HAGGLING: in_context("contest", "Haggling"),
            Matter.PERSUADING: in_context("contest", "Persuading"),
            Matter.DECEIVING: in_context("contest", "Deceiving"),
            Matter.SNEAKING: in_context("contest", "Sneaking"),
            Matter.WRESTLING: in_context("contest", "Wrestling"),
        }
        return language(labels[self])


def _title(matter: Matter | None, name: Localizable, other: Localizable) -> Localizable:
    match matter:
        case Matter.HAGGLING:
            return _("{name} haggles with {other}", name=name, other=other)
        case Matter.PERSUADING:
            return _("{name} tries to persuade {other}", name=name, other=other)
        case Matter.DECEIVING:
            return _("{name} tries to deceive {other}", name=name, other=other)
        case Matter.SNEAKING:
            return _("{name} tries to sneak past {other}", name=name, other=other)
        case Matter.WRESTLING:
            return _("{name} wrestles with {other}", name=name, other=other)
    return _("{name} contends with {other}", name=name, other=other)


@dataclass(frozen=True)
class Effort:
    """One figure's part in an opposed check."""

    named: NamedCheck
    outcome: Outcome

    def explained(self, name: Localizable) -> Localizable:
        throw = self.outcome.throw
        dice = _("real dice") if throw.real else Joined(throw.faces, " ")
        shown = Joined(("(", dice, ")"), "") if dice else None
        return Joined((Joined((name, self.named.text), ": "), shown), " ")


class Contended(Event, kind="contended"):
    figure: FigureId
    target: FigureId
    efforts: tuple[Effort, Effort]
    winner: FigureId | None
    about: Matter | None = None
    question: str = ""
    blind: bool = False

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return () if self.blind else super().audience(world)

    def log_line(self, reader: Reader) -> Line:
        # Beside the winner, even a bare throw would narrow down a secret value.
        both = zip((self.figure, self.target), self.efforts, strict=True)
        known = [(key, effort) for key, effort in both if reader.knows(key)]
        results = (
            Joined((None if key == self.figure else reader.name(key), effort.outcome.text), " ")
            for key, effort in known
        )
        explained = (effort.explained(reader.name(key)) for key, effort in known)
        secret = _("Only for you") if self.blind else None
        return Line(
            title=self._title(reader),
            text=Joined(results),
            verdict=self._verdict(reader),
            tone=self._tone(reader),
            detail=Joined((self.question, *explained, secret), " · "),
        )

    def recap_line(self, reader: Reader) -> Localizable:
        return Joined((self._title(reader), ". ", self._verdict(reader), "."), "")

    def _title(self, reader: Reader) -> Localizable:
        return _title(self.about, reader.name(self.figure), reader.name(self.target))

    def _verdict(self, reader: Reader) -> Localizable:
        if self.winner is None:
            return _("A tie: things stay as they were")
        return _("{name} prevails", name=reader.name(self.winner))

    def _tone(self, reader: Reader) -> Tone:
        """Good or bad for the party, if just one of the two belongs to it."""
        ours = [key for key in (self.figure, self.target) if reader.figure(key).side == PARTY]
        if self.winner is None or len(ours) != 1:
            return ""
        return "good" if self.winner in ours else "bad"


@dataclass(frozen=True)
class Chances:
    win: Fraction
    tie: Fraction
    loss: Fraction


def contest_chances(
    rules: CheckRules[Any], world: World, contenders: Mapping[FigureId, CheckChoice]
) -> Chances:
    """The exact chances for the first of the two."""
    own, theirs = (_standings(rules, world, *each) for each in contenders.items())
    win = tie = below = Fraction(0)
    for reached in sorted({*own, *theirs}):
        win += own[reached] * below
        tie += own[reached] * theirs[reached]
        below += theirs[reached]
    return Chances(win, tie, 1 - win - tie)


def _standings(
    rules: CheckRules[Any], world: World, figure: FigureId, on: CheckChoice
) -> dict[Standing, Fraction]:
    plan, chances = rules.plan(world, figure, on), defaultdict[Standing, Fraction](Fraction)
    for shown, chance in plan.dice.shown_distribution().chances().items():
        chances[standing(rules.outcome(plan, Throw(shown)))] += chance
    return chances


class OpposedCheck(Command[W]):
    """`figure` against `target`, which makes the same kind of check unless `target_on` says more.

    A rule set's subclass has a `kind`, and its `rules`.
    """

    sender = "game master"
    rules: ClassVar[CheckRules[Any]]

    figure: FigureId
    target: FigureId
    on: CheckChoice
    target_on: CheckChoice | None = None
    about: Matter | None = None
    question: str = ""
    blind: bool = False

    @property
    def covert(self) -> bool:
        return self.blind

    @property
    def contenders(self) -> dict[FigureId, CheckChoice]:
        return {self.figure: self.on, self.target: self.target_on or CheckChoice(self.on.kind)}

    def unseen(self, world: W) -> FigureId | None:
        """The one of the two whom the other's player cannot see. Then it has to be blind."""
        for own, other in ((self.figure, self.target), (self.target, self.figure)):
            viewer = Viewer(figures=frozenset({own}))
            if world.figures[own].side == PARTY and not world.sees(viewer, world.figures[other]):
                return other
        return None

    def check(self, world: W) -> None:
        if world.figure(self.figure) is world.figure(self.target):
            raise Refusal("same-figure", "An opposed check takes two different figures.")
        check_length(MAX_QUESTION_LENGTH, self.question)
        for figure, on in self.contenders.items():
            self.rules.named(world, on, opposed=True)
            self.rules.plan(world, figure, on)
        kinds = [self.rules.by_key(world)[on.kind] for on in self.contenders.values()]
        for kind in kinds:
            if kind.only_opposed and kinds[0] != kinds[1]:
                raise only_opposed(kind)
        if self.blind:
            return
        if unseen := self.unseen(world):
            raise Refusal(
                "opponent-unseen",
                "An open check would give {name} away. Roll it blind.",
                name=world.figures[unseen],
            )
        for figure, on in () if self.overrule else self.contenders.items():
            self.rules.require_able(world, figure, on)

    def chances(self, world: W) -> Chances:
        """The exact chances for `figure`."""
        return contest_chances(self.rules, world, self.contenders)

    async def run(self, game: Game[W]) -> None:
        own, theirs = await All(*(self._effort(game, *each) for each in self.contenders.items()))
        if own is None or theirs is None or not self.contenders.keys() <= game.world.figures.keys():
            return
        first, second = standing(own.outcome), standing(theirs.outcome)
        winner = None if first == second else self.figure if first > second else self.target
        await Contended(
            self.figure, self.target, (own, theirs), winner, self.about, self.question, self.blind
        )
        if not self.blind:
            for (figure, on), effort in zip(self.contenders.items(), (own, theirs), strict=True):
                await self.rules.practise(game, figure, on, effort.outcome)

    async def _effort(self, game: Game[W], figure: FigureId, on: CheckChoice) -> Effort | None:
        def occasion(view: World) -> Localizable:
            name, other = (name_or_somebody(view, key) for key in self.contenders)
            return Joined((_title(self.about, name, other), self.question), " · ")

        both = (self.figure, self.target)
        rolled = await roll_check(
            game, self.rules, figure, on, occasion, blind=self.blind, needs=both
        )
        return Effort(rolled.named, rolled.outcome) if rolled else None
