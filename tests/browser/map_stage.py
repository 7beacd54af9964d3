"""A page with nothing but the map, for test_map.py. A pick moves the hero there."""

import sys
from dataclasses import replace

from nicegui import ui

from tischrunde.board import Board
from tischrunde.engine import Scene
from tischrunde.hexes import Hex, flood, path_to
from tischrunde.i18n import ENGLISH, Name
from tischrunde.web.hexmap import HexMap, Overlay, Token
from tischrunde.web.server import wait_for_slow_pages

BOARD = Board.blank(24, 16)
SCENE = Scene(id="ford", name=Name("Furt", "Ford"), board=BOARD)


@ui.page("/", reconnect_timeout=60)
def stage(hidden: bool = False):
    hero = Token("hero", "<b>", "Jörg & Söhne <b>", Hex.at(18, 8))
    ghoul = Token("ghoul", "G", "Ghoul", Hex.at(20, 9), side=1, pop=("old", "−3"))

    def reach():
        return flood(hero.at, 3, lambda h: 1 if h in BOARD and h != ghoul.at else None)

    def show():
        ways = {h: (way.previous, True) for h, way in reach().items() if way.previous}
        hex_map.show(SCENE, [hero, ghoul], (), Overlay(reach=ways), hero.at)

    def pick(h):
        nonlocal hero, ghoul
        picks.text += f"({h.column},{h.row})"
        if h == ghoul.at:
            ghoul = replace(ghoul, pop=(picks.text, "−8"))
        elif h in reach():
            hero = replace(hero, at=h, trail=path_to(reach(), h))
        show()

    picks = ui.label().classes("picks")
    with ui.element().style("position: fixed; inset: 100px 0 0") as frame:
        hex_map = HexMap(pick, ENGLISH)
    frame.visible = not hidden
    ui.button("Toggle", on_click=lambda: frame.set_visibility(not frame.visible))
    show()


if __name__ == "__main__":
    wait_for_slow_pages()
    ui.run(host="127.0.0.1", port=int(sys.argv[1]), reload=False, show=False)
