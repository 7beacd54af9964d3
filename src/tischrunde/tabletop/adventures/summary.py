"""What an adventure holds, in a few words."""

from typing import Any

from tischrunde.engine import Scene
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.adventures.adventure import Adventure


def scene_summary(adventure: Adventure[Any], scene: Scene) -> Localizable:
    board, people, objects = scene.board, len(adventure.people_of(scene.id)), len(scene.objects)
    parts = (
        f"{board.width} × {board.height}" if board else _("no map"),
        (_("1 figure") if people == 1 else _("{count} figures", count=people)) if people else None,
        (_("1 object") if objects == 1 else _("{count} objects", count=objects))
        if objects
        else None,
    )
    return Joined(parts, " · ")
