"""The state of a game: immutable, and only ever changed by applying events."""

from __future__ import annotations

import functools
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from inspect import getmembers
from typing import TYPE_CHECKING, Any, Generic, Self, get_args, get_type_hints

from pydantic import JsonValue
from typing_extensions import TypeVar

from tischrunde.board import Board
from tischrunde.dice import Check, Dice, Save, Throw, parse
from tischrunde.engine.copying import cached_property, evolve
from tischrunde.engine.figure import PARTY, Attitude, F, Figure, FigureId, SceneId, SideId
from tischrunde.engine.random_table import RandomTable
from tischrunde.engine.scene import Scene, no_map
from tischrunde.engine.stall import Stall
from tischrunde.engine.thing import Thing
from tischrunde.engine.unknown_rows import disguises, insight_from, rows_held, rows_on_show
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.secrets import NO_INSIGHT, Insight, for_players, for_wording


@dataclass(frozen=True)
class Viewer:
    """Whoever looks at the world: the game master, or a player of these figures."""

    game_master: bool = False
    figures: frozenset[FigureId] = frozenset()

    def plays(self, figure: FigureId) -> bool:
        return self.game_master or figure in self.figures


GAME_MASTER = Viewer(game_master=True)
ONLOOKER = Viewer()


@dataclass(frozen=True)
class KeptThrow:
    """A throw that a correction has postponed. It is used when the same roll comes again."""

    turn: int
    purpose: str
    throw: Throw


@dataclass(frozen=True)
class ProposedDeed:
    """What a player would like to do in this turn of a fight, and the move before it."""

    words: str
    turn: int
    path: tuple[Hex, ...] = ()
    facing: int | None = None
    overruled: bool = False
    """Whether the game master has already allowed that move against the rules."""


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight in progress. Turn order and phases are the rule set's."""

    turn: int = 1

    @property
    def moment(self) -> str:
        """A key for the present step of the fight. A move chosen at another moment is stale."""
        return str(self.turn)

    def restricted_to(self, figures: Container[FigureId]) -> Self:
        """The fight with only these figures in it. Subclasses list what they keep."""
        return type(self)(turn=self.turn)

    def restricted_to_sides(self, sides: Container[SideId]) -> Self:
        """The fight with only these sides in it."""
        return self

    def disguised(self, wares: Mapping[str, str | None], spells: Container[str]) -> Self:
        """The fight without the keys of unknown rows, as in `Figure.disguised`."""
        return self

    def without(self, figure: FigureId, others: Container[FigureId]) -> Self:
        """Without a figure that may come back: its plans are dropped, what it used stays used."""
        return self.restricted_to(others)


if TYPE_CHECKING:
    from functools import cached_property as cached_across_fights
else:

    class cached_across_fights(cached_property):
        """A cached value that does not read `fight`, and so is kept when only that changes."""


@functools.cache
def _stale_caches(world_type: type, only_fight: bool) -> tuple[str, ...]:
    """The names of the cached values that `World.replace` drops."""
    kinds = (cached_property, functools.cached_property)
    caches = getmembers(world_type, lambda member: isinstance(member, kinds))
    return tuple(n for n, c in caches if not (only_fight and isinstance(c, cached_across_fights)))


@dataclass(frozen=True, kw_only=True)
class World(Generic[F]):
    """The whole state of a game. A rule set's subclass narrows `tables`, `fight` and figures."""

    tables: BaseTables
    sides: Mapping[SideId, Name] = field(default_factory=dict)
    attitudes: Mapping[SideId, Attitude] = field(default_factory=dict)
    """How the sides stand towards the party. One that is not listed is hostile."""
    figures: Mapping[FigureId, F] = field(default_factory=dict)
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
    clock: int = 8 * 60
    """Minutes since midnight of the campaign's first day."""
    dictated: Mapping[FigureId, int] = field(default_factory=dict)
    """The total that the game master has set for a figure's next roll. No player's view has it."""
    notes: Mapping[str, Name] = field(default_factory=dict)
    """The game master's notes, by the id of what they are about. No player's view has them."""
    stalls: Mapping[FigureId, Stall] = field(default_factory=dict)
    """Who is a merchant. A player's view has only what is on show."""
    found: Mapping[str, tuple[FigureId, ...] | None] = field(default_factory=dict)
    """The unknown rows that the party has had, by path. While it is split, also who knows."""
    mounts: Mapping[FigureId, FigureId] = field(default_factory=dict)
    """Each rider's mount. It is wherever its rider is, but does not count as being `on_map`."""
    deeds: Mapping[FigureId, ProposedDeed] = field(default_factory=dict)
    """The deeds that wait for the game master's word. A player's view has only their own."""
    random_tables: Mapping[str, RandomTable] = field(default_factory=dict)
    """No player's view has them."""
    kept_throws: tuple[KeptThrow, ...] = ()
    former_values: Mapping[FigureId, Mapping[str, JsonValue]] = field(default_factory=dict)
    """What the tables held when a figure was made, by path, where they have changed since."""

    @property
    def scene(self) -> Scene | None:
        return None if self.shown is None else self.scenes[self.shown]

    @property
    def board(self) -> Board:
        scene = self.scene
        if scene is None or scene.board is None:
            raise no_map()
        return scene.board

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
        return next((self.figures.get(r) for r, m in self.mounts.items() if m == mount), None)

    def carrier(self, figure: Figure) -> F | None:
        """The mount by whose values the figure moves, unless they are unknown in this view."""
        mount = self.mount_of(figure.id) if self.mounts else None
        return None if mount is None or mount.veiled else mount

    def scene_by_id(self, scene: SceneId) -> Scene:
        """The scene with this id, or a `Refusal`."""
        try:
            return self.scenes[scene]
        except KeyError:
            raise Refusal("no-such-scene", "There is no such scene.") from None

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
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", values := self.__dict__ | changes)
        for name in _stale_caches(kind, len(changes) == 1 and "fight" in changes):
            values.pop(name, None)
        return copy

    def with_figure(self, figure: Figure) -> Self:
        """The world with this figure. A rider takes its mount along, also into hiding."""
        figures = {**self.figures, figure.id: figure}
        if self.mounts and (mount := self.mount_of(figure.id)):
            place = {name: getattr(figure, name) for name in ("scene", "at", "facing", "hidden")}
            figures[mount.id] = evolve(mount, trail=(), **place)
        return self.replace(figures=figures)

    def with_stall(self, merchant: FigureId, stall: Stall | None) -> Self:
        if stall is None:
            return self.replace(stalls={k: s for k, s in self.stalls.items() if k != merchant})
        return self.replace(stalls={**self.stalls, merchant: stall})

    def with_scene(self, scene: Scene) -> Self:
        return self.replace(scenes={**self.scenes, scene.id: scene})

    def read_dice(self, text: str, figure: FigureId | None) -> Dice | Check | Save:
        """Parse an expression typed at the table. Rule sets let it name the figure's values."""
        return parse(text)

    def fogged(self, figure: Figure) -> bool:
        """Whether fog hides the figure from the players. They always know where the party is."""
        scene = self.scenes.get(figure.scene or "")
        fog = scene.fog if scene else None
        return bool(fog and figure.at and figure.side != PARTY and fog.covers(figure.at))

    def concealed(self, figure: Figure) -> bool:
        return figure.hidden or self.fogged(figure)

    def notices(self, figure: Figure, other: Figure) -> bool:
        """Whether a figure knows that another is there. Fog blinds only the party."""
        return not (other.hidden or (figure.side == PARTY and self.fogged(other)))

    @cached_across_fights
    def has_no_secrets(self) -> bool:
        """Whether every seat sees all figures and all of the map."""
        foggy = self.scene is not None and self.scene.fog is not None
        figures = self.figures.values()
        return not foggy and not [f for f in figures if f.hidden or f.secret or f.unaware]

    def sees(self, viewer: Viewer, figure: Figure) -> bool:
        if viewer.plays(figure.id):
            return True
        return self.scene_of(figure) in self.scenes_seen_by(viewer) and not self.concealed(figure)

    def in_sight(self, figure: Figure) -> bool:
        """Whether onlookers see it, in the spotlight or with another part of the party."""
        return self.from_scene(figure.scene).sees(ONLOOKER, figure)

    def scenes_seen_by(self, viewer: Viewer) -> list[SceneId | None]:
        """The scenes in play where the viewer has a figure. Without any, the spotlight's."""
        if not self.apart:
            return [self.shown]
        own = {self.figures[key].scene for key in viewer.figures if key in self.figures}
        return [scene for scene in self.scenes_in_play if scene in own] or [self.shown]

    def sides_seen_by(self, viewer: Viewer) -> dict[SideId, Name]:
        """The party, and each side of which the viewer sees a figure."""
        figures = self.figures.values()
        return {
            side: name
            for side, name in self.sides.items()
            if side == PARTY or any(f.side == side and self.sees(viewer, f) for f in figures)
        }

    def audience_of(self, *ids: FigureId) -> tuple[FigureId, ...] | None:
        """The figures whose players may read of all these figures. `None` is everyone."""
        named = {i: self.figures.get(i) or self.departed[i] for i in ids}
        unseen = tuple(i for i, figure in named.items() if not self.sees(ONLOOKER, figure))
        return (unseen if len(unseen) == 1 else ()) if unseen else None

    def seen_by(self, viewer: Viewer) -> Self:
        """The viewer's view: a world built from only what they may know.

        The same rules run on it. A field that is not copied here never reaches a player.
        """
        if viewer.game_master:
            return self
        view = self._with_any_keys(viewer)
        if not self.tables.unknown_rows:
            return view
        insight = self._insight(view, viewer)
        hidden = disguises(self.tables, insight)
        return view.replace(
            tables=for_players(self.tables, insight),
            found=dict.fromkeys(sorted(insight.found)),
            figures={key: figure.disguised(*hidden) for key, figure in view.figures.items()},
            fight=view.fight and view.fight.disguised(*hidden),
        )

    def tables_for_wording(self, viewer: Viewer) -> BaseTables:
        """The tables with every key, but without the names of rows unknown to the viewer."""
        if viewer.game_master or not self.tables.unknown_rows:
            return self.tables
        return for_wording(self.tables, self._insight(self._with_any_keys(viewer), viewer))

    def has_found(self, path: str, figures: Container[FigureId]) -> bool:
        """Whether the players of these figures know the row, and need not find it any more."""
        who = self.found.get(path, ()) if path in self.tables.unknown_rows else None
        return who is None or any(figure in figures for figure in who)

    def may_name(self, path: str, user: Figure) -> bool:
        """Whether the log may name a row when this figure uses it before the party's eyes."""
        if user.side == PARTY or path not in self.tables.unknown_rows:
            return True
        return self.has_found(path, [figure.id for figure in self.party_with(user)])

    def _insight(self, view: World, viewer: Viewer) -> Insight:
        """Players see what their own and the party have, and what the fallen and the shops do."""
        tables, figures = self.tables, view.figures.values()
        laid_bare = (f for f in figures if f.side == PARTY or viewer.plays(f.id) or not f.up)
        on_show = rows_on_show(tables, view.scenes.values(), view.stalls.values())
        found = (path for path in self.found if self.has_found(path, view.figures))
        return insight_from(tables, found, (*rows_held(tables, laid_bare), *on_show), figures)

    def _with_any_keys(self, viewer: Viewer) -> Self:
        """A player's view, but for the keys of unknown rows that its figures and fight hold."""
        figures = {
            f.id: f if viewer.plays(f.id) else self._from_outside(f)
            for f in self.figures.values()
            if self.sees(viewer, f)
        }
        sides = self.sides_seen_by(viewer)
        shown, *others = self.scenes_seen_by(viewer)
        fight = self.fight if shown == self.shown else None
        return type(self)(
            tables=for_players(self.tables, NO_INSIGHT),
            sides=sides,
            attitudes={side: how for side, how in self.attitudes.items() if side in sides},
            figures=figures,
            mounts={r: m for r, m in self.mounts.items() if r in figures and m in figures},
            stalls={
                key: stall.displayed(
                    served=figures[key].up and figures[key].scene in (shown, *others)
                )
                for key, stall in self.stalls.items()
                if key in figures
            },
            scenes={key: self.scenes[key].explored() for key in (shown, *others) if key},
            shown=shown,
            apart=tuple(filter(None, others)),
            spotlight_elsewhere=shown != self.shown,
            clock=self.clock,
            deeds={key: deed for key, deed in self.deeds.items() if viewer.plays(key)},
            fight=fight.restricted_to(figures).restricted_to_sides(sides) if fight else None,
        )

    def _from_outside(self, figure: Figure) -> Any:
        """A figure as someone sees it who does not play it."""
        scene = self.scenes.get(figure.scene or "")
        fog = scene.fog if scene else None
        if fog and any(map(fog.covers, figure.trail)):
            figure = evolve(figure, trail=())
        if figure.secret:
            return figure.masked()
        if figure.things and figure.side != PARTY and figure.up:
            figure = evolve(figure, things=())
        private = figure.story or figure.turned_down is not None or figure.unaware
        return evolve(figure, story={}, turned_down=None, unaware=False) if private else figure


def no_fight() -> Refusal:
    return Refusal("no-fight", "There is no fight going on.")


W = TypeVar("W", bound=World, default=World)
