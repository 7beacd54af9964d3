"""Commands, which ask for something, and events, which say what happened."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from dataclasses import field
from typing import Any, ClassVar, Generic, Literal, Protocol, dataclass_transform

from typing_extensions import TypeVar

from tischrunde.engine.copying import evolve, immutable
from tischrunde.engine.display import Line, Reader
from tischrunde.engine.figure import Figure, FigureId
from tischrunde.engine.world import W, World
from tischrunde.i18n import Joined, Localizable, Refusal, _

W_co = TypeVar("W_co", bound=World, covariant=True)
F = TypeVar("F", bound=Figure, default=Figure)


class Game(Protocol[W_co]):
    """What a procedure sees. Read `world` again after every `await`: others act meanwhile."""

    @property
    def world(self) -> W_co: ...

    def fresh_id(self) -> str:
        """An id that no other action uses, even after an undo."""


def possible_ids(record: object) -> Iterator[str]:
    """The strings and the figures' ids in a record's or request's fields, alone or in a tuple."""
    fields = (value if isinstance(value, tuple) else (value,) for value in vars(record).values())
    values = (v.id if isinstance(v, Figure) else v for field in fields for v in field)
    return (value for value in values if isinstance(value, str))


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record:
    """The base of events and commands. Subclasses are frozen dataclasses, stored by `kind`.

    To change a stored shape, raise `version` and teach `upgrade` the step. See docs/formats.md.
    """

    kind: ClassVar[str]
    version: ClassVar[int]
    named: ClassVar[list[type[Record]]] = []
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    def __init_subclass__(cls, kind: str | None = None, version: int = 1) -> None:
        super().__init_subclass__()
        immutable(cls)
        if kind:
            cls.kind, cls.version = kind, version
            Record.named.append(cls)

    @classmethod
    def upgrade(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """The data of an older `version`, as the next version holds it."""
        raise NotImplementedError(f"{cls.kind} has no upgrade from version {version}")

    def named_figures(self, world: World) -> list[Figure]:
        """The figures that its fields name, also if they have departed."""
        ids = possible_ids(self)
        return [figure for i in ids if (figure := world.figures.get(i) or world.departed.get(i))]


class Event(Record, Generic[W]):
    """A result, in ids and numbers. A procedure awaits an event to apply and record it."""

    reveals: ClassVar[bool] = False
    """Whether it shows the players something new, so that its move cannot be taken back."""
    everywhere: ClassVar[bool] = False
    """Whether all parts of a split party may read of it. Any other stays in its figures' scene."""

    def apply(self, world: W) -> W:
        """The world after the event. It consults no rule, so no rule change rewrites the past."""
        return world

    def log_line(self, reader: Reader[W]) -> Line | None:
        return None

    def recap_line(self, reader: Reader[W]) -> Localizable | None:
        """A sentence for the story so far, in the present tense and without dice. Most have none.

        It reaches the same readers as the log's line. Scenes and fights are told without it.
        """
        return None

    def audience(self, world: W) -> tuple[FigureId, ...] | None:
        """Whose players may read of it, given the world that it left. `None` is everyone.

        An event is as secret as the figures in its `figure` and `target` fields.
        """
        ids = (self.__dict__.get("figure"), self.__dict__.get("target"))
        return world.audience_of(*(i for i in ids if isinstance(i, str)))

    def __await__(self) -> Generator[Event[W], None, None]:
        yield self


class GameMasterEvent(Event):
    """An event that no player may read of."""

    def audience(self, world: World) -> tuple[()]:
        return ()


class FigureEvent(Event[W], Generic[W, F]):
    """An event that changes one figure. A subclass says how, in `changed`."""

    figure: FigureId

    def changed(self, figure: F) -> F:
        """The figure after the event."""
        raise NotImplementedError

    def apply(self, world: W) -> W:
        figure: Any = world.figures[self.figure]
        return world.with_figure(self.changed(figure))


class PrivateFigureEvent(FigureEvent[W, F]):
    """A `FigureEvent` whose line is only for readers who may know the figure's values."""

    def private_line(self, reader: Reader[W]) -> Line:
        raise NotImplementedError

    def log_line(self, reader: Reader[W]) -> Line | None:
        return self.private_line(reader) if reader.knows(self.figure) else None


class Waivable(Refusal):
    """A refusal that the game master may lift by sending the command again with `overrule`."""

    @staticmethod
    def together(objections: Sequence[Waivable]) -> Waivable:
        """One refusal that names all, because one `overrule` lifts all. It has the first code."""
        first, *others = objections
        reasons = Joined((objection.text for objection in objections), " ")
        return Waivable(first.code, "{reasons}", reasons=reasons) if others else first


class Command(Record, Generic[W]):
    """One action: `check` says whether it may begin, and `run` is its procedure."""

    sender: ClassVar[Literal["anyone", "player", "game master", "rules"]] = "player"
    """Who may send it besides the game master. "player" is the one who plays the `actor`."""

    overrule: bool = field(default=False, kw_only=True)

    @property
    def actor(self) -> FigureId | None:
        """The figure that a player must play to send it."""
        figure = getattr(self, "figure", None)
        return figure if isinstance(figure, str) else None

    @property
    def occupies(self) -> str | None:
        """What no second open action may occupy meanwhile, usually the acting figure."""
        return None

    @property
    def covert(self) -> bool:
        """Whether the players must not learn of it, not even that it lapsed or was cancelled."""
        return False

    def check(self, world: W) -> None:
        """Raise a `Refusal` if the command is not possible. Also runs on players' views."""

    async def run(self, game: Game[W]) -> None:
        raise NotImplementedError

    def removes(self, world: W) -> frozenset[FigureId]:
        """The figures that it takes out of their scene, and so out of their open actions."""
        return frozenset()

    def setting(self, world: W) -> W:
        """The world in which it is checked and run: for a figure's own action, `around` that."""
        return world.around(self.actor) if self.sender != "game master" else world

    def admit(self, world: W) -> None:
        """`check` in its `setting`. While the party is split, no figure acts on another scene."""
        if world.apart and self.sender == "player" and not self.overrule:
            scenes = set(map(world.scene_of, self.named_figures(world)))
            if len(scenes.intersection(world.scenes_in_play)) > 1:
                # The game master is not asked to allow what would then be refused.
                if evolve(self, overrule=True).refusal(world):
                    raise Refusal("elsewhere", "That does not reach into another scene.")
                raise Waivable("elsewhere", "That does not reach into another scene.")
        self.check(self.setting(world) if world.apart else world)

    def petition_text(self, view: W) -> Localizable:
        """What the game master reads when a player asks to send it despite a `Waivable`."""
        return Joined((view.figure(self.actor or ""), self.kind), ": ")

    def refusal(self, world: W) -> Refusal | None:
        try:
            self.admit(world)
        except Refusal as refusal:
            return refusal
        return None


class FigureCommand(Command[W]):
    """An action of a figure, or on one. The figure has no second one open meanwhile."""

    figure: FigureId

    @property
    def occupies(self) -> str:
        return self.figure


class UnknownCommand(Command[Any]):
    """Stands in the history for a stored command that today's code cannot read. It never runs."""

    kind = "unknown"
    sender = "rules"

    figure: FigureId | None

    def check(self, world: World) -> None:
        raise Refusal(
            "too-late",
            "An older version of Tischrunde played part of that, so it can no longer be changed.",
        )


class Lapsed(Event, kind="lapsed"):
    """An open action ended because what it waited for had become impossible."""

    figure: FigureId | None
    code: str
    covert: bool = False

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return () if self.covert else super().audience(world)

    def log_line(self, reader: Reader) -> Line:
        return Line(text=_("The action is no longer possible and ends here."))


class Cancelled(Event, kind="cancelled"):
    """The game master ended an open action, or it could not be resumed after an upgrade."""

    figure: FigureId | None
    unresumable: bool = False
    covert: bool = False

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return () if self.covert else super().audience(world)

    def log_line(self, reader: Reader) -> Line:
        if not self.unresumable:
            return Line(text=_("The game master cancels the action."))
        if self.figure:
            what = _(
                "An action of {name} could not be resumed and was cancelled.",
                name=reader.name(self.figure),
            )
        else:
            what = _("An open action could not be resumed and was cancelled.")
        return Line(text=Joined((what, _("What it had done so far stands.")), " "), tone="bad")


class Corrected(Event, kind="mended"):
    """A move was taken back, or with the two totals, a mistyped throw was corrected."""

    figure: FigureId | None
    mistyped: int | None = None
    corrected: int | None = None
    readers: tuple[FigureId, ...] | None = None
    """Whose players may read of it, if the throw or the move was secret."""

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return super().audience(world) if self.readers is None else self.readers

    def log_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure) if self.figure else None
        if self.mistyped is None or self.corrected is None:
            return Line(title=_("A move was taken back"), text=name)
        change: Localizable | None = None
        if self.figure is None or reader.knows(self.figure):
            change = _("{new} instead of {old}", new=self.corrected, old=self.mistyped)
        return Line(title=_("A throw was corrected"), text=Joined((name, change), ": "))
