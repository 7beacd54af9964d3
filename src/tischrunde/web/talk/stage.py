"""What stands under a scene's picture and text, or beside its map."""

from tischrunde.web.kit import box
from tischrunde.web.table.log import Log
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.talk.people import People


def scene_sections(selection: MapSelection, log: Log) -> None:
    """Draw the sections. Each keeps itself current, and is empty while it has nothing to show."""
    with box("here"):
        People(selection, log)
