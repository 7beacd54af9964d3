"""A small picture of a scene's map, with nothing to tap."""

from urllib.parse import quote

from tischrunde.engine import PARTY, World
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex
from tischrunde.i18n import Language
from tischrunde.web.kit import Node, node
from tischrunde.web.lobby.floor_plan import floor_plan


def map_thumbnail(world: World, say: Language) -> Node:
    board, scene = world.board, world.scene
    if scene and (board.walls or scene.flat_topped or scene.look is not Look.COUNTRY):
        plan = f"url(data:image/svg+xml,{quote(floor_plan(scene))})"
        return node("vignette", style=f"background: #0f0e0c {plan} center / contain no-repeat")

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
