"""Opening the listening socket."""

import errno
import os
import socket
from contextlib import suppress

from tischrunde.i18n import Refusal
from tischrunde.web.address import LOOPBACK

EVERY_INTERFACE = "0.0.0.0"
USUAL_PORTS = range(8470, 8480)
"""Always tried in this order, so that the players' links hold from one evening to the next."""


def open_port(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                "port-in-use",
                "Port {port} is in use by another program. Close that one, or name another port "
                "with --port.",
                port=str(port),
            ) from error
        raise Refusal(
            "port-closed",
            "Port {port} cannot be opened ({cause}). Name another with --port.",
            port=str(port),
            cause=os.strerror(error.errno) if error.errno else str(error),
        ) from error


def open_free_port(lan: bool) -> socket.socket:
    """Open the first free one of the usual ports. Windows may have reserved them all."""
    for port in USUAL_PORTS:
        with suppress(Refusal):
            return open_port(port, lan)
    return open_port(0, lan)
