"""Scenes."""

from tischrunde.campaign import Library
from tischrunde.web.sitting import Sitting


def register(library: Library) -> None: ...


def scenes_tab(sitting: Sitting) -> None: ...
