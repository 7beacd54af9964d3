"""The lobby's addresses."""

from fastapi import Request, Response
from nicegui import ui

from tischrunde.campaign import Library
from tischrunde.web.address import Address
from tischrunde.web.kit import browser_language, dead_end
from tischrunde.web.lobby.door import front_door, seat_guest
from tischrunde.web.lobby.start import StartPage
from tischrunde.wording import Language, Refusal, _


def register(library: Library, address: Address) -> None:
    @ui.page("/")
    def door(request: Request) -> None:
        front_door(library, request)

    @ui.page("/host/{token}", reconnect_timeout=600)
    def host(token: str, lang: str = "") -> None:
        if library.is_host(token):
            chosen = Language.preferred(lang) if lang else None
            StartPage(library, chosen or browser_language(), keep_language=bool(chosen)).draw()
        else:
            dead_end(
                _("This link opens nothing"),
                _("Use the link that Tischrunde printed when it started, in its full length."),
            )

    @ui.page("/join/{token}")
    def join(token: str, request: Request) -> Response | None:
        campaign = library.invited_to(token)
        if campaign is None:
            dead_end(
                _("This invitation is not valid"),
                _("Perhaps part of the link is missing. Ask your game master to send it again."),
            )
            return None
        try:
            return seat_guest(campaign, request)
        except Refusal as refusal:
            dead_end(_("No seat could be saved for you"), refusal)
            return None
