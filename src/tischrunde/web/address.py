"""Where the table can be reached."""

from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr
from pydantic import HttpUrl, ValidationError

from tischrunde.wording import Refusal

LOOPBACK = "127.0.0.1"
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "hyper-v")


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False
    proxy_url: str | None = None
    """Where a proxy offers the table to the internet, as `read_proxy_url` gives it."""

    @property
    def local_url(self) -> str:
        """For a browser on this computer, without a closing slash."""
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def public_url(self) -> str:
        """For the players' phones. It is the local one if they have no way in."""
        if self.proxy_url:
            return self.proxy_url
        host = _lan_host() if self.lan else None
        return f"http://{host}:{self.port}" if host else self.local_url


def read_proxy_url(typed: str) -> str:
    """Without a closing slash. Pages link from the root, so there can be no path."""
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
    """Prefers a real adapter, and on it a home network's address."""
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
