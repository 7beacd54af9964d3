"""Pictures on scenes and on tokens. The world holds only their ids."""

import re

from tischrunde.board import Picture
from tischrunde.engine import Command, Figure, FigureEvent, FigureId, Game, World, evolve
from tischrunde.i18n import Refusal
from tischrunde.tabletop.setup import SceneCommand, ScenePrepared

SCENE, TOKEN = "scene", "token"
"""What an id begins with. A map that could be put on a token would be served without its fog."""
MAX_EXTENT = 1_000
"""The most hexes that a picture can span or be shifted by."""


def _check_id(picture: str, use: str) -> None:
    if not re.fullmatch(f"{use}-[0-9a-f]{{32}}", picture):
        raise Refusal("no-such-picture", "There is no such picture. Upload it again.")


def check_picture(picture: Picture) -> None:
    _check_id(picture.id, SCENE)
    near = all(abs(n) <= MAX_EXTENT for n in (picture.across, picture.left, picture.top))
    if not (near and picture.across >= 1 and 0 < picture.aspect < 10**5):
        raise Refusal(
            "bad-fit",
            "A picture is 1 to {most} hexes wide, and is shifted by no more than that.",
            most=MAX_EXTENT,
        )


class SetScenePicture(SceneCommand, kind="set-scene-picture"):
    picture: Picture | None

    def check(self, world: World) -> None:
        super().check(world)
        if self.picture:
            check_picture(self.picture)

    async def run(self, game: Game[World]) -> None:
        await ScenePrepared(evolve(game.world.scenes[self.scene], picture=self.picture))


class PortraitSet(FigureEvent, kind="portrait-set"):
    picture: str | None

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, portrait=self.picture)


class SetPortrait(Command, kind="set-portrait"):
    figure: FigureId
    picture: str | None

    def check(self, world: World) -> None:
        world.figure(self.figure)
        if self.picture is not None:
            _check_id(self.picture, TOKEN)

    async def run(self, game: Game[World]) -> None:
        await PortraitSet(self.figure, self.picture)
