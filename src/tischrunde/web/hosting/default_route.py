"""Which adapter leads to the router. It asks the system's routing table, and sends nothing."""

import ctypes
import re
import socket
import subprocess
import sys
from pathlib import Path

LINUX_ROUTES = Path("/proc/net/route")


def default_adapter() -> int | None:
    """The index of the adapter with the default route, or `None` without such a route."""
    try:
        if sys.platform == "win32":
            index = ctypes.c_ulong()
            failed = ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index))
            return None if failed else index.value
        if sys.platform == "linux":
            name = adapter_in_linux_routes(LINUX_ROUTES.read_text(encoding="utf-8"))
        else:
            name = adapter_in_bsd_route(subprocess.getoutput("/sbin/route -n get default"))
        return socket.if_nametoindex(name) if name else None
    except OSError:
        return None


def adapter_in_linux_routes(table: str) -> str | None:
    rows = (line.split() for line in table.splitlines()[1:])
    defaults = [
        (int(metric), name)
        for name, destination, _gateway, _flags, _refs, _use, metric, mask, *_rest in rows
        if destination == mask == "00000000"
    ]
    return min(defaults)[1] if defaults else None


def adapter_in_bsd_route(answer: str) -> str | None:
    found = re.search(r"^\s*interface: (\S+)", answer, re.MULTILINE)
    return found[1] if found else None
