"""The server's URLs, the host names that it accepts, and which way a request has come."""

import re
import socket
from dataclasses import dataclass, replace
from enum import Enum, auto
from ipaddress import ip_address
from string import whitespace
from urllib.parse import urlsplit

from pydantic import HttpUrl, ValidationError
from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import Scope

from tischrunde.i18n import Refusal
from tischrunde.web.hosting.networks import Network

LOOPBACK = "127.0.0.1"
HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain", ".fritz.box")
"""What home networks put after a computer's name."""
HOST = re.compile(r"(?P<name>[\w.-]{1,253}|\[[\da-f:.]+\])(:\d{1,5})?", re.ASCII)
MAX_URL_LENGTH = 300


class Way(Enum):
    THIS_COMPUTER = auto()
    LAN = auto()
    PROXY = auto()


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False
    proxy_url: str | None = None
    """The outside address, where a proxy, tunnel or VPN offers the table."""
    networks: tuple[Network, ...] = ()
    chosen: str | None = None
    """The URL that the game master has picked for invitations."""

    @property
    def local_url(self) -> str:
        """The URL for a browser on this computer, without a closing slash."""
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def lan_urls(self) -> dict[str, Network]:
        """The URLs that are open to phones, the likeliest first."""
        return {f"http://{one.host}:{self.port}": one for one in self.networks if self.lan}

    @property
    def lan_url(self) -> str | None:
        urls = self.lan_urls
        return self.chosen if self.chosen in urls else next(iter(urls), None)

    @property
    def public_url(self) -> str:
        """The URL for the players' phones, or the local one if they cannot reach the server."""
        if self.proxy_url and self.chosen not in self.lan_urls:
            return self.proxy_url
        return self.lan_url or self.local_url

    @property
    def needs_lan(self) -> bool:
        """Whether the outside address names the table's own port, as in a VPN, which is shut."""
        return not self.lan and urlsplit(self.proxy_url or "").port == self.port

    def in_the_room(self) -> "Address":
        """The address for a device nearby, which needs the outside one only for want of another."""
        return replace(self, proxy_url=None) if self.lan_url else self

    def accepts_host(self, name: str) -> bool:
        """Whether a Host header is ours. Any IP is, since a foreign site can only pose by name."""
        if _is_ip(name):
            return True
        own = socket.gethostname().lower()
        at_home = (own.partition(".")[0] + domain for domain in HOME_DOMAINS)
        proxy = urlsplit(self.proxy_url or "").hostname
        return name.removesuffix(".") in ("localhost", own, *at_home, proxy)

    def admits(self, scope: Scope) -> bool:
        """Whether this request would get in, if it came now."""
        host = host_of(scope)
        return bool(host and self.accepts_host(host["name"])) and (self.lan or _on_loopback(scope))

    def way_of(self, scope: Scope) -> Way:
        host, proxy = host_of(scope), urlsplit(self.proxy_url or "").hostname
        if host and host["name"].strip("[]") == proxy:
            return Way.PROXY
        if scope["client"][0] in (LOOPBACK, scope["server"][0]):
            return Way.THIS_COMPUTER
        return Way.PROXY if _on_loopback(scope) else Way.LAN


def host_of(scope: Scope) -> re.Match[str] | None:
    """The Host header, if it is well formed. The group `name` has it without the port."""
    return HOST.fullmatch(Headers(scope=scope).get("host", "").lower())


def device_of(request: HTTPConnection) -> str:
    """The sender's IP address. Behind a proxy on this computer, the one that the proxy names."""
    return request.client.host if request.client else ""


def read_proxy_url(typed: str) -> str:
    """Validate --public-url and drop its closing slash."""
    if url := _bare_url(typed):
        return url
    raise Refusal(
        "bad-public-url",
        "--public-url needs an address without a path, such as https://table.example.org.",
    )


def read_outside_address(typed: str, port: int) -> str:
    """Validate what the game master has pasted from a tunnel or VPN, and complete it.

    A bare name is a tunnel's, which speaks HTTPS. A bare IP or a port leads to the table itself.
    """
    typed = typed.strip(f"|{whitespace}")  # Some tunnels draw a frame around their address.
    if "://" not in typed:
        if _is_ip(typed):
            typed += f":{port}"
        typed = f"http://{typed}" if re.search(r":\d+/?$", typed) else f"https://{typed}"
    url = _bare_url(typed) if len(typed) <= MAX_URL_LENGTH else None
    # A single word is a name only at home, where it comes with the table's port.
    if url is None or not re.search("[.:]", urlsplit(url).netloc):
        raise Refusal(
            "bad-public-url",
            "The outside address needs to look like https://table.example.org, with nothing "
            "after the name.",
        )
    if urlsplit(url).hostname in ("localhost", LOOPBACK):
        raise Refusal(
            "bad-public-url",
            "That is this computer’s own address. Enter the one that the tunnel or VPN gave you.",
        )
    return url


def _bare_url(typed: str) -> str | None:
    """The URL without its closing slash. Pages link from the root, so it may have no path."""
    try:
        url = HttpUrl(typed)
    except ValidationError:
        return None
    if url.path != "/" or url.username or url.password or {"?", "#"} & set(typed):
        return None
    return str(url).removesuffix("/")


def _is_ip(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


def _on_loopback(scope: Scope) -> bool:
    return bool(scope["server"][0] == LOOPBACK)
