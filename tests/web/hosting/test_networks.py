"""Which of the computer's addresses the QR code names, with adapters as each system lists them."""

import pytest
from ifaddr import IP, Adapter, get_adapters

from tischrunde.web.address import Address
from tischrunde.web.hosting.default_route import (
    adapter_in_bsd_route,
    adapter_in_linux_routes,
    default_adapter,
)
from tischrunde.web.hosting.networks import Kind, find_networks

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"
HOTSPOT = "Microsoft Wi-Fi Direct Virtual Adapter #2"
HYPER_V = "Hyper-V Virtual Ethernet Adapter"
WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.20.1",
    "WireGuard Tunnel": "192.168.2.5",
    HOTSPOT: "192.168.137.1",
    "Software Loopback Interface 1": "127.0.0.1",
}
MAC = {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "utun4": "100.64.0.7", "en0": "10.0.0.7"}


@pytest.fixture
def networks(monkeypatch):
    def networks(adapters, routed):
        found = [
            Adapter(name, name, [IP(ip, 24, name)], index)
            for index, (name, ip) in enumerate(adapters.items())
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
        index = list(adapters).index(routed) if routed else None
        monkeypatch.setattr("tischrunde.web.hosting.networks.default_adapter", lambda: index)
        return find_networks()

    return networks


@pytest.mark.parametrize(
    ("adapters", "routed", "host"),
    [
        (WINDOWS | {WIFI: "10.0.0.7"}, WIFI, "10.0.0.7"),
        (WINDOWS | {WIFI: "10.0.0.7"}, "WireGuard Tunnel", "10.0.0.7"),
        (WINDOWS | {WIFI: "10.0.0.7"}, None, "10.0.0.7"),
        (WINDOWS | {WIFI: "169.254.3.4"}, None, "192.168.137.1"),
        (WINDOWS | {HYPER_V: "10.0.0.7"}, HYPER_V, "10.0.0.7"),
        ({"Unheard-of Adapter": "192.168.9.1", WIFI: "172.20.10.2"}, WIFI, "172.20.10.2"),
        (MAC, "en0", "10.0.0.7"),
        (MAC, "utun4", "10.0.0.7"),
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, None, "10.0.0.7"),
        ({"eth0": "10.0.0.7", "wlan0": "192.168.1.20"}, None, "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan0": ("fe80::1", 0, 2)}, None, "127.0.0.1"),
    ],
)
def test_the_address_for_phones_is_the_home_networks(networks, adapters, routed, host):
    found = networks(adapters, routed)
    assert Address(8470, lan=True, networks=found).public_url == f"http://{host}:8470"
    assert Address(8470, networks=found).public_url == "http://127.0.0.1:8470"


def test_the_other_addresses_are_offered_for_what_they_are(networks):
    kinds = [network.kind for network in networks(WINDOWS | {WIFI: "10.0.0.7"}, WIFI)]
    assert kinds == [Kind.NETWORK, Kind.HOTSPOT, Kind.VPN, Kind.VIRTUAL, Kind.VIRTUAL]


def test_the_routing_tables_are_read():
    head = "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"
    near = "eth1\t0001A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n"
    half = "tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0\n"
    slow = "eth0\t00000000\t0101A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0\n"
    fast = "wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0\n"
    assert adapter_in_linux_routes(head + near + half + slow + fast) == "wlan0"
    assert adapter_in_linux_routes(head + near) is None
    assert adapter_in_bsd_route("destination: default\n  interface: en0\n  flags: <UP>") == "en0"
    assert adapter_in_bsd_route("route: writing to routing socket: not in table") is None


def test_this_systems_default_route_leads_through_one_of_its_adapters():
    if (index := default_adapter()) is None:
        pytest.skip("This computer has no default route.")
    (adapter,) = (adapter for adapter in get_adapters() if adapter.index == index)
    assert not any(ip.ip == "127.0.0.1" for ip in adapter.ips)
