"""An adventure as data, between its file and a campaign."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from tischrunde.engine import (
    PARTY,
    Attitude,
    Figure,
    FigureId,
    Pile,
    Scene,
    SceneId,
    SideId,
    Stall,
    Thing,
    evolve,
)
from tischrunde.engine.objects import Container, Exit, Fixture
from tischrunde.i18n import Name

F = TypeVar("F", bound=Figure)


@dataclass(frozen=True)
class Side:
    name: Name
    attitude: Attitude


@dataclass(frozen=True)
class TypedTable:
    """A random table as one types it."""

    name: Name
    text: Name
    dice: str = ""
    loot: bool = False


@dataclass(frozen=True)
class Handout:
    title: str
    text: str
    picture: str | None = None


@dataclass(frozen=True, kw_only=True)
class Adventure(Generic[F]):
    """Scenes and all that belongs to them. Its ids mean nothing outside it."""

    title: Name
    scenes: tuple[Scene, ...]
    sides: Mapping[SideId, Side] = field(default_factory=dict)
    figures: tuple[F, ...] = ()
    """Those of the party's side are ready characters and their companions, and in no scene."""
    mounts: Mapping[FigureId, FigureId] = field(default_factory=dict)
    stalls: Mapping[FigureId, Stall] = field(default_factory=dict)
    notes: Mapping[str, Name] = field(default_factory=dict)
    row_notes: Mapping[str, Name] = field(default_factory=dict)
    """By the row's path."""
    random_tables: tuple[TypedTable, ...] = ()

    @property
    def characters(self) -> list[F]:
        return [figure for figure in self.figures if figure.side == PARTY and not figure.master]

    def people_of(self, scene: SceneId) -> list[F]:
        return [figure for figure in self.figures if figure.scene == scene]

    def piles(self) -> Iterator[Pile]:
        for scene in self.scenes:
            yield from (scene.treasure, scene.laid_out)
            yield from (box.contents for box in scene.fixtures_of(Container))

    def without_characters(self) -> Self:
        staying = tuple(figure for figure in self.figures if figure.side != PARTY)
        return replace(self, figures=staying)

    def with_ids(self, fresh_id: Callable[[], str]) -> Self:
        """A copy in which all but the sides has a fresh id. Notes on nothing are dropped."""
        ids = _Ids(fresh_id)
        return replace(
            self,
            scenes=tuple(map(ids.scene, self.scenes)),
            figures=tuple(map(ids.figure, self.figures)),
            mounts={ids[rider]: ids[mount] for rider, mount in self.mounts.items()},
            stalls={ids[key]: ids.stall(stall) for key, stall in self.stalls.items()},
            notes={ids[key]: note for key, note in self.notes.items() if key in ids},
        )


class _Ids(dict[str, str]):
    """Gives each old id a fresh one when it is first asked for."""

    def __init__(self, fresh_id: Callable[[], str]) -> None:
        self._fresh_id = fresh_id

    def __missing__(self, old: str) -> str:
        return self.setdefault(old, self._fresh_id())

    def thing(self, thing: Thing) -> Thing:
        return evolve(thing, id=self[thing.id])

    def pile(self, pile: Pile) -> Pile:
        return evolve(pile, things=tuple(map(self.thing, pile.things)))

    def stall(self, stall: Stall) -> Stall:
        stock = (
            (self[entry.thing.id], evolve(entry, thing=self.thing(entry.thing)))
            if entry.thing
            else (key, entry)
            for key, entry in stall.stock.items()
        )
        return evolve(stall, stock=dict(stock))

    def figure(self, figure: F) -> F:
        return evolve(
            figure,
            id=self[figure.id],
            scene=figure.scene and self[figure.scene],
            master=figure.master and self[figure.master],
            things=tuple(map(self.thing, figure.things)),
        )

    def fixture(self, old: Fixture) -> Fixture:
        if isinstance(old, Container):
            old = evolve(old, contents=self.pile(old.contents))
        elif isinstance(old, Exit):
            old = evolve(old, scene=old.scene and self[old.scene])
        return evolve(old, id=self[old.id])

    def scene(self, old: Scene) -> Scene:
        board = old.board
        return evolve(
            old,
            id=self[old.id],
            board=board
            and replace(board, doors=tuple(evolve(d, id=self[d.id]) for d in board.doors)),
            fixtures={self[each.id]: self.fixture(each) for each in old.fixtures.values()},
            treasure=self.pile(old.treasure),
            laid_out=self.pile(old.laid_out),
        )
