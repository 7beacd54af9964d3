"""The NiceGUI element that sends the map's state to the browser and receives its gestures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from nicegui import json
from nicegui.dependencies import register_esm
from nicegui.element import Element
from nicegui.events import GenericEventArguments

from tischrunde.board import Board, ObjectId
from tischrunde.board.ground import MAX_SIDE_LENGTH
from tischrunde.engine import Scene
from tischrunde.engine.objects import AnyObject
from tischrunde.hexes import Hex, Point
from tischrunde.i18n import Language
from tischrunde.web.hexmap.changes import as_changes
from tischrunde.web.hexmap.labels import map_labels
from tischrunde.web.hexmap.objects import drawn_object
from tischrunde.web.hexmap.pieces import Lighting, Marker, Overlay, Scenery, Token
from tischrunde.web.kit import Memo

_MODULES = Path(__file__).parent / "browser"
# Element's own `esm=` versions the URL by the folder's date, which an edited file leaves as it is.
register_esm(
    "tischrunde-hexmap", _MODULES, max_time=max(p.stat().st_mtime for p in _MODULES.iterdir())
)


class HexMap(Element, component="hex_map.js"):
    """The map. It sends numbered changes, and all again to a browser that has missed one."""

    def __init__(
        self,
        on_pick: Callable[[Hex], None],
        say: Language,
        *,
        on_object: Callable[[Hex, ObjectId], None] | None = None,
        on_stroke: Callable[[Sequence[Hex]], None] | None = None,
        on_drag: Callable[[str, Hex], None] | None = None,
        on_point: Callable[[Hex, Hex], None] | None = None,
        on_draft: Callable[[Sequence[Point], ObjectId], None] | None = None,
        overview: bool = False,
    ) -> None:
        """For onlookers, `overview` keeps the board in view, or on a large one all tokens.

        `on_object` takes the place of `on_pick` for a tap on a door's leaf or on a fixture.
        `on_draft` gets a building tool's points, or the point to which an object was dragged.
        """
        super().__init__()
        self._props["overview"] = overview
        self._props["labels"] = map_labels(say)
        self.ignores_events_when_hidden = False
        self._props["pointer"] = on_point is not None
        self._on_pick, self._on_object, self._on_stroke = on_pick, on_object, on_stroke
        self._on_drag, self._on_point, self._on_draft = on_drag, on_point, on_draft
        self._board: Board | None = None
        self._parts: dict[str, Any] = {}
        self._tokens: Memo[Token, object] = Memo(_token)
        self._objects: Memo[AnyObject, object] = Memo(lambda thing: drawn_object(thing, say))
        self._sent: dict[str, Any] = {}
        self._serial = 0
        self._unsent: list[object] = []
        self._ahead = False
        """Whether the last message has only gone ahead, and has yet to travel with the page."""
        self._mounted = False
        self.on("sync", self._send_everything)
        self.on("gesture", self._gesture)

    def show(
        self,
        scene: Scene,
        tokens: Iterable[Token] = (),
        markers: Iterable[Marker] = (),
        overlay: Overlay | None = None,
        focus: Hex | None = None,
        scenery: Scenery | None = None,
        fog: tuple[str, ...] = (),
        lighting: Lighting | None = None,
    ) -> None:
        """Draw a scene. A new `scene.id` resets the camera; a new `focus` is brought into view."""
        overlay = overlay or Overlay()
        parts: dict[str, object] = {
            **self._ground(scene, fog, lighting or Lighting()),
            "tokens": list(self._tokens({token.id: token for token in tokens}).values()),
            "markers": [_jsonable(vars(marker)) for marker in markers],
            "reach": overlay.reach,
            "overlay": _jsonable({k: v for k, v in vars(overlay).items() if k != "reach"}),
            "focus": _jsonable(focus),
            "scenery": _scenery(scenery or Scenery()),
        }
        self._board = scene.map
        self._update(parts)
        if self._ahead:
            self._send_with_page()

    def show_sight(self, scene: Scene, fog: tuple[str, ...], lighting: Lighting) -> bool:
        """Send the ground and its light ahead of `show`. Return whether they have changed."""
        if scene.id != self._parts.get("scene"):
            return False
        return self._update(self._ground(scene, fog, lighting))

    def _ground(self, scene: Scene, fog: tuple[str, ...], lighting: Lighting) -> dict[str, object]:
        return {
            "scene": scene.id,
            "look": scene.look.value,
            "turned": scene.flat_topped,
            "rows": scene.map.rows,
            "walls": scene.map.walls,
            "objects": list(self._objects(scene.objects).values()),
            "veil": fog,
            "seen": lighting.seen,
            "lighting": _jsonable({k: v for k, v in vars(lighting).items() if k != "seen"}),
        }

    def _update(self, parts: dict[str, object]) -> bool:
        changed = {k: v for k, v in parts.items() if k not in self._parts or self._parts[k] != v}
        self._parts |= parts
        if changed and self._mounted:
            self._send(changed)
        return bool(changed)

    def move_tokens(
        self, scene_id: str, moves: Mapping[str, tuple[Hex, int, tuple[Hex, ...]]]
    ) -> bool:
        """Send each token's hex, facing and trail ahead of `show`. Return whether any moved."""
        if not self._mounted or scene_id != self._parts.get("scene"):
            return False
        before = self._parts["tokens"]
        tokens = [
            token | dict(zip(("at", "facing", "trail"), map(_jsonable, move), strict=True))
            if (move := moves.get(token["id"])) and list(move[0]) != token["at"]
            else token
            for token in before
        ]
        if moved := tokens != before:
            self._parts["tokens"] = tokens
            self._send_ahead({"tokens": tokens})
        return bool(moved)

    def signal(self, start: Hex, end: Hex, text: str) -> None:
        """Show a ruler for a few seconds, or a ping if it has no length."""
        if self._mounted:
            _unawaited = self.run_method("signal", list(start), list(end), text)

    def _send_everything(self) -> None:
        self._mounted = True
        if self._parts:
            self._send(self._parts)

    def _send(self, parts: dict[str, Any]) -> None:
        self._add_message(parts)
        self._send_with_page()

    def _send_with_page(self) -> None:
        """As a prop they travel with the rest of the page, and the browser paints both at once."""
        self._props["messages"], self._ahead = json.dumps(self._unsent), False

    def _send_ahead(self, parts: dict[str, Any]) -> None:
        """Past NiceGUI and Vue, which is quicker. It may get lost, so the next prop repeats it."""
        self._add_message(parts)
        self._ahead = True
        data = {"element": self.id, "message": self._unsent[-1]}
        self.client.outbox.enqueue_message("hexmap", data, self.client.id)

    def _add_message(self, parts: dict[str, Any]) -> None:
        self._serial += 1
        complete = parts.keys() == self._parts.keys()
        changes = as_changes({} if complete else self._sent, parts)
        self._sent |= parts
        if complete or not (self._ahead or self.id in self.client.outbox.updates):
            self._unsent = []
        self._unsent.append((self._serial, changes, complete))

    def _gesture(self, event: GenericEventArguments) -> None:
        match event.args:
            # One made offline can arrive after its scene has gone.
            case [gesture, scene, [*places], str(piece)] if scene == self._parts.get("scene"):
                match gesture, [h for h in map(self._hex, places) if h]:
                    case "pick", [at] if self._on_object and self._has_object(piece):
                        self._on_object(at, piece)
                    case "pick", [at]:
                        self._on_pick(at)
                    case "stroke", hexes if hexes and self._on_stroke:
                        self._on_stroke(hexes)
                    case "carry", [at] if self._on_drag:
                        self._on_drag(piece, at)
                    case "point", [start, end] if self._on_point:
                        self._on_point(start, end)
                    case "draft", _ if self._on_draft and (points := _points(places)):
                        self._on_draft(points, piece)

    def _has_object(self, object_id: str) -> bool:
        return any(drawn["id"] == object_id for drawn in self._parts["objects"])

    def _hex(self, place: object) -> Hex | None:
        match place:
            case [q, r] if type(q) is int and type(r) is int:
                return Hex(q, r) if self._board and Hex(q, r) in self._board else None
        return None


def _token(token: Token) -> dict[str, Any]:
    return vars(token) | {"at": [*token.at], "trail": [[*at] for at in token.trail]}


@lru_cache(maxsize=64)
def _scenery(scenery: Scenery) -> dict[str, Any]:
    return asdict(scenery)


def _points(places: Sequence[object]) -> list[Point]:
    """Those of the places that are a pair of numbers, and no farther out than any map reaches."""
    points = []
    for place in places:
        match place:
            case [int(x) | float(x), int(y) | float(y)] if abs(x) + abs(y) < 4 * MAX_SIDE_LENGTH:
                points.append(Point(x, y))
    return points


def _jsonable(value: object) -> object:
    """Turn tuples into lists, because NiceGUI's JSON encoder takes no named tuples."""
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_jsonable(item) for item in value]
    return value
