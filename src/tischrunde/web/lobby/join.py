"""How a player's browser gets its seat and finds it again."""

import hashlib
from html import escape
from pathlib import Path
from string import Template

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from tischrunde.campaign import Campaign, Library, Seat
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.web.address import device_of
from tischrunde.web.kit import StaticHtml, box, browser_language, heading, node, text
from tischrunde.web.lobby.codes import PAUSE_MINUTES
from tischrunde.web.lobby.layout import lobby_page, table_path

MAX_NEW_SEATS = 50
COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The longest that browsers keep a cookie."""
JOIN_PAGE = Template(Path(__file__).with_name("join.html").read_text(encoding="utf-8"))


def join_page() -> Response:
    """A page that goes on to a new seat as soon as somebody sees it.

    Chat programs fetch a link for its preview. They run no script, or run it out of sight.
    """
    say = browser_language()
    motto, label = _("You tell the story. The table knows the rules."), _("Take a seat")
    page = JOIN_PAGE.substitute(
        language=say.code, motto=escape(say(motto)), label=escape(say(label))
    )
    return HTMLResponse(page, headers={"Cache-Control": "no-store"})


def seat_guest(campaign: Campaign, request: Request, new_seats: RateLimiter) -> Response:
    """Redirect the browser to its seat in this campaign, or to a new one."""
    seat = remembered_seat(campaign, request)
    if seat is None and not new_seats.spend((campaign.seating.invitation, device_of(request))):
        raise Refusal(
            "too-often",
            "This device has taken too many seats. Allow cookies, and try again in "
            "{count} minutes.",
            count=PAUSE_MINUTES,
        )
    return redirect_to_seat(campaign, seat or campaign.seating.join(), request)


def redirect_to_seat(campaign: Campaign, seat: Seat, request: Request) -> Response:
    """Redirect the browser to a seat, and remember that seat in a cookie."""
    response = RedirectResponse(table_path(seat), 303, {"Cache-Control": "no-store"})
    response.set_cookie(
        _cookie_name(campaign),
        seat.token,
        max_age=COOKIE_SECONDS,
        httponly=True,
        # "strict" would forget the seat whenever the link is tapped in a chat or a mail.
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return response


def index_page(library: Library, request: Request) -> None:
    say = browser_language()
    seats = [
        (campaign, seat)
        for campaign in library.campaigns.values()
        if (seat := remembered_seat(campaign, request))
    ]
    with lobby_page(say, "hall-narrow"):
        if seats:
            heading(say(_("Welcome back")))
        for campaign, seat in seats:
            figures = campaign.view(seat.id).figures
            played = Joined(figures[key] for key in seat.figures if key in figures)
            name = node("heading", say(campaign.name))
            who = node("muted", say(played or _("No character yet")))
            with box("btn btn-plain campaign", "a") as link:
                link.props["href"] = table_path(seat)
                StaticHtml(node("campaign-text", name, who))
        with box("parchment stack"):
            heading(say(_("Another table?") if seats else _("You need a link to sit down")))
            text(say(_("Ask your game master for the invitation and open it on this device.")))
        text(
            say(_("Are you the game master? Your link is in the window where Tischrunde started.")),
            "muted",
        )


def remembered_seat(campaign: Campaign, request: Request) -> Seat | None:
    return campaign.seats.with_token(request.cookies.get(_cookie_name(campaign), ""))


def _cookie_name(campaign: Campaign) -> str:
    # An imported copy has the same seat ids, but never the same tokens.
    return f"seat-{hashlib.sha256(campaign.seats.game_master.token.encode()).hexdigest()[:12]}"
