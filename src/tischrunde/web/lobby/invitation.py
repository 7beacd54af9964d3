"""The link that brings players to the table."""

import json

from tischrunde.web.kit import Dialog, box, button, stylesheet, text
from tischrunde.web.lobby.hall import STYLE
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _

# Browsers offer `navigator.clipboard` only over HTTPS, and this older way only within the tap.
COPY = """(event) => {
    const link = document.getElementById(%s);
    link.focus();
    link.setSelectionRange(0, link.value.length);
    emit(document.execCommand("copy"));
}"""


def invitation_dialog(sitting: Sitting) -> None:
    if not sitting.attempt(sitting.seat.require_game_master):
        return
    say, address = sitting.say, sitting.address
    base = address.public_url
    stylesheet(STYLE)
    with Dialog(say(_("Invite your players")), say):
        text(say(_("Everyone opens this same link, then takes a character or builds one.")))
        link = box("invitation-link", "textarea", label=say(_("Invitation link")))
        link.props.update({"readonly": True, "rows": 2})
        link.props["value"] = f"{base}/join/{sitting.campaign.invitation}"
        copy = button(say(_("Copy the link")), lambda: None, "primary")
        copied = say(_("Copied"))
        by_hand = say(_("The link is selected. Copy it by hand."))
        copy.on(
            "click",
            lambda event: copy.set_text(copied if event.args else by_hand),
            js_handler=COPY % json.dumps(link.html_id),
        )
        if base != address.local_url:
            text(say(_("It works for every device in the same network as this computer.")), "muted")
            return
        with box("card stack"):
            text(say(_("For now the link works only on this computer.")), "tone-critical")
            if address.lan:
                text(say(_("No network was found. Connect to the Wi-Fi and open this again.")))
            else:
                text(say(_("For phones, stop Tischrunde with Ctrl-C and start it like this:")))
                text("uv run tischrunde --lan", "invitation-command", "code")
                text(say(_("Your game is saved and goes on where it was.")), "muted")
