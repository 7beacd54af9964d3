"""The lobby's routes."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from nicegui import ui

from tischrunde.campaign import Library
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.campaign.seats.seat import same_token
from tischrunde.i18n import Language, Refusal, _
from tischrunde.web.address import device_of
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.kit import browser_language, error_page
from tischrunde.web.lobby.codes import MAX_WRONG_TRIES, PAUSE_MINUTES, normalize_code, short_code
from tischrunde.web.lobby.join import (
    MAX_NEW_SEATS,
    index_page,
    join_page,
    redirect_to_seat,
    remembered_seat,
    seat_guest,
)
from tischrunde.web.lobby.start import StartPage


def register(library: Library, hosting: Hosting) -> None:
    guesses = RateLimiter(MAX_WRONG_TRIES, PAUSE_MINUTES * 60)
    new_seats = RateLimiter(MAX_NEW_SEATS, PAUSE_MINUTES * 60)

    @ui.page("/")
    def index(request: Request) -> None:
        index_page(library, request)

    @ui.page("/host/{token}", reconnect_timeout=600)
    def host(token: str, lang: str = "") -> None:
        if library.is_host(token):
            chosen = Language.preferred(lang) if lang else None
            say = chosen or browser_language()
            StartPage(library, hosting, say, keep_language=bool(chosen))
        else:
            error_page(
                _("This link opens nothing"),
                _("Use the link that Tischrunde printed when it started, in its full length."),
            )

    @ui.page("/join/{token}")
    def join(token: str, request: Request, sit: str = "") -> Response | None:
        campaign = library.invited_to(token)
        if campaign is None:
            error_page(
                _("This invitation is not valid"),
                _("Perhaps part of the link is missing. Ask your game master to send it again."),
            )
            return None
        if not (sit or remembered_seat(campaign, request)):
            return join_page()
        try:
            return seat_guest(campaign, request, new_seats)
        except Refusal as refusal:
            status = 429 if refusal.code == "too-often" else 409
            error_page(_("No seat could be saved for you"), refusal, status)
            return None

    @ui.page("/J/{code}")
    @ui.page("/j/{code}")
    def short_link(code: str, request: Request) -> Response | None:
        device = device_of(request)
        if not guesses.allows(device):
            advice = _("Scan the QR code, or try again in {count} minutes.", count=PAUSE_MINUTES)
            error_page(_("Too many wrong codes"), advice, 429)
        elif path := _path_of(library, normalize_code(code)):
            return RedirectResponse(path, 303, {"Cache-Control": "no-store"})
        else:
            guesses.spend(device)
            error_page(_("This invitation is not valid"), _("Check the code for a typing error."))
        return None

    @ui.page("/seat/{token}")
    def change_device(token: str, request: Request) -> Response | None:
        found = library.seat(token)
        if found and found[1].is_player:
            return redirect_to_seat(*found, request)
        error_page(_("Nobody sits here"), _("This link is not valid. Ask for a new one."))
        return None


def _path_of(library: Library, code: str) -> str | None:
    for campaign in library.campaigns.values():
        if same_token(code, short_code(campaign.seating.invitation)):
            return f"/join/{campaign.seating.invitation}"
        if (screen := campaign.seats.screen) and same_token(code, short_code(screen.token)):
            return f"/tv/{screen.token}"
    return None
