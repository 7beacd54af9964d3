"""Searching: a blind check, after which the game master decides what the figure finds."""

from collections.abc import Iterator
from typing import Any, ClassVar, Self

from tischrunde.board import Door
from tischrunde.engine import (
    PARTY,
    Event,
    Figure,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Waivable,
    World,
    evolve,
)
from tischrunde.engine.objects import AnyObject, Container, Trap
from tischrunde.engine.world import W
from tischrunde.engine.world.explored import is_apparent
from tischrunde.engine.world.incident import Incident
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.tabletop.checks.calling import BlindChecked
from tischrunde.tabletop.checks.kinds import CheckRules
from tischrunde.tabletop.checks.rolling import roll_check
from tischrunde.tabletop.exploring.incidents import Decision, IncidentOpened, require_undecided
from tischrunde.tabletop.map.fog import lift_fog_from
from tischrunde.tabletop.map.walking import Revealed
from tischrunde.tabletop.objects.events import by_party, make_change, store
from tischrunde.tabletop.objects.handling import Handling
from tischrunde.tabletop.objects.reach import hexes_at
from tischrunde.tabletop.objects.wording import Mention

NEARBY = 4
"""Within how many hexes the game master is shown what is hidden. It decides nothing."""


def searching_text(name: Localizable) -> Localizable:
    return _("{name} searches", name=name)


def hidden_near(world: World, search: Incident) -> dict[str, Door | Trap | Figure]:
    """The secret doors, traps and figures that a search could find, by id, the nearest first."""
    assert search.place
    scene, eye = search.place
    there, searcher = world.replace(shown=scene), world.figure(search.figure)
    board, objects = there.board, world.scenes[scene].objects.values()
    places: list[tuple[Hex, Door | Trap | Figure]] = [
        (at, thing)
        for thing in objects
        if isinstance(thing, Door | Trap) and not is_apparent(thing)
        for at in hexes_at(board, thing)
    ]
    places += ((f.hex, f) for f in there.on_map if f.hidden and f.side != searcher.side)
    if (fog := world.scenes[scene].fog) and searcher.side == PARTY:
        places = [place for place in places if not fog.covers(place[0])]
    places.sort(key=lambda place: distance(eye, place[0]))
    return {it.id: it for at, it in places if distance(eye, at) <= NEARBY and board.sees(eye, at)}


class SearchBegun(Event, kind="search-begun"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        blind = _("The game master rolls behind the screen")
        detail = _("The players know only that dice fell.") if reader.viewer.game_master else blind
        return Line(title=searching_text(reader.name(self.figure)), detail=detail)


class TrapFound(Event, kind="trap-found"):
    figure: FigureId
    trap: Mention

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} finds a trap", name=reader.name(self.figure))
        return Line(title=title, text=self.trap.name, tone="good")


class NothingFound(Event, kind="nothing-found"):
    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} finds nothing", name=reader.name(self.figure)))


class Searching(FigureCommand[W]):
    """What both ways to search share. A rule set gives its `rules`, and the kind to roll `on`."""

    rules: ClassVar[CheckRules[Any]]
    on: ClassVar[str]

    async def search(self, game: Game[W]) -> None:
        scene, at = game.world.shown, game.world.figures[self.figure].hex
        assert scene
        await SearchBegun(self.figure)
        on, title = self.rules.choice(game.world, self.on), in_context("action", "Search")
        if rolled := await roll_check(
            game, self.rules, self.figure, on, lambda _v: title, blind=True
        ):
            await BlindChecked(self.figure, rolled.outcome)
            await IncidentOpened(
                Incident("search", self.figure, None, (scene, at), rolled.outcome.grade)
            )

    def words(self, world: W) -> Offer:
        check = self.rules.kind_or_first(world, self.on)
        return Offer(
            label=in_context("action", "Search"),
            command=self,
            title=searching_text(world.figure(self.figure)),
            detail=_("Blind check: {check}", check=check.name),
        )


class Search(Searching[W]):
    """Search where the figure stands, between fights."""

    def check(self, world: W) -> None:
        figure = world.figure(self.figure)
        figure.require_up()
        if figure not in world.on_map:
            raise figure.off_map()
        require_undecided(world, "search", figure)
        if world.fight and not self.overrule:
            raise Waivable("fighting", "That has to wait until the fight is over.")

    async def run(self, game: Game[W]) -> None:
        await self.search(game)

    def petition_text(self, view: W) -> Localizable:
        return searching_text(view.figure(self.figure))


class SearchAt(Searching[W], Handling[W]):
    """Walk up to a door or a container, and search there."""

    order = 45

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Door | Container) and not thing.open:
            yield cls(figure.id, thing.id)

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        require_undecided(world, "search", figure)

    async def handle(self, game: Game[W]) -> None:
        await self.search(game)


class SettleSearch(Decision, kind="settle-search"):
    """Say what a search `finds`: ids of secret doors, traps and hidden figures near the figure."""

    about = "search"
    finds: tuple[str, ...] = ()

    def check(self, world: World) -> None:
        if not hidden_near(world, self.incident(world)).keys() >= set(self.finds):
            raise Refusal("not-hidden", "That is not hidden where the figure searched.")

    async def run(self, game: Game[World]) -> None:
        hidden = hidden_near(game.world, self.incident(game.world))
        await super().run(game)
        for found in (hidden[key] for key in dict.fromkeys(self.finds)):
            if isinstance(found, Figure):
                if by_party(game.world, self.figure):
                    await lift_fog_from(game, found.id)
                await Revealed(found.id)
            elif isinstance(found, Door):
                await make_change(game, self.figure, "reveal", found)
            else:
                await store(game, self.figure, evolve(found, hidden=False))
                await TrapFound(self.figure, Mention.of(found))
        if not self.finds:
            await NothingFound(self.figure)
