"""Reading a pin's text aloud."""

from tischrunde.board import ObjectId
from tischrunde.engine import Command, Event, Game, Line, Reader, SceneId, World
from tischrunde.engine.objects import Pin
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.tabletop.map.spotlight import nobody_there


class PinReadAloud(Event, kind="pin-read-aloud"):
    """Of a split party only those in the `scene` hear it."""

    reveals = True
    scene: SceneId
    text: Name

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("Game master"), text=self.text, read_aloud=True)

    def recap_line(self, reader: Reader) -> Localizable:
        return self.text


class ReadAloud(Command, kind="read-aloud"):
    """Give the players a pin's text. They learn neither its number nor its name."""

    sender = "game master"
    object: ObjectId

    def _place_and_text(self, world: World) -> tuple[SceneId, Name]:
        scene, pin = world.find_object(self.object)
        if not (isinstance(pin, Pin) and pin.text):
            raise Refusal("nothing-to-read", "That has no text to read aloud.")
        if scene.id not in world.scenes_in_play:
            raise nobody_there()
        return scene.id, pin.text

    def check(self, world: World) -> None:
        self._place_and_text(world)

    async def run(self, game: Game[World]) -> None:
        await PinReadAloud(*self._place_and_text(game.world))
