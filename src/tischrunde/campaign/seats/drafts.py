"""A seat's unsent work, such as a half-built character. It stands outside the history."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from tischrunde.campaign.storage.store import Store

T = TypeVar("T")
ONE_DRAFT = "FROM drafts WHERE seat = ? AND topic = ?"
OF_TOPIC = "SELECT seat, body FROM drafts WHERE topic = ? ORDER BY rowid"


@dataclass(frozen=True)
class Topic(Generic[T]):
    """A kind of draft: the name that it is stored under, and a type that pydantic can read."""

    name: str
    shape: type[T]

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.shape)

    def write(self, draft: T) -> str:
        data = self._adapter.dump_python(draft, mode="json", by_alias=True)
        # Half an emoji, cut by a phone's keyboard, cannot be stored.
        return json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()

    def read(self, body: str) -> T | None:
        """The stored draft, or `None` if it no longer fits the type."""
        try:
            return self._adapter.validate_json(body)
        except ValidationError:
            return None


class Drafts:
    """One seat's drafts, at most one of each topic. Writing notifies no page."""

    def __init__(self, store: Store, seat: str) -> None:
        self._store, self._seat = store, seat

    def get(self, topic: Topic[T]) -> T | None:
        body = self._body(topic.name)
        return None if body is None else topic.read(body)

    def put(self, topic: Topic[T], draft: T) -> None:
        """Save a draft, or raise a `Refusal`."""
        if (body := topic.write(draft)) != self._body(topic.name):
            self._store.save("REPLACE INTO drafts VALUES (?, ?, ?)", self._seat, topic.name, body)

    def drop(self, topic: Topic[T]) -> None:
        if self._body(topic.name) is not None:
            self._store.save(f"DELETE {ONE_DRAFT}", self._seat, topic.name)

    def _body(self, topic: str) -> str | None:
        rows = self._store.recall(OF_TOPIC, topic)
        return next((body for seat, body in rows if seat == self._seat), None)


def pass_on_drafts(store: Store, leaving: str, heir: str, *, but: Topic[T]) -> None:
    """Give a seat another's drafts of the topics that it lacks, inside the caller's transaction."""
    statement = "UPDATE OR IGNORE drafts SET seat = ? WHERE seat = ? AND topic != ?"
    store.execute(statement, heir, leaving, but.name)


def drafts_by_seat(store: Store, topic: Topic[T]) -> Iterator[tuple[str, T]]:
    """Every seat's draft of a topic, the oldest first."""
    for seat, body in store.recall(OF_TOPIC, topic.name):
        if (draft := topic.read(body)) is not None:
            yield seat, draft
