"""A group's own manoeuvre: declared with the move, and tried with the side's attacks.

§ none: table tool
"""

from collections.abc import Iterator

from tischrunde.engine import FigureCommand, FigureId, Game, Offer
from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace, legal
from tischrunde.rulesets.kerr.rules.combat.attack_records import AttackBegun
from tischrunde.rulesets.kerr.rules.combat.melee import require_not_lying
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import Intent, World
from tischrunde.tabletop.mechanisms.manoeuvres import (
    Attempt,
    ManoeuvreLapsed,
    manoeuvres_of,
    suits,
)
from tischrunde.tabletop.mechanisms.reaching import way_into_reach

_PACES = {"none": Pace.NONE, "half": Pace.HALF, "full": Pace.FULL}


class TryManoeuvre(FigureCommand[World], kind="try-manoeuvre"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        intent = game.world.fighting.intents[self.figure]
        await AttackBegun(self.figure)
        try:
            require_not_lying(game.world.figures[self.figure])
            await Attempt(self.figure, intent.item or "", intent.target).run(game)
        except Refusal:
            if self.figure in game.world.figures:
                await ManoeuvreLapsed(self.figure)


class DoManoeuvre(Action, kind="manoeuvre"):
    pace = Pace.FULL
    in_contact = InContact.SIDESTEP
    declares = TryManoeuvre
    rank = Rank(manoeuvre=10)

    manoeuvre: str
    target: FigureId | None = None

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.figure, self.manoeuvre, self.target)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """Those that are possible on the tapped figure, after the shortest way into reach."""
        world, own, other = tap.world, tap.figure, tap.target
        for row in manoeuvres_of(world.tables, own):
            if not suits(world, row, own, other):
                continue
            if other is own:
                action = cls(own.id, row.key, path=tap.path)
            else:
                path = () if tap.engaged else way_into_reach(tap.pathfinder, other, row.reach)
                action = cls(own.id, row.key, other.id, path=path)
            yield from legal(world, [action])

    def pace_in(self, world: World) -> Pace:
        return _PACES[self.attempt.row(world).move]

    def check_move(self, world: World, figure: Figure) -> None:
        if self.path and self.pace_in(world) is Pace.NONE:
            row = self.attempt.row(world)
            raise Refusal("too-far", "“{what}” is only possible without moving.", what=row)
        super().check_move(world, figure)

    def intent(self, world: World) -> Intent:
        return Intent(self.kind, self.target, item=self.manoeuvre, owed=True)

    def check_after_move(self, world: World, figure: Figure) -> None:
        require_not_lying(figure)
        self.attempt.check(world)

    def describe(self, world: World) -> Offer:
        return self.attempt.offer(self.after_move(world), self)
