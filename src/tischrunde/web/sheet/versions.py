"""Saving a builder's draft with the seat, together with the earlier drafts that it replaced."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Literal, TypeAlias

from pydantic import TypeAdapter, ValidationError

from tischrunde.campaign.seats.drafts import Drafts, Topic
from tischrunde.web.sheet.draft import CharacterDraft, D

MAX_EARLIER = 6
NOT_STORED = {"tables", "may_overspend", "earned"}
"""The fields of a draft that are no choices. They are filled in afresh."""

Origin: TypeAlias = Literal["by hand", "rolled", "sent"]


@dataclass(frozen=True)
class StoredVersion:
    choices: dict[str, Any]
    origin: Origin = "by hand"


@dataclass(frozen=True)
class StoredVersions:
    start: dict[str, Any] | None
    """For the rework of a figure, the choices that it began with."""
    current: StoredVersion
    earlier: tuple[StoredVersion, ...]


@dataclass(frozen=True)
class Version(Generic[D]):
    draft: D
    origin: Origin = "by hand"


class Versions(Generic[D]):
    """A draft and its earlier versions, saved after each change.

    If saving raises a `Refusal`, the change still holds here.
    """

    def __init__(self, drafts: Drafts, start: D, figure: str | None = None) -> None:
        """`start` is a blank draft, or that of the `figure` which is being reworked."""
        self._drafts, self.start = drafts, start
        self._topic = Topic(f"character {figure}" if figure else "character", StoredVersions)
        self._stored_start = choices_of(start) if figure else None
        self._current = Version(start)
        self.earlier: list[Version[D]] = []
        """The drafts to go back to, the newest first."""
        self.lost_choices = False
        """Whether some of the kept draft no longer fitted."""
        if stored := drafts.get(self._topic):
            self._resume(stored)

    @property
    def draft(self) -> D:
        return self._current.draft

    def edit(self, draft: D) -> None:
        self._current = Version(draft)
        self._save()

    def replace(self, draft: D) -> None:
        """Switches to a draft that the player did not make. Only the last such one is kept."""
        self.earlier = [version for version in self.earlier if version.origin != "rolled"]
        self._switch(Version(draft, "rolled"))
        self._save()

    def go_back(self, version: Version[D]) -> None:
        self._switch(Version(version.draft, "rolled" if version.origin == "rolled" else "by hand"))
        self._save()

    def mark_sent(self) -> None:
        """Starts afresh, and keeps the sent draft: the game master can take its arrival back."""
        if self._stored_start is None:
            self.earlier = [version for version in self.earlier if version.origin == "by hand"]
            self._current = Version(self.draft, "sent")
            self._switch(Version(self.start))
            self._save()

    def _switch(self, version: Version[D]) -> None:
        seen, earlier = [self.start.figure, version.draft.figure], []
        for other in (self._current, *self.earlier):
            if other.draft.figure not in seen:
                seen.append(other.draft.figure)
                earlier.append(other)
            elif other.origin == "by hand" and other.draft.figure == version.draft.figure:
                version = Version(version.draft)  # A roll can come out as the player made it.
        self._current, self.earlier = version, earlier[:MAX_EARLIER]

    def _resume(self, stored: StoredVersions) -> None:
        self._current = self._read(stored.current)
        self.earlier = [self._read(version) for version in stored.earlier]
        if stored.start != self._stored_start:  # The figure has changed since.
            self._switch(self._read(StoredVersion(self._still_open(stored))))
        else:
            kept = choices_of(self.draft)
            self.lost_choices = any(kept.get(k) != v for k, v in stored.current.choices.items())

    def _still_open(self, stored: StoredVersions) -> dict[str, Any]:
        """The choices of an unsent rework about which the figure is as it was."""
        before, now = stored.start or {}, self._stored_start or {}
        return {k: v for k, v in stored.current.choices.items() if before.get(k) == now.get(k)}

    def _read(self, stored: StoredVersion) -> Version[D]:
        """Reads a stored draft. A choice that no longer reads falls back to the start's."""
        adapter, usual = _adapter(type(self.start)), choices_of(self.start)
        fixed = {name: getattr(self.start, name) for name in NOT_STORED}
        choices = usual | stored.choices
        try:
            draft = adapter.validate_python(choices | fixed)
        except ValidationError as error:
            unreadable = {str(problem["loc"][0]) for problem in error.errors()}
            draft = adapter.validate_python(choices | {k: usual[k] for k in unreadable} | fixed)
        return Version(draft.refit(), stored.origin)

    def _save(self) -> None:
        current, *earlier = (
            StoredVersion(choices_of(version.draft), version.origin)
            for version in (self._current, *self.earlier)
        )
        self._drafts.put(self._topic, StoredVersions(self._stored_start, current, tuple(earlier)))


def choices_of(draft: CharacterDraft) -> dict[str, Any]:
    choices: dict[str, Any] = _adapter(type(draft)).dump_python(
        draft, mode="json", by_alias=True, exclude=NOT_STORED
    )
    return choices


@cache
def _adapter(draft_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(draft_type)
