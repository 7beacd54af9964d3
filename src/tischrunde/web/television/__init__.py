"""The shared screen."""

from tischrunde.campaign import Library
from tischrunde.web.address import Address


def register(library: Library, address: Address) -> None: ...
