"""The links that bring players and the television to the table."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import segno

from tischrunde.campaign import Seat
from tischrunde.i18n import _
from tischrunde.web.address import Address
from tischrunde.web.hosting.actions import watch
from tischrunde.web.hosting.control import Trouble
from tischrunde.web.hosting.guests import STYLE as HOSTING_STYLE
from tischrunde.web.hosting.reach import outside_address, reach, way_in
from tischrunde.web.kit import Dialog, Panel, box, button, stylesheet, text, toast
from tischrunde.web.lobby.codes import short_code
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("invitation.css")
# Browsers offer `navigator.clipboard` only over HTTPS, and this older way only within the tap.
COPY = """(event) => {
    const link = document.getElementById(%s);
    link.focus();
    link.setSelectionRange(0, link.value.length);
    emit(document.execCommand("copy"));
}"""


class Link(NamedTuple):
    path: str
    label: str
    code: str | None = None
    """The short code, for a link that may be typed."""


def invitation_dialog(session: PageSession) -> None:
    if not session.attempt(session.seat.require_game_master):
        return
    say, campaign, hosting = session.say, session.campaign, session.hosting

    def link() -> Link:
        token = campaign.seating.invitation
        return Link(f"/join/{token}", say(_("Invitation link")), short_code(token))

    def seen() -> None:
        if hosting.trouble == Trouble.MOVED:
            hosting.acknowledge_trouble()

    def renew() -> None:
        if session.attempt(campaign.seating.renew_invitation, session.seat.id):
            toast(say(_("The old invitation no longer works. Whoever has a seat keeps it.")))

    with Dialog(say(_("Invite your players")), say) as dialog:
        text(say(_("Everyone opens this same link, then takes a character or builds one.")))
        _offer_link(session, link)
        outside_address(session)
    dialog.on_closed(seen)
    with dialog.footer:
        button(say(_("Renew the invitation")), renew)
        button(say(_("Television")), lambda: dialog.close_and(television_dialog, session))


def television_dialog(session: PageSession) -> None:
    session.attempt(lambda: seat_dialog(session, session.campaign.seating.screen(session.seat.id)))


def seat_dialog(session: PageSession, seat: Seat) -> None:
    """Show the link to one seat."""
    say = session.say
    with Dialog(say(_("Television") if seat.is_screen else _("Change device")), say):
        if seat.is_screen:
            text(say(_("Open this on a screen that all can see. It shows no secrets.")))
            link = Link(f"/tv/{seat.token}", say(_("Link")), short_code(seat.token))
            _offer_link(session, lambda: link, nearby=True)
            with box("btn btn-plain invitation-open", "a") as opener:
                text(say(_("Open it here, in a new tab")), tag="span")
            opener.props.update({"href": f"/tv/{seat.token}", "target": "_blank"})
        else:
            text(say(_("Whoever opens this link sits in this seat and plays its figures.")))
            _offer_link(session, lambda: Link(f"/seat/{seat.token}", say(_("Link"))))


def _offer_link(session: PageSession, link: Callable[[], Link], *, nearby: bool = False) -> None:
    """Draw a link with all that it takes to reach it, and keep it current."""

    def offered() -> Address:
        address = session.hosting.address
        return address.in_the_room() if nearby else address

    def refresh() -> None:
        panel.show((offered().public_url, link()))

    stylesheet(STYLE)
    stylesheet(HOSTING_STYLE)
    way_in(session)
    panel: Panel[tuple[str, Link]] = Panel(lambda shown: _draw_link(session, *shown), "stack")
    session.on_change(refresh)
    watch(session, refresh)
    reach(session, offered)


def _draw_link(session: PageSession, base: str, shown: Link) -> None:
    say, (path, label, code) = session.say, shown
    if base != session.hosting.address.local_url:
        with box("invitation-card"):
            picture = segno.make_qr(base + path, error="m").svg_data_uri(border=4, light="#fff")
            box("invitation-qr", "img").props.update({"src": picture, "alt": say(_("QR code"))})
            if code:
                text(say(_("Scan the code, or type:")))
                with box("invitation-short"):
                    text(f"{base.removeprefix('http://')}/j/", tag="span")
                    text(code, tag="b")
    with box("invitation-copy"):
        link = box("invitation-link", "textarea", label=label)
        link.props.update({"readonly": True, "rows": 2, "value": base + path})
        copy = button(say(_("Copy the link")), lambda: None, "primary")
    copied, by_hand = say(_("Copied")), say(_("The link is selected. Copy it by hand."))
    copy.on(
        "click",
        lambda event: copy.set_text(copied if event.args else by_hand),
        js_handler=COPY % json.dumps(link.html_id),
    )
