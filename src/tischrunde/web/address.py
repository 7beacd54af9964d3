"""Where the table can be reached."""

from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = "127.0.0.1"
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "hyper-v")


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False

    @property
    def local_url(self) -> str:
        """For a browser on this computer, without a closing slash."""
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def public_url(self) -> str:
        """For the players' phones. It is the local one without `lan`, or without a network."""
        host = _lan_host() if self.lan else None
        return f"http://{host}:{self.port}" if host else self.local_url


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
