"""Long calculations in the background: one job a page, with a progress bar and a stop button."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from nicegui import Client, background_tasks

from tischrunde.i18n import Refusal, _, in_context
from tischrunde.web.kit import Panel, box, button, text
from tischrunde.web.session import PageSession

T = TypeVar("T")
POLL_SECONDS = 0.25
PROCESSES = max(1, (os.cpu_count() or 1) - 1)
"""The number of worker processes. One core is left to the table."""


@dataclass
class Job:
    """The cancel flag and the progress that a worker thread shares with its page."""

    cancel: Event = field(default_factory=Event)
    share: float | None = None
    so_far: Any = None
    """The result as far as it has come, if the work has one."""

    def report(self, done: int, total: int, so_far: object = None) -> None:
        self.share, self.so_far = done / max(1, total), so_far


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    newest: Job = field(default_factory=Job)


_QUEUES: WeakKeyDictionary[Client, _Queue] = WeakKeyDictionary()


class JobPanel:
    """The part of a page that shows a job's progress, and then its result."""

    def __init__(self, session: PageSession) -> None:
        self._session, self._say = session, session.say
        self.root = box("stack lab-results", "section")

    def run(
        self,
        work: Callable[[Job], T],
        draw: Callable[[T], object],
        draw_so_far: Callable[[T], object] | None = None,
    ) -> None:
        """Runs `work` in a thread once the page's earlier job has stopped, and draws its result."""
        queue = _QUEUES.setdefault(self.root.client, _Queue())
        queue.newest.cancel.set()
        queue.newest = job = Job()
        with self.root.clear(), box("card cluster lab-progress") as waiting:
            with box("grow"):
                text(self._say(_("Working it out …")), "muted")
                bar = box("", "progress", label=self._say(_("Progress")))
            button(self._say(in_context("lab", "Stop")), job.cancel.set)
        with self.root:
            estimate = Panel(draw_so_far, "lab-estimate") if draw_so_far else None

        async def follow() -> T | Refusal:
            async with queue.lock:
                task = asyncio.ensure_future(asyncio.to_thread(_attempt, work, job))
                while not (await asyncio.wait([task], timeout=POLL_SECONDS))[0]:
                    # A closed tab keeps its elements for minutes, but not its connection.
                    if waiting.is_deleted or not self.root.client.has_socket_connection:
                        job.cancel.set()
                    elif job.share is not None:
                        bar.props["value"] = round(job.share, 3)
                        if estimate is not None:
                            estimate.show(job.so_far)
                return task.result()

        async def finish() -> None:
            result: T | Refusal = Refusal(
                "lab-failed", "This could not be worked out. The server's window says why."
            )
            try:
                result = await follow()
            finally:
                job.cancel.set()
                if not waiting.is_deleted:
                    with self.root.clear():
                        if isinstance(result, Refusal):
                            text(self._say(result), "card tone-bad").props("role=alert")
                        else:
                            draw(result)
                    self._scroll_into_view()

        self._scroll_into_view()
        _unawaited = background_tasks.create(finish(), name="lab")

    def _scroll_into_view(self) -> None:
        """Scrolls to the result, which on a phone lies below the form."""
        first = f"getHtmlElement({self.root.id})?.firstElementChild"
        _unawaited = self.root.client.run_javascript(
            f"setTimeout(() => {{ const first = {first};"
            " if (first?.getBoundingClientRect().top > innerHeight * 0.7)"
            " first.scrollIntoView({block: 'nearest'}) }, 50)"
        )


def _attempt(work: Callable[[Job], T], job: Job) -> T | Refusal:
    try:
        return work(job)
    except Refusal as refusal:
        return refusal
