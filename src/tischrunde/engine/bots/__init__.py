"""The protocol that bots fulfil, and the simplest bot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from tischrunde.engine.figure import PARTY, FigureId, Order, SideId
from tischrunde.engine.offers import Aim, Offer
from tischrunde.engine.records import Command
from tischrunde.engine.requests import Choice
from tischrunde.engine.world import Viewer, W, World
from tischrunde.i18n import Language, in_context

W_contra = TypeVar("W_contra", bound=World, contravariant=True)


class Temper(StrEnum):
    """How a bot plays."""

    BOLD = "bold"
    CAREFUL = "careful"
    PLAIN = "plain"
    """Only walks up and strikes. It is the yardstick for the others."""

    def localize(self, language: Language) -> str:
        words = {
            Temper.BOLD: in_context("bot", "bold"),
            Temper.CAREFUL: in_context("bot", "careful"),
            Temper.PLAIN: in_context("bot", "plain"),
        }
        return language(words[self])


class Bot(Protocol[W_contra]):
    """Picks moves from one seat's view. It keeps no state and rolls no dice, so fights repeat."""

    @property
    def orders(self) -> Mapping[str, Order]:
        """Standing orders that spare it questions to which it always gives the same answer."""

    def act(self, view: W_contra, figure: FigureId) -> Command[Any]:
        """A legal command for a figure in `to_act`. It is asked again while the figure is due."""

    def choose(self, view: W_contra, choice: Choice[Any]) -> str:
        """The key of the option that it takes."""


@dataclass(frozen=True)
class FirstOfferBot:
    """The bot of a rule set that has none of its own. It takes the table's proposal."""

    offers: Callable[[Any, FigureId, Aim], Sequence[Offer]]
    orders: Mapping[str, Order] = field(default_factory=dict)

    def act(self, view: World, figure: FigureId) -> Command[Any]:
        return next(o.command for o in self.offers(view, figure, Aim()) if o.refusal is None)

    def choose(self, view: World, choice: Choice[Any]) -> str:
        return choice.options[0]


def viewer_for(world: World, side: SideId) -> Viewer:
    """The seat of a bot that plays a whole side."""
    return Viewer(figures=frozenset(f.id for f in world.figures.values() if f.side == side))


def view_of_side(world: W, side: SideId) -> W:
    """The world as a side's bots know it. Only the party has to explore the map and try locks."""
    view = world.seen_by(viewer_for(world, side))
    if out := tuple(key for key in world.out_before_fight if key in view.figures):
        view = view.replace(out_before_fight=out)
    return view.with_scene(world.scene) if world.scene and side != PARTY else view
