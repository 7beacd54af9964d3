"""The data that a rule set hands to a screen: log lines, prompts and cards, in no language yet."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, Generic, Literal, TypeAlias

from tischrunde.dice import Throw
from tischrunde.engine.copying import immutable
from tischrunde.engine.figure import FigureId, SceneId, SideId
from tischrunde.engine.thing import ThingId
from tischrunde.engine.world import Viewer, W
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Language, Localizable, Name, Text

Tone: TypeAlias = Literal["", "good", "bad", "critical"]


@dataclass(frozen=True)
class Reader(Generic[W]):
    """Whoever reads the log, and the world in which a line looks up names."""

    world: W
    viewer: Viewer

    def figure(self, figure: FigureId) -> Any:
        """The rule set's figure, also if it has left the table."""
        return self.world.figures.get(figure) or self.world.departed[figure]

    def name(self, figure: FigureId) -> Name:
        name: Name = self.figure(figure).name
        return name

    def side(self, side: SideId) -> Name:
        return self.world.sides[side]

    def scene(self, scene: SceneId) -> Name | None:
        """The scene's name, unless it has been deleted."""
        found = self.world.scenes.get(scene)
        return found.name if found else None

    def knows_side(self, side: SideId) -> bool:
        """Whether a line may say anything of the side."""
        return True

    def ware(self, key: str) -> Localizable:
        return self.world.tables.wares.get(key, key)

    def knows(self, figure: FigureId) -> bool:
        """Whether the figure's values may show in a line."""
        return not self.figure(figure).secret or self.viewer.plays(figure)


@dataclass(frozen=True, kw_only=True)
class Line:
    """A line of the log. A title opens a card; a line without one joins its action's last card."""

    title: Localizable | None = None
    throw: Throw | None = None
    text: Localizable | None = None
    verdict: Localizable | None = None
    tone: Tone = ""
    detail: Localizable | None = None
    heading: bool = False
    """Whether the title stands between cards, like "Turn 3"."""
    read_aloud: bool = False
    """Whether the text is the game master's description of a place, in Markdown."""
    pop: tuple[FigureId, Localizable] | None = None
    """A figure, and the text that floats up from its token."""
    gains: tuple[tuple[FigureId, ThingId], ...] = ()
    """Who has come by which thing, for its player's screen to point out."""
    event: str = ""
    """The kind of the event that it came from. The log fills it in."""
    changed: tuple[str, ...] = ()
    """The paths of the rules that it changes."""


@dataclass(frozen=True)
class ModifierText:
    """A modifier's text, with the cause under which the rule book explains it."""

    cause: str
    text: Localizable

    def localize(self, language: Language) -> str:
        return language(self.text)


def modifiers_in(words: Localizable | None) -> Iterator[ModifierText]:
    if isinstance(words, ModifierText):
        yield words
    elif isinstance(words, Joined | Text):
        for part in words.parts if isinstance(words, Joined) else words.params.values():
            yield from modifiers_in(part)


@dataclass(frozen=True)
class Option:
    key: str
    label: Localizable


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A request as it is shown to whoever answers it."""

    title: Localizable
    detail: Localizable | None = None
    chance: Fraction | None = None
    good: frozenset[int] | None = None
    """For the pad of real dice: which results succeed."""
    options: tuple[Option, ...] = ()
    target: Hex | None = None


@dataclass(frozen=True, kw_only=True)
class Status:
    """Where a fight stands, for the strip above the map."""

    title: Localizable
    steps: tuple[Localizable, ...]
    current: int
    side: SideId | None = None


@immutable
class Card:
    """A figure in a few words, for the party list and its token."""

    _: KW_ONLY
    health: Localizable
    kind: Localizable
    summary: Localizable
    doing: Localizable | None = None
    state: Literal["", "out", "dead"] = ""
    stance: Literal["", "kneeling", "lying", "flying"] = ""
    shield: Literal["", "arm", "back"] = ""
    energy: int = 0
    shots: Localizable | None = None
    """In a fight, whether the weapon in hand is loaded and what is left to shoot with."""
