"""What one reader saw at one moment. It is taken from their view, so it can hold no secret."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from tischrunde.engine import PARTY, Attitude, Figure, FigureId, SceneId, SideId, World
from tischrunde.i18n import Name

Fate: TypeAlias = Literal["", "dead", "down", "surrendered", "fled"]


@dataclass(frozen=True)
class Actor:
    name: Name
    camp: SideId
    """Its side, or the party's if it is an ally."""
    fate: Fate
    fights: bool


@dataclass(frozen=True)
class Glimpse:
    scene: SceneId | None
    title: Name | None
    text: Name | None
    turn: int | None
    """The turn of the fight, if there is one."""
    actors: Mapping[FigureId, Actor]


def outline(world: World) -> object:
    """What has to change in a world for the story to take another look at it."""
    in_play = world.scenes_in_play
    foggy = any(world.scenes[scene].fog for scene in in_play if scene)
    figures = [
        (f.id, f.scene, f.side, min(f.health, 1), f.surrendered, f.at is None, f.unaware, unseen)
        for f in world.figures.values()
        if f.scene in in_play or f.side == PARTY
        for unseen in (world.concealed(f) if foggy else f.hidden,)
    ]
    described = [(s.name, bool(s.text)) for s in world.scenes.values() if s.id in in_play]
    return in_play, described, world.attitudes, figures


def glimpse(view: World) -> Glimpse:
    scene = view.scene
    return Glimpse(
        scene=view.shown,
        title=scene.name if scene else None,
        text=scene.text if scene else None,
        turn=view.fight.turn if view.fight else None,
        actors={
            figure.id: _actor(view, figure)
            for figure in view.figures.values()
            if figure.scene == view.shown
        },
    )


def camp_of(world: World, side: SideId) -> SideId:
    return PARTY if world.attitude(side) is Attitude.ALLIED else side


def _actor(view: World, figure: Figure) -> Actor:
    fate: Fate = ""
    if figure.health <= 0:
        fate = "dead" if view.is_dead(figure.id) else "down"
    elif figure.surrendered:
        fate = "surrendered"
    elif view.fight and figure.at is None:
        fate = "fled"
    fights = not (fate or view.stays_out(figure) or view.rider_of(figure.id))
    return Actor(figure.name, camp_of(view, figure.side), fate, fights)
