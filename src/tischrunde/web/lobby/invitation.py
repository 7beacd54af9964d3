"""The links that bring players and the television to the table."""

import json
from pathlib import Path

import segno

from tischrunde.campaign import Seat
from tischrunde.i18n import _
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


def invitation_dialog(session: PageSession) -> None:
    if not session.attempt(session.seat.require_game_master):
        return
    say, campaign = session.say, session.campaign

    def draw(token: str) -> None:
        _draw_link(session, f"/join/{token}", say(_("Invitation link")), short_code(token))

    def renew() -> None:
        if session.attempt(campaign.seating.renew_invitation, session.seat.id):
            toast(say(_("The old invitation no longer works. Whoever has a seat keeps it.")))

    with Dialog(say(_("Invite your players")), say) as dialog:
        text(say(_("Everyone opens this same link, then takes a character or builds one.")))
        link: Panel[str] = Panel(draw, "stack")
        session.watch(lambda: link.show(campaign.seating.invitation))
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
            _draw_link(session, f"/tv/{seat.token}", say(_("Link")), short_code(seat.token))
            with box("btn btn-plain invitation-open", "a") as opener:
                text(say(_("Open it here, in a new tab")), tag="span")
            opener.props.update({"href": f"/tv/{seat.token}", "target": "_blank"})
        else:
            text(say(_("Whoever opens this link sits in this seat and plays its figures.")))
            _draw_link(session, f"/seat/{seat.token}", say(_("Link")))


def _draw_link(session: PageSession, path: str, label: str, code: str | None = None) -> None:
    say, address = session.say, session.address
    base = address.public_url
    stylesheet(STYLE)
    if base == address.local_url:
        _draw_local_only_notice(session)
    else:
        with box("invitation-card"):
            picture = segno.make_qr(base + path, error="m").svg_data_uri(border=4, light="#fff")
            box("invitation-qr", "img").props.update({"src": picture, "alt": say(_("QR code"))})
            if code:
                text(say(_("Scan the code, or type:")))
                with box("invitation-short"):
                    text(f"{base.removeprefix('http://')}/j/", tag="span")
                    text(code, tag="b")
        if not address.proxy_url:
            text(say(_("It works for every device in the same network as this computer.")), "muted")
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


def _draw_local_only_notice(session: PageSession) -> None:
    say = session.say
    with box("card stack"):
        text(say(_("For now the link works only on this computer.")), "tone-critical")
        if session.address.lan:
            text(say(_("No network was found. Connect to the Wi-Fi and open this again.")))
        else:
            text(say(_("For phones, stop Tischrunde with Ctrl-C and start it like this:")))
            text("uv run tischrunde --lan", "invitation-command", "code")
            text(say(_("Your game is saved and goes on where it was.")), "muted")
