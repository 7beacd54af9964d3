"""This computer's addresses, with the one that phones most likely reach first."""

import re
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import IPv4Address

import ifaddr

from tischrunde.web.hosting.default_route import default_adapter


class Kind(IntEnum):
    """What an adapter is for, from the likeliest way for a phone to the least likely."""

    NETWORK = 0
    HOTSPOT = 1
    VPN = 2
    VIRTUAL = 3


# Linux and macOS give an adapter a short name such as `wg0`, and Windows a description.
KINDS = {
    Kind.VPN: r"^(u?tun|tap|wg|zt|ppp|ipsec|feth)|vpn|wireguard|wintun|tailscale|zerotier|hamachi",
    Kind.HOTSPOT: r"^(bridge\d|ap\d)|wi-fi direct|hosted network",
    Kind.VIRTUAL: r"^(docker|br-|veth|virbr|vbox|vmnet|vnic|lx[cd]br)|virtual|vmware|hyper-v",
}


@dataclass(frozen=True)
class Network:
    host: str
    """This computer's IPv4 address in it."""
    name: str
    """What the system calls the connection, such as "WLAN" or "en0"."""
    kind: Kind = Kind.NETWORK


def find_networks() -> tuple[Network, ...]:
    """The default route's address comes first, unless a VPN has taken that route over."""
    routed, ranked = default_adapter(), []
    for adapter in ifaddr.get_adapters():
        kind = _kind_of(adapter.nice_name)
        if leads_out := adapter.index == routed and routed is not None and kind != Kind.VPN:
            kind = Kind.NETWORK  # Hyper-V, for one, wraps the real adapter in a virtual one.
        for ip in (ip for ip in adapter.ips if isinstance(ip.ip, str)):
            host = IPv4Address(ip.ip)
            if not (host.is_loopback or host.is_link_local or host.is_unspecified):
                at_home = str(host).startswith("192.168.")
                rank = (not leads_out, kind, not at_home, not host.is_private, host)
                ranked.append((rank, Network(str(host), ip.nice_name, kind)))
    return tuple(network for _rank, network in sorted(ranked, key=lambda pair: pair[0]))


def _kind_of(description: str) -> Kind:
    kinds = (kind for kind, pattern in KINDS.items() if re.search(pattern, description.lower()))
    return next(kinds, Kind.NETWORK)
