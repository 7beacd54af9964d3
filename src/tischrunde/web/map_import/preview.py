"""The dialog that shows what a map file holds, and makes a scene of it."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from nicegui import ui

from tischrunde.board import Terrain
from tischrunde.campaign.pictures import uploads
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal, _
from tischrunde.tabletop.map_files.importing import ImportMap
from tischrunde.tabletop.map_files.summary import summary
from tischrunde.web.form import Form
from tischrunde.web.hexmap import Backdrop, HexMap, Overlay, Scenery, Token
from tischrunde.web.kit import box, text
from tischrunde.web.map_import.loading import Loaded, load
from tischrunde.web.session import PageSession


async def open_map_file(
    session: PageSession, data: bytes, name: str, on_shown: Callable[[], object] | None = None
) -> None:
    """Read a file and open its preview, or say what is wrong with it."""
    client = ui.context.client  # Whatever took the file may leave the page in the meantime.
    try:
        if name.lower().endswith((".zip", ".toml")):
            raise Refusal(
                "no-map-file",
                "This is no map file. An adventure comes in under “Scenes › Adventures”. "
                "If a map is in a zip file, unpack that first.",
            )
        loaded = await load(data)
    except Refusal as refusal:
        session.refuse(refusal)
        return
    if not client.is_deleted:
        with client:
            Preview(session, loaded, name, on_shown)


def _name_from(file_name: str) -> str:
    words = " ".join(PurePath(file_name).stem.replace("_", " ").replace("-", " ").split())
    return words[:1].upper() + words[1:]


class Preview:
    """Nothing is stored until one of its buttons is pressed."""

    def __init__(
        self,
        session: PageSession,
        loaded: Loaded,
        file_name: str,
        on_shown: Callable[[], object] | None,
    ) -> None:
        self._session, say = session, session.say
        read, self._upload, picture = loaded
        name = (read.title.strip() or _name_from(file_name))[:MAX_NAME_LENGTH]
        self._command = ImportMap(Name(name, name), read.dungeon, picture)
        backdrop = None
        if picture and (upload := self._upload):
            url = f"data:{uploads.MEDIA_TYPE};base64,{b64encode(upload.data).decode()}"
            backdrop = Backdrop.of(picture, url)
        self._scene, self._scenery = self._command.preview(), Scenery(backdrop, mastered=True)

        form = Form(session, _("Map file"), wide=True)
        with form.dialog:
            with box("map-preview"):
                self._map = HexMap(self._enter_at, say, overview=True)
            with box():
                text(say(summary(read.dungeon)))
                text(say(_("The party enters at the star. Tap another hex to move it.")), "muted")
        with form.group() as fields:
            self._name = form.text(_("Name"), name)
            self._dark = form.switch(_("Dark: the party needs light"), read.dark)
            wet = Terrain.WATER.symbol in "".join(read.dungeon.board.rows)
            shallow = _("The water is shallow: rough ground")
            self._shallow = form.switch(shallow) if wet else lambda: False
        fields.classes(replace="map-fields")
        form.submit(_("Keep for later"), partial(self._finished, show=False), look="plain")
        form.submit(_("Play it now"), partial(self._finished, show=True), then=on_shown)
        self._draw()

    def _draw(self) -> None:
        say, at = self._session.say, self._command.dungeon.entrance
        party = Token("party", "★", say(_("The party’s entrance")), at, selected=True)
        # On a large map the star is a speck, but a badge keeps its size.
        pointer = Overlay(target=at, badge=say(_("Arrival")))
        self._map.show(self._scene, [party], overlay=pointer, scenery=self._scenery)

    def _enter_at(self, at: Hex) -> None:
        dungeon = self._command.dungeon
        if dungeon.board.terrain(at) is not Terrain.WALL:
            self._command = replace(self._command, dungeon=replace(dungeon, entrance=at))
            self._draw()

    def _finished(self, *, show: bool) -> ImportMap:
        name = self._name()
        command = replace(self._command, name=Name(name, name), dark=self._dark(), show=show)
        if self._shallow():
            command = replace(command, dungeon=command.dungeon.drained())
        if self._upload:
            uploads.save_picture(self._session.campaign, self._upload)
        return command
