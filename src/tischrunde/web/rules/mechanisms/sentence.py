"""The sentence that a form makes, while it is filled in."""

from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from tischrunde.i18n import Refusal
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.outline import sentence_of
from tischrunde.web.kit import Node, StaticHtml, box, node
from tischrunde.web.rules.edits import FormValues, Target, apply_edit, edited_row
from tischrunde.web.rules.preview import POLL_SECONDS, refusal_line
from tischrunde.web.session import PageSession


class LiveSentence:
    """It polls the form apart from the preview, so that it never waits for the odds."""

    def __init__(
        self, session: PageSession, target: Target, read: Callable[[], FormValues]
    ) -> None:
        self._session, self._target, self._read = session, target, read
        self._seen: tuple[FormValues, BaseTables] | None = None
        with box("rule-sentence").props("role=status"):
            self._shown = StaticHtml(node(""))
        ui.timer(POLL_SECONDS, self._poll)

    async def _poll(self) -> None:
        now = self._read(), self._session.view.tables
        if now != self._seen:
            self._seen = now
            if tree := await run.io_bound(partial(self._tree, *now)):
                self._shown.show(tree)

    def _tree(self, values: FormValues, before: BaseTables) -> Node:
        say = self._session.say
        try:
            after = apply_edit(before, self._target, values, say)
        except Refusal as refusal:
            return node("", refusal_line(refusal, say))
        return node("", say(sentence_of(edited_row(before, after, self._target), after) or ""))
