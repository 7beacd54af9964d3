"""The ready fight that the first start offers."""

from collections import Counter
from decimal import Decimal
from itertools import cycle, islice
from typing import Any

from tischrunde.board import Board
from tischrunde.engine import Event, Scene, evolve
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha.rules.character.creatures import creature_named
from tischrunde.rulesets.alpha.rules.character.derived import equipped, skill_points
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.map.drawn_scene import opening_with_scene

NAME = Name("Der alte Zollturm", "The Old Toll Tower")
TEXT = Name(
    "Im Zollturm brennt Licht, obwohl hier seit Jahren niemand mehr Zoll erhebt. "
    "Auf der Brücke liegt ein Seil quer. Dann kichert etwas.",
    "A light burns in the toll tower, though nobody has taken a toll here for years. "
    "A rope lies across the bridge. Then something giggles.",
)
MAP = """
T T T . . . ~ ~ . . . # # # # .
 T T . . . . ~ ~ . . # . . . # .
T . . . . . ~ ~ . . # . . h # .
 . . . . . . ~ ~ . . . . . # . .
. . . H . . : ~ . . 2 # # # . .
 . . . . . . . . . . . . . . . .
. . . . B . . . . 1 . . . . . .
 . . . . . . . . . . . . . . : :
. . . O . . ~ : . . 3 . . : : .
 . . . . . ~ ~ . . . . . . . . T
T . . . . ~ ~ . . . . . . . T T
 T T . . . ~ ~ . . . . . . T T T
T T T . . ~ ~ . . . . . T T T T
"""


def party(tables: Tables) -> dict[str, Figure]:
    """The three characters, by their letter on the map."""

    def character(name: str, kind: str, hit_points: int, **values: Any) -> Figure:
        figure = Figure(
            name=Name(name, name),
            character_class=kind,
            health=hit_points,
            max_health=hit_points,
            level=2,
            xp=2500,
            money=Decimal(40),
            **values,
        )
        # The points go round the first skills of the list, beginning at another for each.
        some = list(tables.skills)[len(name) :][:3] or tables.skills
        skills = dict(Counter(islice(cycle(some), skill_points(tables, figure))))
        return equipped(tables, evolve(figure, skills=skills, items={"ration": 2, **figure.items}))

    return {
        "B": character(
            "Brandt",
            "fighter",
            14,
            might=15,
            constitution=14,
            reflexes=12,
            essence=8,
            weapon="sword",
            armour="chain",
            shield="shield",
        ),
        "H": character(
            "Hilde",
            "specialist",
            11,
            intuition=13,
            reflexes=17,
            wits=15,
            bonus_category="ranged",
            weapon="bow",
            armour="leather",
            items={"dagger": 1},
        ),
        "O": character(
            "Osk",
            "mage",
            8,
            essence=16,
            might=7,
            wits=13,
            bonus_category="defence",
            weapon="dagger",
        ),
    }


def skirmish(tables: Tables) -> tuple[Name, list[Event[Any]]]:
    scene = Scene(
        id="bridge", name=Name("An der Brücke", "At the bridge"), text=TEXT, board=Board.drawn(MAP)
    )
    goblin = creature_named(tables, "goblin")
    gang = {str(n): evolve(goblin, name=numbered(goblin.name, n)) for n in (1, 2, 3)}
    figures = party(tables) | gang | {"h": creature_named(tables, "hedge_mage")}
    return NAME, opening_with_scene(tables, scene, MAP, Name("Turmbande", "Tower gang"), figures)
