"""Kerrling, as the rest of the program sees it."""

from typing import Any

from tischrunde.board import Board
from tischrunde.engine import FOES, Aim, Card, Event, Offer, RuleSet, Scene, Status, Viewer, evolve
from tischrunde.i18n import Name, _
from tischrunde.rulesets.kerrling.rules import turn
from tischrunde.rulesets.kerrling.rules.actions import MOVE, Move, Strike, walker
from tischrunde.rulesets.kerrling.rules.world import Figure, Tables, World
from tischrunde.tabletop.map.drawn_scene import opening_with_scene
from tischrunde.tabletop.map.pathfinding import Pathfinder
from tischrunde.tabletop.map.walking import enemies

MAP = ". . A . . . # . g\n" + " . . . . . . . . .\n. . . . . . . . .\n" * 3


class Kerrling(RuleSet[World]):
    id, name, package = "kerrling", Name("Kerrling", "Kerrling"), "tischrunde.rulesets.kerrling"
    world_type, figure_type, tables_type = World, Figure, Tables
    start_fight, due = staticmethod(turn.NextTurn), staticmethod(turn.due)

    def to_act(self, view: World) -> list[str]:
        return view.to_act()

    def skirmish(self, tables: Any) -> tuple[Name, list[Event[Any]]]:
        yard, geese = Name("Der Hof", "The Yard"), Name("Gänse", "Geese")
        hero = Figure(name=Name("Ada", "Ada"), health=18, max_health=18, pluck=8)
        goose = evolve(hero, name=Name("Gans", "Goose"), pluck=7, side=FOES, creature=True)
        scene = Scene(id="yard", name=yard, board=Board.drawn(MAP))
        return yard, opening_with_scene(tables, scene, MAP, geese, {"A": hero, "g": goose})

    def offers(self, view: World, figure_id: str, aim: Aim) -> list[Offer]:
        if figure_id not in view.to_act():
            return []
        paths = Pathfinder(walker(view, figure_id))
        found, foes = [], enemies(view, view.figure(figure_id))
        for foe in [foe for foe in foes if foe.at == aim.at] or foes[:1]:
            path = paths.cut(paths.next_to(foe), MOVE)
            strike = Strike(figure_id, foe.id, path=path)
            refusal = strike.refusal(view)
            chance = None if refusal else strike.plan(view, path).check.success
            offer = Offer(label=_("Lash out"), command=strike, path=path, target=foe.at)
            found.append(evolve(offer, chance=chance, refusal=refusal))
            found.append(Offer(label=_("Close in"), command=Move(figure_id, path=path), path=path))
        found.append(Offer(label=_("Stay put"), command=Move(figure_id), minor=bool(found)))
        return sorted(found, key=lambda offer: offer.refusal is not None)

    def table_offers(self, view: World, viewer: Viewer) -> list[Offer]:
        start = Offer(label=_("Start the fight"), command=turn.NextTurn())
        end = Offer(label=_("End the fight"), command=turn.EndFight(), minor=True)
        return [end if view.fight else start] if viewer.game_master else []

    def status(self, view: World) -> Status | None:
        title = _("Bout {number}", number=view.fight.turn if view.fight else 0)
        return Status(title=title, steps=(), current=0) if view.fight else None

    def card(self, view: World, figure_id: str) -> Card:
        own = view.figure(figure_id)
        health, pluck = ("?", "?") if own.veiled else (own.health, own.pluck)
        summary = _("Pluck {value}", value=pluck)
        return Card(health=health, kind="", summary=summary, state="" if own.up else "out")


RULES = Kerrling()
