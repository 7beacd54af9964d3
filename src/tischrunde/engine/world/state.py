"""The state of a game: immutable, and only ever changed by applying events."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from inspect import getmembers
from typing import TYPE_CHECKING, Any, Generic, Self, get_args, get_type_hints

from pydantic import JsonValue

from tischrunde.board import Board, ObjectId
from tischrunde.dice import Check, Dice, Save, parse
from tischrunde.engine.copying import cached_property, evolve, from_values
from tischrunde.engine.figure import PARTY, Attitude, F, Figure, FigureId, SceneId, SideId
from tischrunde.engine.objects import AnyObject, Container, no_such_object
from tischrunde.engine.random_table import RandomTable
from tischrunde.engine.scene import Scene, no_map
from tischrunde.engine.stall import Stall
from tischrunde.engine.thing import Thing
from tischrunde.engine.world.fight import Fight, KeptThrow, ProposedDeed, no_fight
from tischrunde.engine.world.incident import Incident
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import BaseTables

if TYPE_CHECKING:
    cached_across_fights = functools.cached_property
else:

    class cached_across_fights(cached_property):
        """A cached value that does not read `fight`, and so is kept when only that changes."""


@functools.cache
def _stale_caches(world_type: type, only_fight: bool) -> tuple[str, ...]:
    """The names of the cached values that `State.replace` drops."""
    kinds = (cached_property, functools.cached_property)
    caches = getmembers(world_type, lambda member: isinstance(member, kinds))
    return tuple(n for n, c in caches if not (only_fight and isinstance(c, cached_across_fights)))


@dataclass(frozen=True, kw_only=True)
class State(Generic[F]):
    """All that a game holds, with the ways to look it up and change it. See `World`."""

    tables: BaseTables
    sides: Mapping[SideId, Name] = field(default_factory=dict)
    attitudes: Mapping[SideId, Attitude] = field(default_factory=dict)
    """How the sides stand towards the party. One that is not listed is hostile."""
    figures: Mapping[FigureId, F] = field(default_factory=dict)
    unplayed: Mapping[FigureId, F] = field(default_factory=dict)
    """Creatures as they were before they first woke or fought. No player's view has them."""
    departed: Mapping[FigureId, F] = field(default_factory=dict)
    """Removed figures, whom the log still names."""
    scenes: Mapping[SceneId, Scene] = field(default_factory=dict)
    shown: SceneId | None = None
    """The scene in the spotlight. In a player's view, the scene where their figure is."""
    apart: tuple[SceneId, ...] = ()
    """The other scenes to which some of the party have been sent. With any, the party is split."""
    spotlight_elsewhere: bool = False
    """True only in a view, or in `from_scene`, whose `shown` is not the scene in the spotlight."""
    fight: Fight | None = None
    out_before_fight: tuple[FigureId, ...] = ()
    """Who was down or off the map when the last fight began. No player's view has them."""
    clock: int = 8 * 60
    """Minutes since midnight of the campaign's first day."""
    dictated: Mapping[FigureId, int] = field(default_factory=dict)
    """The total that the game master has set for a figure's next roll. No player's view has it."""
    notes: Mapping[str, Name] = field(default_factory=dict)
    """The game master's notes, by the id of what they are about. No player's view has them."""
    stalls: Mapping[FigureId, Stall] = field(default_factory=dict)
    """Who is a merchant. A player's view has only what is on show."""
    unplayed_stalls: Mapping[FigureId, Stall] = field(default_factory=dict)
    """The stalls that play has changed, as they were prepared. No player's view has them."""
    found: Mapping[str, tuple[FigureId, ...] | None] = field(default_factory=dict)
    """The unknown rows that the party has had, by path. While it is split, also who knows."""
    mounts: Mapping[FigureId, FigureId] = field(default_factory=dict)
    """Each rider's mount. It is wherever its rider is, but does not count as being `on_map`."""
    deeds: Mapping[FigureId, ProposedDeed] = field(default_factory=dict)
    """The deeds that wait for the game master's word. A player's view has only their own."""
    leaders: Mapping[FigureId, FigureId] = field(default_factory=dict)
    """Whom each follower follows. Read it by `leader_of` and `followers_of`."""
    incidents: tuple[Incident, ...] = ()
    """What waits for the game master's word. A player's view has their own, `as_known`."""
    random_tables: Mapping[str, RandomTable] = field(default_factory=dict)
    """No player's view has them."""
    adventures: tuple[str, ...] = ()
    """The keys of the adventure files that have been brought in. No player's view has them."""
    kept_throws: tuple[KeptThrow, ...] = ()
    former_values: Mapping[FigureId, Mapping[str, JsonValue]] = field(default_factory=dict)
    """What the tables held when a figure was made, by path, where they have changed since."""

    def __init_subclass__(cls) -> None:
        """Give `unplayed` the type of a rule set's `figures`, so that a snapshot reads it back."""
        super().__init_subclass__()
        if figures := cls.__annotations__.get("figures"):
            cls.__annotations__["unplayed"] = figures
            cls.unplayed = field(default_factory=dict)

    @property
    def scene(self) -> Scene | None:
        return None if self.shown is None else self.scenes[self.shown]

    @property
    def has_map(self) -> bool:
        return self.scene is not None and self.scene.board is not None

    @property
    def board(self) -> Board:
        board = None if self.shown is None else self.scenes[self.shown].board
        if board is None:
            raise no_map()
        return board

    @property
    def moment(self) -> str:
        return self.fight.moment if self.fight else ""

    @property
    def scenes_in_play(self) -> tuple[SceneId | None, ...]:
        """The scenes that players look at, the spotlight first. Any other is being prepared."""
        return self.shown, *self.apart

    def scene_of(self, figure: Figure) -> SceneId | None:
        """The scene whose onlookers know of the figure.

        One of the party who sits out, or waits in a prepared scene, counts as in the spotlight.
        """
        follows = figure.side == PARTY and not self.spotlight_elsewhere
        return self.shown if follows and figure.scene not in self.apart else figure.scene

    def is_elsewhere(self, figure: Figure) -> bool:
        """Whether it is with another part of a split party."""
        return figure.scene in self.apart

    def party_with(self, figure: Figure | None = None) -> list[F]:
        """The party's approved figures in this figure's scene, by default in the spotlight.

        Companions are among them, and those who sit out are not.
        """
        scene = self.scene_of(figure) if figure else self.shown
        party = (f for f in self.figures.values() if f.side == PARTY and f.approved)
        present = (f for f in party if f.scene is not None or self.shown is None)
        return [f for f in present if self.scene_of(f) == scene]

    def from_scene(self, scene: SceneId | None) -> Self:
        """The world as those know it who are `apart` in a scene: it is shown, and nobody fights.

        For any other scene it is the world itself.
        """
        if scene not in self.apart:
            return self
        others = tuple(key for key in self.scenes_in_play if key not in (scene, None))
        return self.replace(shown=scene, apart=others, fight=None, spotlight_elsewhere=True)

    def around(self, figure: FigureId | None) -> Self:
        """`from_scene` for the scene in which a figure is."""
        found = self.figures.get(figure or "") if self.apart else None
        return self.from_scene(found.scene) if found else self

    @cached_across_fights
    def on_map(self) -> tuple[F, ...]:
        shown = self.shown
        here = [f for f in self.figures.values() if f.at is not None and f.scene == shown]
        if self.mounts:
            ridden = set(self.mounts.values())
            here = [figure for figure in here if figure.id not in ridden]
        return tuple(here)

    @cached_across_fights
    def sides_standing(self) -> list[SideId]:
        """The sides that have fighters. Once no two of them are enemies, the first is left."""
        present = {figure.side for figure in self.fighters}
        sides = [side for side in self.sides if side in present]
        allies_alone = self.attitudes and not any(self.opposed(sides[0], side) for side in sides)
        return sides[:1] if allies_alone else sides

    @cached_across_fights
    def fighters(self) -> list[F]:
        """Those standing who take part in a fight: neither neutrals nor the unaware."""
        aware = [figure for figure in self.standing.values() if not figure.unaware]
        return [f for f in aware if not self.is_neutral(f)] if self.attitudes else aware

    @property
    def present_at_fight(self) -> list[F]:
        """Those in the shown scene, fallen or fled, who were not out when the last fight began."""
        others = {*self.out_before_fight, *self.mounts.values()}
        return [f for f in self.figures.values() if f.scene == self.shown and f.id not in others]

    @cached_across_fights
    def _fighters_against(self) -> dict[SideId, tuple[F, ...]]:
        return {}

    def fighters_against(self, figure: Figure) -> tuple[F, ...]:
        """The `fighters` that are the figure's enemies."""
        known = self._fighters_against
        if figure.side not in known:
            known[figure.side] = tuple(self.enemies_among(figure, self.fighters))
        return known[figure.side]

    @cached_across_fights
    def crowded(self) -> FigureId | None:
        """A figure that got up in a hex where another stands, if there is one."""
        standing = self.standing
        if len(self.on_map) > len(standing):
            for figure in self.on_map:
                if figure.at and standing.get(figure.at) is not figure and figure.up:
                    return figure.id
        return None

    @cached_across_fights
    def standing(self) -> Mapping[Hex, F]:
        """The figures on the map who are not out of the fight, by their hex."""
        return {f.at: f for f in self.on_map if f.at is not None and f.up}

    def figure(self, figure_id: FigureId) -> F:
        try:
            return self.figures[figure_id]
        except KeyError:
            raise Refusal("no-such-figure", "That figure is not at the table.") from None

    def mount_of(self, rider: FigureId) -> F | None:
        return self.figures.get(self.mounts.get(rider, ""))

    def rider_of(self, mount: FigureId) -> F | None:
        if not self.mounts:
            return None
        return next((self.figures.get(r) for r, m in self.mounts.items() if m == mount), None)

    def carrier(self, figure: Figure) -> F | None:
        """The mount by whose values the figure moves, unless they are unknown in this view."""
        mount = self.mount_of(figure.id) if self.mounts else None
        return None if mount is None or mount.veiled else mount

    def leader_of(self, figure: Figure) -> F | None:
        """Whom the figure follows now: a friend who is up and on its map, between fights."""
        leader = self.figures.get(self.leaders.get(figure.id, ""))
        if leader is None or (self.fight and figure.scene == self.shown):
            return None
        together = figure.at and leader.at and figure.scene == leader.scene
        able = all(one.up and not self.rider_of(one.id) for one in (figure, leader))
        knows = self.are_friends(figure, leader) and not leader.hidden
        return leader if together and able and knows else None

    def followers_of(self, leader: Figure) -> list[F]:
        """Those who follow the figure now, and theirs in turn."""
        theirs = (self.figures[key] for key, ahead in self.leaders.items() if ahead == leader.id)
        return [one for f in theirs if self.leader_of(f) for one in (f, *self.followers_of(f))]

    def scene_by_id(self, scene: SceneId) -> Scene:
        """The scene with this id, or a `Refusal`."""
        try:
            return self.scenes[scene]
        except KeyError:
            raise Refusal("no-such-scene", "There is no such scene.") from None

    def find_object(self, key: ObjectId) -> tuple[Scene, AnyObject]:
        """The object with this id and its scene, or a `Refusal`."""
        for scene in self.scenes.values():
            if found := scene.objects.get(key):
                return scene, found
        raise no_such_object()

    def side_name(self, side: SideId) -> Name:
        try:
            return self.sides[side]
        except KeyError:
            raise Refusal("no-such-side", "There is no such side.") from None

    def attitude(self, side: SideId) -> Attitude:
        return Attitude.ALLIED if side == PARTY else self.attitudes.get(side, Attitude.HOSTILE)

    def opposed(self, side: SideId, other: SideId) -> bool:
        """Whether two sides are enemies. A hostile side is the enemy of all but the neutral."""
        if side == other or not self.attitudes:
            return side != other
        both = self.attitude(side), self.attitude(other)
        return Attitude.HOSTILE in both and Attitude.NEUTRAL not in both

    def are_enemies(self, figure: Figure, other: Figure) -> bool:
        return self.opposed(figure.side, other.side)

    def enemies_among(self, figure: Figure, others: Iterable[F]) -> list[F]:
        """`are_enemies` for many at once, and as fast as can be while all sides are hostile."""
        side = figure.side
        found = [other for other in others if other.side != side]
        return [f for f in found if self.opposed(side, f.side)] if self.attitudes else found

    def are_friends(self, figure: Figure, other: Figure) -> bool:
        """Whether two are on one side, or allied. A neutral is neither friend nor enemy."""
        if figure.side == other.side or not self.attitudes:
            return figure.side == other.side
        return self.attitude(figure.side) is self.attitude(other.side) is Attitude.ALLIED

    def friends_among(self, figure: Figure, others: Iterable[F]) -> list[F]:
        """`are_friends` for many at once, like `enemies_among`."""
        if self.attitudes:
            return [other for other in others if self.are_friends(figure, other)]
        return [other for other in others if other.side == figure.side]

    def is_neutral(self, figure: Figure) -> bool:
        return self.attitudes.get(figure.side) is Attitude.NEUTRAL

    def stays_out(self, figure: Figure) -> bool:
        """Whether it takes no turn in a fight, though it may be standing."""
        return figure.unaware or self.attitudes.get(figure.side) is Attitude.NEUTRAL

    def is_dead(self, figure: FigureId) -> bool:
        """Whether the rules call it dead. By default they leave that to the game master."""
        return False

    def things(self) -> Iterator[Thing]:
        """Every stack of a thing: on figures, in scenes and in stock."""
        for figure in self.figures.values():
            yield from figure.all_things
        for scene in self.scenes.values():
            yield from scene.treasure.things + scene.laid_out.things
            for box in scene.fixtures_of(Container):
                yield from box.contents.things
        for stall in self.stalls.values():
            yield from (entry.thing for entry in stall.stock.values() if entry.thing)

    def ordinary_person(self, name: Name) -> F:
        """Somebody with everyday values and empty hands. Rule sets give their own numbers."""
        figure_type = get_args(get_type_hints(type(self))["figures"])[1]
        person: F = figure_type(name=name, health=10, max_health=10)
        return person

    def replace(self, **changes: object) -> Self:
        """A copy with changed fields, and without the cached values that may be out of date."""
        kind: type = type(self)
        values = self.__dict__ | changes
        for name in _stale_caches(kind, len(changes) == 1 and "fight" in changes):
            values.pop(name, None)
        return from_values(type(self), values)

    def with_fight(self, **changes: Any) -> Self:
        """A copy in which these fields of the fight are changed."""
        if (fight := self.fight) is None:
            raise no_fight()
        kind: type = type(self)
        values = self.__dict__.copy()
        values["fight"] = from_values(type(fight), fight.__dict__ | changes)
        for name in _stale_caches(kind, True):
            values.pop(name, None)
        return from_values(type(self), values)

    def with_figure(self, figure: Figure) -> Self:
        """The world with this figure. A rider takes its mount along, also into hiding."""
        figures = {**self.figures, figure.id: figure}
        if self.mounts and (mount := self.mount_of(figure.id)):
            place = {name: getattr(figure, name) for name in ("scene", "at", "facing", "hidden")}
            figures[mount.id] = evolve(mount, trail=(), **place)
        return self.replace(figures=figures)

    def without_plans(self, *figures: FigureId) -> Self:
        """The world in which these figures have nothing planned, and nobody has aimed at them."""
        fight = self.fight
        for figure in figures:
            fight = fight and fight.without(figure, self.figures.keys() - {figure})
        return self.replace(fight=fight)

    def with_stall(self, merchant: FigureId, stall: Stall | None) -> Self:
        if stall is None:
            return self.replace(stalls={k: s for k, s in self.stalls.items() if k != merchant})
        return self.replace(stalls={**self.stalls, merchant: stall})

    def with_played_stall(self, merchant: FigureId, stall: Stall | None) -> Self:
        """`with_stall` for a change in play, which a fresh copy of the scene will not have."""
        unplayed = {merchant: self.stalls[merchant], **self.unplayed_stalls}
        return self.with_stall(merchant, stall).replace(unplayed_stalls=unplayed)

    def with_unplayed_stall(self, merchant: FigureId, stall: Stall | None) -> Self:
        others = {k: s for k, s in self.unplayed_stalls.items() if k != merchant}
        return self.replace(unplayed_stalls={**others, merchant: stall} if stall else others)

    def without_notes(self, *subjects: str) -> Self:
        gone = set(subjects)
        return self.replace(notes={k: note for k, note in self.notes.items() if k not in gone})

    def with_scene(self, scene: Scene) -> Self:
        return self.replace(scenes={**self.scenes, scene.id: scene})

    def read_dice(self, text: str, figure: FigureId | None) -> Dice | Check | Save:
        """Parse an expression typed at the table. Rule sets let it name the figure's values."""
        return parse(text)
