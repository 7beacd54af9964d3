"""Handing a file to the browser, or to a page that was started from the home screen."""

import secrets
from urllib.parse import quote

from fastapi import HTTPException, Response
from nicegui import app, ui

from tischrunde.i18n import _
from tischrunde.web.kit.dialog import Dialog
from tischrunde.web.kit.page_frame import LANGUAGE
from tischrunde.web.kit.widgets import box, text

AS_APP = "app"
"""The query with which the home screen opens a page."""
_offered: dict[str, Response] = {}


def is_app() -> bool:
    return AS_APP in ui.context.client.request.query_params


def send_file(content: bytes | str, name: str, media_type: str) -> None:
    """Download a file. An app gets a link, since the file would cover it and leave no way back."""
    if not is_app():
        ui.download.content(content, name, media_type)
        return
    client, key = ui.context.client, secrets.token_urlsafe()
    say = client.storage[LANGUAGE]
    use = "inline" if media_type == "application/pdf" else "attachment"
    disposition = f"{use}; filename*=utf-8''{quote(name, safe='')}"
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    _offered[key] = Response(content, headers=headers, media_type=media_type)
    with Dialog(name, say) as dialog, box("btn btn-primary btn-link", "a") as link:
        text(say(_("Open the file")), tag="span")
    link.props.update({"href": f"/files/{key}", "target": "_blank"})
    for on_end in (dialog.on_closed, client.on_delete):
        on_end(lambda: _offered.pop(key, None))


def serve_offered_files() -> None:
    @app.get("/files/{key}")
    async def offered_file(key: str) -> Response:
        """Its address is its secret, and holds for as long as its dialog is open."""
        if (file := _offered.get(key)) is None:
            raise HTTPException(404)
        # Middleware changes the headers of the response that it sends.
        return Response(file.body, headers=dict(file.headers))
