"""The sentence that a form makes, while it is filled in."""

from collections.abc import Callable

from tischrunde.i18n import Refusal
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.outline import sentence_of
from tischrunde.web.kit import Node, box, node
from tischrunde.web.rules.edits import FormValues, Target, apply_edit, edited_row
from tischrunde.web.rules.preview import FormFollower, refusal_line
from tischrunde.web.session import PageSession


class LiveSentence(FormFollower):
    """It polls the form apart from the preview, so that it never waits for the odds."""

    def __init__(
        self, session: PageSession, target: Target, read: Callable[[], FormValues]
    ) -> None:
        with box("rule-sentence").props("role=status tabindex=0"):
            super().__init__(session, target, read)

    def _tree(self, values: FormValues, before: BaseTables) -> Node:
        say = self._session.say
        try:
            after = apply_edit(before, self._target, values, say)
        except Refusal as refusal:
            return node("", refusal_line(refusal, say))
        return node("", say(sentence_of(edited_row(before, after, self._target), after) or ""))
