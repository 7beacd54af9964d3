"""One simulated fight, played back on a map beside its log."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from nicegui import background_tasks, ui

from tischrunde.campaign import Entry
from tischrunde.engine import GAME_MASTER, Line, Reader, World
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.simulation import ReplayStep, replay
from tischrunde.web.chronicle.cards import STYLE, card_of
from tischrunde.web.hexmap import HexMap, Scenery
from tischrunde.web.kit import Dialog, Keyed, Node, StaticHtml, box, icon_button, stylesheet, text
from tischrunde.web.scenes import drawing
from tischrunde.web.scenes.pictures import backdrop
from tischrunde.web.session import PageSession

SECONDS_PER_STEP = 0.9
MAX_CARDS = 30


@dataclass(frozen=True)
class Frame:
    world: World
    cards: tuple[tuple[Line, ...], ...] = ()


def open_replay(session: PageSession, scenario: Scenario, seed: int, number: int) -> None:
    client = ui.context.client

    async def show() -> None:
        fight = await asyncio.to_thread(replay, scenario, seed, number)
        if not client.is_deleted:
            with client:
                title = _("Fight {number}", number=number)
                Replay(session, title, frames_of(scenario.world, fight.moments))

    _unawaited = background_tasks.create(show(), name="replay")


def frames_of(start: World, moments: Iterable[ReplayStep]) -> list[Frame]:
    """One frame for each command that logs a line or moves a figure."""
    frames = [Frame(start)]
    for moment in moments:
        world = moment.world
        reader = Reader(world, GAME_MASTER)
        cards: list[list[Line]] = []
        newest: dict[str, list[Line]] = {}
        for step in moment.steps:
            for line in filter(None, (event.log_line(reader) for event in step.events)):
                if line.title is not None or step.action not in newest:
                    newest[step.action] = []
                    cards.append(newest[step.action])
                newest[step.action].append(line)
        if cards or _places(world) != _places(frames[-1].world):
            frames.append(Frame(world, tuple(map(tuple, cards))))
    return frames


def _places(world: World) -> list[object]:
    return [(figure.at, figure.facing) for figure in world.on_map]


class Replay:
    def __init__(self, session: PageSession, title: Localizable, frames: Sequence[Frame]) -> None:
        self._session, self._frames, self._index, say = session, frames, 0, session.say
        stylesheet(STYLE)
        with Dialog(say(title), say, wide=True) as dialog, box("lab-replay"):
            with box("lab-replay-map"):
                self._map = HexMap(lambda _at: None, say, overview=True)
            self._log: Keyed[Node] = Keyed(StaticHtml, "lab-replay-log")
            self._log.props.update({"role": "log", "tabindex": 0})
        with dialog.footer, box("cluster lab-controls"):
            self._timer = ui.timer(SECONDS_PER_STEP, self._advance, active=False)
            icon_button("first_page", say(_("To the beginning")), lambda: self._go(0))
            icon_button("chevron_left", say(_("One step back")), lambda: self._go(self._index - 1))
            play = say(in_context("replay", "Play"))
            self._play = icon_button("play_arrow", play, self._toggle, "primary")
            icon_button("chevron_right", say(_("One step on")), lambda: self._go(self._index + 1))
            icon_button("last_page", say(_("To the end")), lambda: self._go(len(frames)))
            self._place = text("", "muted grow")
        self._go(0)

    def _toggle(self) -> None:
        if self._index == len(self._frames) - 1:
            self._go(0)
        self._run(not self._timer.active)

    def _run(self, playing: bool) -> None:
        self._timer.active = playing
        self._play.set_text("pause" if playing else "play_arrow")
        self._play.set_pressed(playing)

    def _advance(self) -> None:
        self._go(self._index + 1, playing=self._index + 2 < len(self._frames))

    def _go(self, index: int, *, playing: bool = False) -> None:
        say, last = self._session.say, len(self._frames) - 1
        self._index = index = min(max(index, 0), last)
        self._run(playing)
        self._place.set_text(f"{say(index)} / {say(last)}")
        entries = [
            Entry(f"{number}.{place}", number, lines)
            for number, frame in enumerate(self._frames[: index + 1])
            for place, lines in enumerate(frame.cards)
        ]
        self._log.show({e.id: card_of(e, say) for e in reversed(entries[-MAX_CARDS:])})
        self._draw(self._frames[index])

    def _draw(self, frame: Frame) -> None:
        session, world, scene = self._session, frame.world, frame.world.scene
        assert scene is not None
        pops = [line.pop for lines in frame.cards for line in lines if line.pop]
        tokens = []
        for token in drawing.plain_tokens(session, world):
            figure, card = world.figures[token.id], session.ruleset.card(world, token.id)
            pop = session.say(Joined((what for who, what in pops if who == token.id), " "))
            tokens.append(
                replace(
                    token,
                    title=session.say(Joined((figure.name, card.health, card.doing), " · ")),
                    health=max(0, figure.health) / figure.max_health,
                    state=card.state,
                    stance=card.stance,
                    shield=card.shield,
                    energy=card.energy,
                    trail=figure.trail,
                    pop=(f"{self._index}/{token.id}", pop) if pop else None,
                )
            )
        scenery = Scenery(backdrop(session, scene))
        self._map.show(
            scene,
            tokens,
            drawing.markers(session, scene),
            scenery=scenery,
            lighting=drawing.lighting(world, scene, all_seeing=True),
        )
