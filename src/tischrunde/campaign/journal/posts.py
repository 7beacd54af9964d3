"""A post as it is stored: a line of chat, a whisper, a handout or a seat's notes."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from tischrunde.engine import FigureId
from tischrunde.i18n import Localizable, Name, _

Kind = Literal["chat", "whisper", "handout", "notes"]


@dataclass(frozen=True)
class Person:
    """A seat under the name that it had when something was written."""

    seat: str
    game_master: bool
    name: Name | None = None
    figure: FigureId | None = None
    """The figure that it was addressed by, or that it spoke as."""

    @property
    def label(self) -> Localizable:
        return _("Game master") if self.game_master else self.name or _("Guest")


@dataclass(frozen=True, kw_only=True)
class Post:
    id: int = 0
    kind: Kind
    seat: str
    speaker: Person
    to: tuple[Person, ...] | None = None
    """Who may read it besides its writer. `None` is everyone."""
    heard_by: tuple[str, ...] | None = None
    """For words spoken while the party is split, the seats that were in the speaker's scene."""
    elsewhere: Name | None = None
    """The name of that scene, unless it was in the spotlight."""
    meant_for: tuple[Person, ...] | None = ()
    """The readers of a handout that is kept for later, while its `to` is empty."""
    removed: bool = False
    """Whether a handout is removed. It keeps its row and picture, so it can be restored."""
    adventure: str | None = None
    """The adventure that a handout came with, until it is edited or handed out. An undo of the
    adventure takes it along, and a redo brings it back."""
    title: str = ""
    text: str
    picture: str | None = None
    after: int
    """The newest commit at the time, which fixes its place in the log."""
    made: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def is_kept(self) -> bool:
        return self.to == ()

    @property
    def is_public(self) -> bool:
        return self.to is None and self.heard_by is None

    @property
    def readers(self) -> tuple[Person, ...] | None:
        """Who has a handout, or is to get it."""
        return self.meant_for if self.is_kept else self.to

    def reaches(self, seat: str) -> bool:
        if self.removed or (self.heard_by is not None and seat not in self.heard_by):
            return False
        return self.to is None or seat == self.seat or any(p.seat == seat for p in self.to)
