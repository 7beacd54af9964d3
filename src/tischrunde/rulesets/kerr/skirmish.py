"""The ready fight that the first start offers."""

from decimal import Decimal
from typing import Any

from tischrunde.board import Board
from tischrunde.engine import Event, Scene, evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creation import money_left
from tischrunde.rulesets.kerr.rules.character.creatures import creature_figure
from tischrunde.rulesets.kerr.rules.character.gear import equipped
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.map.drawn_scene import opening_with_scene

NAME = Name("Die Furt bei Chalaks Hecke", "The Ford at Chalak’s Hedge")
TEXT = Name(
    "Nebel hängt über der Furt. Zwischen den Mauerresten am Ufer regt sich etwas, "
    "und es riecht nach offenem Grab.",
    "Mist hangs over the ford. Something stirs among the ruined walls on the bank, "
    "and the air smells of an open grave.",
)
MAP = """
T T . . . . . . . . . . . . ~ ~
 T T . . . . . . # # # . . . ~ ~
T T . . . . . . . . . # . . . ~
 T . . F . : . . . . . . . . ~ ~
. . . . . G . . . . 2 . . . . ~
 . . . . . . # . . . . . . . : :
. . . . . A . . . . 1 . . . : g
 . . . . . . . . . . . . . . ~ ~
. T T . . Y . . : . 3 . . . ~ ~
 T T . . . . . . . . . . . ~ ~ ~
T T T . . . . . # # # . . ~ ~ ~
 T T . . . . . . . . # . ~ ~ ~ ~
T T T . . . . . . . . . ~ ~ ~ ~
"""


def party(tables: Tables) -> dict[str, Figure]:
    """The four starting characters, by their letter on the map."""

    def character(name: Name, species: str, st: int, **values: Any) -> Figure:
        ma = tables.species[species].ma
        figure = Figure(name=name, species=species, health=st, max_health=st, ma=ma, **values)
        figure = equipped(tables, figure)
        return evolve(figure, money=max(Decimal(0), money_left(tables, figure)))

    return {
        "A": character(
            Name("Alrik", "Alrik"),
            "human",
            11,
            dx=13,
            iq=8,
            skills=("sword", "shield", "knife"),
            items={"knife": 1},
            weapon="medium_sword",
            armour="leather",
            shield="small_shield",
        ),
        "G": character(
            Name("Gropp der Grobe", "Gropp the Gruff"),
            "orc",
            14,
            dx=11,
            iq=7,
            skills=("axe", "shield"),
            items={"club": 1},
            weapon="axe",
            armour="cloth",
            shield="small_shield",
        ),
        "Y": character(
            Name("Ylva", "Ylva"),
            "elf",
            8,
            dx=12,
            iq=12,
            skills=("gather_energy", "healing", "knife"),
            school="green",
            items={"healer_kit": 1, "ration": 3},
            weapon="knife",
        ),
        "F": character(
            Name("Fenja", "Fenja"),
            "human",
            10,
            dx=13,
            iq=9,
            skills=("bow", "polearm", "swimming"),
            items={"arrows": 20, "medium_spear": 1, "torch": 2},
            weapon="hunting_bow",
            armour="cloth",
        ),
    }


def skirmish(tables: Tables) -> tuple[Name, list[Event[Any]]]:
    scene = Scene(
        id="ford",
        name=Name("An der Furt", "At the ford"),
        text=TEXT,
        board=Board.drawn(MAP),
        ambience="woods",
    )
    ghoul = creature_figure(tables.creatures["ghoul"])
    figures = party(tables) | {
        str(n): evolve(ghoul, name=numbered(ghoul.name, n)) for n in (1, 2, 3)
    }
    figures["g"] = creature_figure(tables.creatures["gargoyle"])
    return NAME, opening_with_scene(tables, scene, MAP, Name("Gruft", "Crypt"), figures)
