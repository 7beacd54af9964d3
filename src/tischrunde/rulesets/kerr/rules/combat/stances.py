"""Kneeling, lying down and standing up. § Runter § Aufstehen"""

from collections.abc import Iterator
from typing import Literal

from tischrunde.engine import FigureEvent, Game, Line, Offer, Reader, evolve
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace
from tischrunde.rulesets.kerr.rules.combat.shooting import loadable
from tischrunde.rulesets.kerr.rules.figure import Figure, Stance
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.tabletop.map.riding import require_on_foot


def _title(name: Localizable, stance: Stance) -> Localizable:
    match stance:
        case "kneeling":
            return _("{name} kneels down", name=name)
        case "lying":
            return _("{name} lies down", name=name)
        case "standing":
            return _("{name} stands up", name=name)


class StanceTaken(FigureEvent[World, Figure], kind="stance-taken"):
    stance: Stance

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, stance=self.stance)

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_title(reader.name(self.figure), self.stance))


class KnockedDown(FigureEvent[World, Figure], kind="knocked-down"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, stance="lying")

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(verdict=_("{name} is knocked down.", name=reader.name(self.figure)))


class GoDown(Action, kind="go-down"):
    pace = Pace.HALF
    in_contact = InContact.FORBIDDEN
    outside_fights = True
    rank = Rank(other=110)

    stance: Literal["kneeling", "lying"]

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.figure.id in tap.world.mounts:
            return
        for stance in ("kneeling", "lying"):
            if tap.figure.at and not tap.engaged and stance != tap.figure.stance:
                yield cls(tap.figure.id, stance, path=tap.path)

    def check_after_move(self, world: World, figure: Figure) -> None:
        require_on_foot(world, figure)
        if figure.stance == self.stance:
            raise Refusal("no-change", "That would change nothing.")

    def ends_upright(self, figure: Figure) -> bool:
        return False

    async def perform(self, game: Game[World]) -> None:
        await StanceTaken(self.figure, self.stance)

    def describe(self, world: World) -> Offer:
        if self.stance == "kneeling":
            label, detail = _("Kneel"), _("Out of the line of fire. Can attack, but not move.")
        else:
            label, detail = _("Lie down"), _("Out of the line of fire. Only crossbows and spells.")
        title = _title(world.figures[self.figure], self.stance)
        return Offer(label=label, command=self, title=title, detail=detail, minor=True)


class StandUp(Action, kind="stand-up"):
    pace = Pace.NONE
    in_contact = InContact.STAY
    outside_fights = True
    rank = Rank(prepare=10, other=10)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """Proposed unless the figure has a weapon to load, or can strike from its knees."""
        own = tap.figure
        if own.stance == "standing" or tap.path:
            return
        busy = own.weapon in loadable(tap.world, own) or (own.stance == "kneeling" and tap.engaged)
        if tap.situation == "other" or not busy:
            yield cls(own.id)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if figure.stance == "standing":
            raise Refusal("no-change", "That would change nothing.")

    def ends_upright(self, figure: Figure) -> bool:
        return True

    async def perform(self, game: Game[World]) -> None:
        await StanceTaken(self.figure, "standing")

    def describe(self, world: World) -> Offer:
        title = _title(world.figures[self.figure], "standing")
        return Offer(label=_("Stand up"), command=self, title=title)
