"""The parts of Invite that decide who can reach the table, and show whether anyone has."""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nicegui import ui
from nicegui.element import Element

from tischrunde.i18n import Joined, Refusal, Text, _
from tischrunde.web.address import MAX_URL_LENGTH, Address, Way, read_outside_address
from tischrunde.web.hosting.actions import TROUBLES, let_phones_in, narrow, watch
from tischrunde.web.hosting.control import Hosting, Trouble
from tischrunde.web.hosting.guests import connected_devices
from tischrunde.web.hosting.networks import Kind
from tischrunde.web.kit import Panel, box, button, text
from tischrunde.web.kit.fields import SharedField
from tischrunde.web.session import PageSession

KIND_NAMES = {
    Kind.HOTSPOT: _("hotspot"),
    Kind.VPN: _("VPN"),
    Kind.VIRTUAL: _("virtual machine"),
}
PATIENCE_SECONDS = 45
"""How long nobody may have come before the advice unfolds."""
WHOLE_URL_PASTED = """({target}) => setTimeout(() => target.value.includes("://") && emit())"""
"""A bare name waits for the button, since a port may yet be typed after it."""


class Obstacle(NamedTuple):
    message: Text
    closed: bool
    """Whether letting phones in removes it."""


def way_in(session: PageSession) -> None:
    """Above the link: why phones cannot get in, and the button that lets them."""
    say = session.say

    def draw(obstacle: Obstacle) -> None:
        text(say(obstacle.message), "tone-critical")
        if obstacle.closed:
            button(say(_("Let phones in")), partial(let_phones_in, session), "primary")
            warning = _(
                "Do this in a network that you trust. If the computer asks whether Python may "
                "accept connections, allow it."
            )
            text(say(warning), "muted")

    panel = Panel(draw, "card stack way-in")
    watch(session, lambda: panel.show(_obstacle(session.hosting)))


def _obstacle(hosting: Hosting) -> Obstacle | None:
    address = hosting.address
    if address.public_url != address.local_url:
        trouble = Trouble.NOT_LET_IN if address.needs_lan else hosting.trouble
        return Obstacle(TROUBLES[trouble], not address.lan) if trouble else None
    if address.lan:
        return Obstacle(_("No network was found. Connect this computer to the Wi-Fi."), False)
    return Obstacle(_("For now the link works only on this computer."), True)


def reach(session: PageSession, offered: Callable[[], Address]) -> None:
    """Under the QR code: who has got through, the other addresses, and what to try."""
    say = session.say

    def draw(state: tuple[Address, Obstacle | None]) -> None:
        address, obstacle = state
        if address.public_url != address.local_url:
            _draw_reach(session, address, obstacle)
        elif address.lan:
            button(say(_("Shut phones out")), partial(_shut_out, session), "chip")

    panel = Panel(draw, "stack reach")
    watch(session, lambda: panel.show((offered(), _obstacle(session.hosting))))


def outside_address(session: PageSession) -> None:
    """The folded field for a tunnel's or VPN's address."""
    say, hosting = session.say, session.hosting

    def take() -> None:
        try:
            url = read_outside_address(field.value or "", hosting.address.port)
        except Refusal as refusal:
            session.refuse(refusal)
        else:
            field.put(url)
            narrow(session, partial(hosting.set_proxy_url, url), proxy_url=url)

    def draw(address: Address) -> None:
        button(say(_("Use this address")), take).default()
        if address.proxy_url:
            drop = partial(narrow, session, partial(hosting.set_proxy_url, None), proxy_url=None)
            button(say(_("Stop using it")), drop)

    with _folded(say(_("A friend far away"))):
        advice = _(
            "Start a tunnel to {url} and paste the address that it gives you. Or paste this "
            "computer’s name in a VPN that you share, with :{port} after it, and let phones in.",
            url=hosting.address.local_url,
            port=str(hosting.address.port),
        )
        text(say(advice), "muted")
        field = SharedField(say(_("Outside address")), value=hosting.remembered.proxy_url or "")
        field.props.update(maxlength=MAX_URL_LENGTH, inputmode="url", autocapitalize="off")
        field.on("paste", take, js_handler=WHOLE_URL_PASTED)
        buttons = Panel(draw, "cluster")
    watch(session, lambda: buttons.show(hosting.address))


def _draw_reach(session: PageSession, address: Address, obstacle: Obstacle | None) -> None:
    say, began = session.say, time.monotonic()
    way = Way.PROXY if address.public_url == address.proxy_url else Way.LAN

    def count() -> None:
        nonlocal began
        devices = connected_devices(session.campaign, address, way)
        status.set_text(say(_arrivals(devices)))
        status.props["data-devices"] = devices
        if devices:
            began = float("inf")
        elif time.monotonic() - began > PATIENCE_SECONDS:
            advice.props["open"] = True

    with box("spread"):
        status = text("", "reach-status")
        status.props["role"] = "status"
        if address.lan:
            button(say(_("Shut phones out")), partial(_shut_out, session), "chip")
        elif obstacle is None:
            button(say(_("Let phones in")), partial(let_phones_in, session), "chip")
    _draw_addresses(session, address)
    with _folded(say(_("No phone gets through?"))) as advice, box("reach-advice", "ol"):
        for step in _advice(address, way):
            text(say(step), tag="li")
    count()
    ui.timer(1, count, immediate=False)


def _arrivals(devices: int) -> Text:
    if devices == 0:
        return _("No device has got through yet.")
    if devices == 1:
        return _("One device has got through.")
    return _("{count} devices have got through.", count=devices)


def _draw_addresses(session: PageSession, address: Address) -> None:
    say = session.say
    names = {
        url: Joined((network.host, KIND_NAMES.get(network.kind, network.name)), " · ")
        for url, network in address.lan_urls.items()
    }
    if address.proxy_url:
        names[address.proxy_url] = Joined((_("Outside address"),))
    if len(names) > 1:
        with box("cluster", label=say(_("This computer’s addresses"))) as group:
            group.props["role"] = "group"
            for url, name in names.items():
                choose = partial(session.hosting.choose, url)
                button(say(name), choose, "chip", pressed=url == address.public_url)


def _advice(address: Address, way: Way) -> list[Text]:
    if way == Way.PROXY:
        return [
            _("Check that the tunnel is running, and leads to {url}.", url=address.local_url),
            _("Many tunnels get a new address at each start. Paste the one that it has now."),
            _("With a VPN, both of you must be connected to it, and phones must be let in."),
        ]
    others = [_("Choose another of this computer’s addresses, and scan again.")]
    return [
        _("Put the phone into the same Wi-Fi as this computer, and turn off its VPN."),
        firewall_advice(sys.platform, address.port),
        *(others if len(address.lan_urls) > 1 else ()),
        _(
            "Guest and hotel networks keep devices apart. Open a hotspot on one phone, and "
            "connect this computer and the other phones to it."
        ),
    ]


def firewall_advice(platform: str, port: int) -> Text:
    if platform == "win32":
        return _(
            "Search the Start menu for “Allow an app through Windows Firewall”, and tick Python. "
            "In the Wi-Fi’s properties, set the network to “Private”."
        )
    if platform == "darwin":
        return _(
            "In System Settings → Network → Firewall → Options, allow incoming connections "
            "for Python."
        )
    return _(
        "Open this computer’s firewall, on Ubuntu with: sudo ufw allow {port}/tcp", port=str(port)
    )


def _shut_out(session: PageSession) -> None:
    narrow(session, session.hosting.shut_phones_out, lan=False)


def _folded(title: str) -> Element:
    with box("folded", "details") as details:
        text(title, tag="summary")
    return details
