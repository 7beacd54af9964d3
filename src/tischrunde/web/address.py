"""The server's URLs, and the host names that it accepts."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from pydantic import HttpUrl, ValidationError
from starlette.requests import HTTPConnection

from tischrunde.i18n import Refusal

LOOPBACK = "127.0.0.1"
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "hyper-v")
HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain", ".fritz.box")
"""What home networks put after a computer's name."""


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False
    proxy_url: str | None = None
    """Where a proxy offers the table to the internet, as `read_proxy_url` gives it."""

    @property
    def local_url(self) -> str:
        """The URL for a browser on this computer, without a closing slash."""
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def public_url(self) -> str:
        """The URL for the players' phones, or the local one if they cannot reach the server."""
        if self.proxy_url:
            return self.proxy_url
        host = _lan_host() if self.lan else None
        return f"http://{host}:{self.port}" if host else self.local_url

    def accepts_host(self, name: str) -> bool:
        """Whether a Host header is ours. Any IP is, since a foreign site can only pose by name."""
        try:
            ip_address(name.strip("[]"))
        except ValueError:
            own = socket.gethostname().lower()
            at_home = (own.partition(".")[0] + domain for domain in HOME_DOMAINS)
            proxy = urlsplit(self.proxy_url or "").hostname
            return name.removesuffix(".") in ("localhost", own, *at_home, proxy)
        return True


def device_of(request: HTTPConnection) -> str:
    """The sender's IP address. Behind a proxy on this computer, the one that the proxy names."""
    return request.client.host if request.client else ""


def read_proxy_url(typed: str) -> str:
    """Validate --public-url and drop its closing slash. Pages link from the root, so no path."""
    refusal = Refusal(
        "bad-public-url",
        "--public-url needs an address without a path, such as https://table.example.org.",
    )
    try:
        url = HttpUrl(typed)
    except ValidationError as error:
        raise refusal from error
    if url.path != "/" or url.username or url.password or {"?", "#"} & set(typed):
        raise refusal
    return str(url).removesuffix("/")


def _lan_host() -> str | None:
    """This computer's LAN address, preferring a real adapter and a home network."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [
        (virtual, not str(ip).startswith("192.168."), not ip.is_private, str(ip))
        for virtual, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return min(ranked)[-1] if ranked else None
