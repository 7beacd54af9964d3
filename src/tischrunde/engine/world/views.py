"""The world, and what each viewer may know of it."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, Self

from typing_extensions import TypeVar

from tischrunde.engine.copying import evolve
from tischrunde.engine.figure import PARTY, F, Figure, FigureId, SceneId, SideId
from tischrunde.engine.scene import Scene
from tischrunde.engine.world.explored import explored
from tischrunde.engine.world.lines_of_sight import with_lines_of_sight
from tischrunde.engine.world.state import State, cached_across_fights
from tischrunde.engine.world.unknown_rows import disguises, insight_from, rows_held, rows_on_show
from tischrunde.i18n import Name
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


@dataclass(frozen=True, kw_only=True)
class World(State[F]):
    """A game's state with its secrets. A rule set's subclass narrows tables, fight and figures."""

    def fogged(self, figure: Figure) -> bool:
        """Whether the figure is out of the players' sight. They always know where the party is."""
        scene = self.scenes.get(figure.scene or "")
        return bool(scene and figure.at and figure.side != PARTY and not scene.shows(figure.at))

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
        tables = for_players(self.tables, insight)
        traits = getattr(tables, "traits", ())
        return view.replace(
            tables=tables,
            found=dict.fromkeys(sorted(insight.found)),
            figures={
                key: figure.disguised(*hidden).with_traits_among(traits)
                for key, figure in view.figures.items()
            },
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
        shown, *others = self.scenes_seen_by(viewer)
        own, outside = viewer.figures, self._seen_from_outside
        seen = {key: figure for scene in (shown, *others) for key, figure in outside[scene].items()}
        figures = {
            key: figure if key in own else seen[key]
            for key, figure in self.figures.items()
            if key in own or key in seen
        }
        sides = self.sides_seen_by(viewer)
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
            scenes={key: self._explored[key] for key in (shown, *others) if key},
            shown=shown,
            apart=tuple(filter(None, others)),
            spotlight_elsewhere=shown != self.shown,
            clock=self.clock,
            deeds={key: deed for key, deed in self.deeds.items() if viewer.plays(key)},
            leaders={f: to for f, to in self.leaders.items() if f in figures and to in figures},
            incidents=tuple(
                known for i in self.incidents if viewer.plays(i.figure) and (known := i.as_known())
            ),
            fight=fight.restricted_to(figures).restricted_to_sides(sides) if fight else None,
        )

    @cached_across_fights
    def _seen_from_outside(self) -> dict[SceneId | None, dict[FigureId, Any]]:
        """For each scene in play, the figures that all players there see."""
        seen: dict[SceneId | None, dict[FigureId, Any]] = {key: {} for key in self.scenes_in_play}
        for figure in self.figures.values():
            if (scene := self.scene_of(figure)) in seen and not self.concealed(figure):
                seen[scene][figure.id] = self._from_outside(figure)
        return seen

    @cached_across_fights
    def _explored(self) -> dict[SceneId, Scene]:
        """The scenes in play as the players there know them."""
        return {key: self._as_explored(self.scenes[key]) for key in self.scenes_in_play if key}

    def _as_explored(self, scene: Scene) -> Scene:
        there = [figure for figure in self.figures.values() if figure.scene == scene.id]
        held = {thing.name for f in there if f.side == PARTY for thing in f.all_things}
        in_view = (figure for figure in there if not self.concealed(figure))
        return with_lines_of_sight(explored(scene, held), scene, in_view)

    def _from_outside(self, figure: Figure) -> Any:
        """A figure as someone sees it who does not play it."""
        scene = self.scenes.get(figure.scene or "")
        fog = scene and (scene.fog if figure.side == PARTY else scene.out_of_sight)
        if fog and any(map(fog.covers, figure.trail)):
            figure = evolve(figure, trail=())
        if figure.secret:
            return figure.masked()
        if figure.side != PARTY and figure.up and figure.all_things:
            figure = figure.with_things(())
        private = figure.story or figure.turned_down is not None or figure.unaware
        return evolve(figure, story={}, turned_down=None, unaware=False) if private else figure


W = TypeVar("W", bound=World, default=World)
