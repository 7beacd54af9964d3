"""A small picture of a scene's map, with nothing to tap."""

from tischrunde.engine import PARTY, World
from tischrunde.hexes import Hex
from tischrunde.i18n import Language
from tischrunde.web.kit import Node, node


def map_thumbnail(world: World, say: Language) -> Node:
    board = world.board

    def cell(at: Hex) -> Node:
        token = None
        if figure := world.standing.get(at):
            shape = "vignette-foe" if world.opposed(PARTY, figure.side) else "vignette-friend"
            token = node(shape, say(figure)[0])
        return node(f"vignette-hex vignette-{board.terrain(at).name.lower()}", token)

    rows = (
        node("vignette-row", *(cell(Hex.at(column, row)) for column in range(board.width)))
        for row in range(board.height)
    )
    return node("vignette", node("vignette-map", *rows, style=f"--columns: {board.width}"))
