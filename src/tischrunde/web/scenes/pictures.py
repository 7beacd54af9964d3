"""Uploading pictures for scenes and tokens, and the route that serves them."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Response
from nicegui import app
from nicegui.elements.upload_files import FileUpload

from tischrunde.board import Picture
from tischrunde.campaign import Library
from tischrunde.campaign.pictures import uploads
from tischrunde.engine import Command, FigureId, Scene
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.tabletop.map.pictures import SCENE, TOKEN, SetPortrait
from tischrunde.tabletop.map_files import reading
from tischrunde.web.hexmap import Backdrop
from tischrunde.web.kit import Dialog, FilePicker, button, text
from tischrunde.web.map_import.preview import open_map_file
from tischrunde.web.session import PageSession


def register(library: Library) -> None:
    @app.get("/pictures/{token}/{picture_id}")
    async def picture(token: str, picture_id: str) -> Response:
        found = library.seat(token)
        visible = uploads.picture_for(found[0], found[1].id, picture_id) if found else None
        if visible is None:
            return Response(status_code=404)
        # What the fog leaves of a scene's picture changes, also by an undo.
        caching = "private, max-age=86400" if picture_id.startswith(TOKEN) else "no-store"
        return Response(
            await asyncio.to_thread(visible.content),
            media_type=uploads.MEDIA_TYPE,
            headers={"Cache-Control": caching, "X-Content-Type-Options": "nosniff"},
        )


def picture_url(session: PageSession, picture_id: str | None) -> str:
    return f"/pictures/{session.seat.token}/{picture_id}" if picture_id else ""


def picture_style(session: PageSession, picture: Picture) -> str:
    """The CSS of a box that shows a scene's picture."""
    url = picture_url(session, picture.id)
    return f"background-image: url({url}); aspect-ratio: {picture.aspect}"


def backdrop(session: PageSession, scene: Scene) -> Backdrop | None:
    picture = scene.backdrop
    if picture is None:
        return None
    url = picture_url(session, picture.id)
    if scene.fog and not session.seat.is_game_master:
        doors = [door.open for door in scene.map.doors]
        shape = scene.fog, picture, scene.flat_topped, len(scene.map.walls.segments), doors
        url += f"?fog={zlib.crc32(repr(shape).encode())}"
    return Backdrop.of(picture, url)


def picture_picker(
    session: PageSession,
    use: str,
    on_stored: Callable[[uploads.Upload], object],
    on_map: Callable[[bytes, str], Awaitable[None]] | None = None,
) -> FilePicker:
    """A picker that converts and stores the chosen picture, and then calls `on_stored`.

    With `on_map` it also takes a map file, and passes on its content and name.
    """

    async def receive(file: FileUpload) -> None:
        data = await file.read()
        if on_map and reading.may_be_map(data):
            await on_map(data, file.name)
            return
        try:
            upload = await asyncio.to_thread(uploads.prepare, data, use)
            uploads.save_picture(session.campaign, upload)
        except Refusal as refusal:
            session.refuse(refusal)
        else:
            on_stored(upload)

    most = reading.MAX_BYTES if on_map else uploads.MAX_BYTES
    return FilePicker(receive, most, lambda: session.refuse(uploads.too_large()))


def choose_picture(
    session: PageSession,
    title: Localizable,
    use: str,
    command: Callable[[uploads.Upload | None], Command[Any]],
    *,
    removable: bool,
) -> None:
    say = session.say

    def send(upload: uploads.Upload | None) -> None:
        session.send(command(upload), then=dialog.close)

    async def preview(data: bytes, name: str) -> None:
        dialog.close()
        await open_map_file(session, data, name)

    with Dialog(say(title), say) as dialog:
        limits = _(
            "JPEG, PNG, WebP, HEIC, AVIF, GIF or BMP, up to {megabytes} MB.",
            megabytes=uploads.MAX_MEGABYTES,
        )
        text(say(limits), "muted")
        picker = picture_picker(session, use, send, preview if use == SCENE else None)
    with dialog.footer:
        if removable:
            button(say(_("Remove the picture")), lambda: send(None))
        picker.button(say(_("Choose a picture")), "primary")


def portrait_button(session: PageSession, figure_id: FigureId) -> None:
    def choose() -> None:
        figure = session.view.figures.get(figure_id)
        choose_picture(
            session,
            _("Picture on the token"),
            TOKEN,
            lambda upload: SetPortrait(figure_id, upload.id if upload else None),
            removable=bool(figure and figure.portrait),
        )

    button(session.say(_("Picture on the token")), choose)
