"""A seat as an app on the home screen: its manifest and icons."""

from pathlib import Path

from fastapi import Response
from fastapi.responses import JSONResponse
from nicegui import app, ui

from tischrunde.campaign import Library
from tischrunde.i18n import Language, _
from tischrunde.web.kit import text
from tischrunde.web.kit.downloads import AS_APP, is_app
from tischrunde.web.lobby.layout import table_path
from tischrunde.web.session import PageSession

INK = "#17140f"
ICON_SIZES = (192, 512)

app.add_static_files("/icons", Path(__file__).with_name("icons"))


def register(library: Library) -> None:
    @app.get("/t/{token}/manifest.json")
    async def manifest(token: str) -> Response:
        found = library.seat(token)
        if found is None:
            return Response(status_code=404)
        campaign, seat = found
        icons = (
            {"src": f"/icons/{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
            for size in ICON_SIZES
        )
        content = {
            "id": table_path(seat),
            "name": Language.preferred(seat.language)(campaign.name),
            "short_name": "Tischrunde",
            # On iOS the app has none of the browser's cookies, so only the link finds the seat.
            "start_url": f"{table_path(seat)}?{AS_APP}",
            # Whatever lies outside of it opens with the system's bar, which has a way back.
            "scope": table_path(seat),
            "display": "standalone",
            "background_color": INK,
            "theme_color": INK,
            "icons": [icon | {"type": "image/png"} for icon in icons],
        }
        headers = {"Cache-Control": "no-store"}
        return JSONResponse(content, headers=headers, media_type="application/manifest+json")


def offer_as_app(session: PageSession) -> None:
    """Name the seat's manifest in the page's head. A proxy that asks for a login needs cookies."""
    ui.add_head_html(
        f'<link rel="manifest" href="{table_path(session.seat)}/manifest.json" '
        'crossorigin="use-credentials"><link rel="apple-touch-icon" href="/icons/180.png">'
        '<meta name="apple-mobile-web-app-status-bar-style" content="black">'
    )


def home_screen_hint(say: Language) -> None:
    if not is_app():
        hint = _(
            "For a larger table, choose “Add to Home Screen” in your browser’s menu, "
            "on an iPhone under “Share”."
        )
        text(say(hint), "muted touch-only")
