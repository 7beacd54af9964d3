"""Pictures on their way from a browser and back to it."""

import asyncio
import zlib
from collections.abc import Callable
from typing import Any

from fastapi import Response
from nicegui import app
from nicegui.elements.upload_files import FileUpload

from tischrunde.campaign import Library, pictures
from tischrunde.engine import Command, FigureId, Scene
from tischrunde.tabletop.picturing import TOKEN, SetPortrait
from tischrunde.web.hexmap import Backdrop
from tischrunde.web.kit import Dialog, FilePicker, button, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, Wordable, _


def register(library: Library) -> None:
    @app.get("/pictures/{token}/{picture_id}")
    async def picture(token: str, picture_id: str) -> Response:
        found = library.seat(token)
        handed = pictures.picture_for(found[0], found[1].id, picture_id) if found else None
        if handed is None:
            return Response(status_code=404)
        # What the fog leaves of a scene's picture changes, also by an undo.
        keeping = "private, max-age=86400" if picture_id.startswith(TOKEN) else "no-store"
        return Response(
            await asyncio.to_thread(handed.content),
            media_type=pictures.MEDIA_TYPE,
            headers={"Cache-Control": keeping, "X-Content-Type-Options": "nosniff"},
        )


def picture_url(sitting: Sitting, picture_id: str | None) -> str:
    return f"/pictures/{sitting.seat.token}/{picture_id}" if picture_id else ""


def backdrop(sitting: Sitting, scene: Scene) -> Backdrop | None:
    picture = scene.picture
    if picture is None:
        return None
    url = picture_url(sitting, picture.id)
    if scene.fog and not sitting.seat.is_game_master:
        url += f"?fog={zlib.crc32(repr((scene.fog, picture)).encode())}"
    return Backdrop(url, picture.across, picture.across / picture.aspect, picture.left, picture.top)


def choose_picture(
    sitting: Sitting,
    title: Wordable,
    use: str,
    command: Callable[[pictures.Upload | None], Command[Any]],
    *,
    removable: bool,
) -> None:
    say = sitting.say

    async def receive(file: FileUpload) -> None:
        try:
            if file.size() > pictures.MOST_BYTES:
                raise pictures.too_large()
            upload = await asyncio.to_thread(pictures.prepare, await file.read(), use)
            pictures.keep(sitting.campaign, upload)
        except Refusal as refusal:
            sitting.refuse(refusal)
        else:
            sitting.send(command(upload), then=dialog.close)

    with Dialog(say(title), say) as dialog:
        limits = _(
            "JPEG, PNG, WebP, HEIC, AVIF, GIF or BMP, up to {megabytes} MB.",
            megabytes=pictures.MOST_MEGABYTES,
        )
        text(say(limits), "muted")
        picker = FilePicker(
            receive, pictures.MOST_BYTES, lambda: sitting.refuse(pictures.too_large())
        )
    with dialog.footer:
        if removable:
            button(
                say(_("Remove the picture")), lambda: sitting.send(command(None), then=dialog.close)
            )
        picker.button(say(_("Choose a picture")), "primary")


def portrait_button(sitting: Sitting, figure_id: FigureId) -> None:
    def choose() -> None:
        figure = sitting.view.figures.get(figure_id)
        choose_picture(
            sitting,
            _("Picture on the token"),
            TOKEN,
            lambda upload: SetPortrait(figure_id, upload.id if upload else None),
            removable=bool(figure and figure.portrait),
        )

    button(sitting.say(_("Picture on the token")), choose)
