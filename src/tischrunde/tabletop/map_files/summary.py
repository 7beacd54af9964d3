"""What a map holds, in one line."""

from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.map_files.dungeon import Dungeon


def summary(dungeon: Dungeon) -> Localizable:
    board = dungeon.board
    secret = sum(door.secret for door in board.doors)
    counts = (
        (_("Wall segments"), len(board.walls.segments)),
        (_("Doors"), len(board.doors) - secret),
        (_("Secret doors"), secret),
        (_("Lights"), len(dungeon.lights)),
        (_("Notes"), len(dungeon.notes)),
        (_("Exits"), len(dungeon.ways_out)),
    )
    size = _("{columns} × {rows} hexes", columns=board.width, rows=board.height)
    listed = (Joined(count, ":\N{NO-BREAK SPACE}") for count in counts if count[1])
    return Joined((size, *listed), " · ")
