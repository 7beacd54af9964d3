"""Making a scene of what a map file holds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from tischrunde.board import Fog, Picture, Terrain
from tischrunde.engine import PARTY, Command, Game, Scene, World, check_name, evolve
from tischrunde.engine.objects import Fixture, Pin
from tischrunde.engine.scene import Look
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.combat.fight import end_it_first
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.map.pictures import check_picture
from tischrunde.tabletop.map.scenes import ShowScene
from tischrunde.tabletop.map_files.dungeon import Dungeon
from tischrunde.tabletop.map_files.entrance import with_room_for
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH, NoteSet
from tischrunde.tabletop.objects.validation import check_scene
from tischrunde.tabletop.setup import ScenePrepared


class ImportMap(Command, kind="import-map"):
    """Prepare a scene from a map. With `show`, the party goes there at once.

    Where there are walls or darkness, the players see only what the party has seen.
    """

    sender = "game master"
    name: Name
    dungeon: Dungeon
    picture: Picture | None = None
    dark: bool = False
    show: bool = False

    def check(self, world: World) -> None:
        check_name(self.name.de, self.name.en)
        dungeon, scene = self.dungeon, self.preview()
        if Terrain.UNKNOWN.symbol in "".join(dungeon.board.rows):
            raise Refusal("fog-drawn", "Fog is no terrain. Replace each “?” in the map’s rows.")
        check_scene(world, scene)
        if dungeon.board.terrain(dungeon.entrance) is Terrain.WALL:
            raise Refusal("no-room", "Nobody can stand there.")
        if self.picture:
            check_picture(self.picture)
        for text in (dungeon.story, *(note.text for note in dungeon.notes)):
            check_length(MAX_NOTE_LENGTH, text)
        if self.show and world.fight:
            raise end_it_first()

    def preview(self) -> Scene:
        """The scene as it will be, but for its ids."""
        return self._scene(partial(next, map("preview-{}".format, count())))

    def _scene(self, fresh_id: Callable[[], str]) -> Scene:
        dungeon, scene_id = self.dungeon, fresh_id()
        # What is secret is numbered last, so that no gap among the ids tells of it.
        visible: list[Fixture] = [*dungeon.lights, *dungeon.ways_out]
        fixtures = [evolve(fixture, id=fresh_id()) for fixture in visible]
        doors = sorted(dungeon.board.doors, key=lambda door: door.secret)
        board = replace(dungeon.board, doors=tuple(evolve(door, id=fresh_id()) for door in doors))
        fixtures += (Pin(id=fresh_id(), at=note.at, number=note.number) for note in dungeon.notes)
        unseen = self.dark or bool(board.walls or board.doors)
        return Scene(
            id=scene_id,
            name=self.name,
            board=board,
            picture=self.picture,
            entrance=dungeon.entrance,
            fog=Fog.over(board) if unseen else None,
            sight=MAX_SIGHT if unseen else 1,
            shop_open=False,
            look=Look.MASONRY if board.walls else Look.COUNTRY,
            dark=self.dark,
            fixtures={fixture.id: fixture for fixture in fixtures},
        )

    async def run(self, game: Game[World]) -> None:
        scene = self._scene(game.fresh_id)
        party = sum(figure.side == PARTY for figure in game.world.figures.values())
        scene = evolve(scene, board=with_room_for(party, scene.map, self.dungeon.entrance))
        await ScenePrepared(scene)
        pins = (pin.id for pin in scene.fixtures_of(Pin))
        texts = (self.dungeon.story, *(note.text for note in self.dungeon.notes))
        for about, text in zip((scene.id, *pins), texts, strict=True):
            if text.strip():
                await NoteSet(about, Name(text, text))
        if self.show:
            await ShowScene(scene.id).run(game)
