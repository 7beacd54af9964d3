"""What an edit would change, and what that does to the odds, before it is saved."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import run, ui

from tischrunde.engine import PARTY
from tischrunde.i18n import Joined, Language, Localizable, Refusal, _
from tischrunde.lab.exact.impact import impact
from tischrunde.lab.protocol import HasLab
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.changes import ChangeDescription, changes_between, describe_changes
from tischrunde.rulebook.tables.outline import NOTHING, reads_as_sentence
from tischrunde.rulebook.tables.own_articles import ARTICLES
from tischrunde.web.book.rendering import own_article_node
from tischrunde.web.kit import Node, StaticHtml, node
from tischrunde.web.rules.edits import FormValues, Target, apply_edit, edited_row
from tischrunde.web.rules.origins import line
from tischrunde.web.session import PageSession

POLL_SECONDS = 0.4


def change_line(
    what: Localizable, before: Localizable | None, after: Localizable, say: Language
) -> Node:
    values = node("", say(Joined((before, after), " → ")), tag="b")
    return node("rule-line", node("muted", f"{say(what)} "), values)


def change_lines(changes: Sequence[ChangeDescription], say: Language) -> list[Node]:
    return [
        change_line(Joined((each.what, "–" * each.whole), " "), each.before, each.after, say)
        for each in changes
    ]


class FormFollower:
    """Something drawn from a rule form's values. It polls the form, so typing never waits."""

    def __init__(
        self, session: PageSession, target: Target, read: Callable[[], FormValues]
    ) -> None:
        self._session, self._target, self._read = session, target, read
        self._seen: tuple[FormValues, BaseTables] | None = None
        self._shown = StaticHtml(node(""))
        ui.timer(POLL_SECONDS, self._poll)

    async def _poll(self) -> None:
        now = self._read(), self._session.view.tables
        if now != self._seen:
            self._seen = now
            if tree := await run.io_bound(partial(self._tree, *now)):
                self._shown.show(tree)

    def _tree(self, values: FormValues, before: BaseTables) -> Node:
        raise NotImplementedError


class Preview(FormFollower):
    """What the edit changes, and its odds, beside the form."""

    def _tree(self, values: FormValues, before: BaseTables) -> Node:
        session, say, target = self._session, self._session.say, self._target
        worded = reads_as_sentence(target.section.model)
        try:
            after = apply_edit(before, target, values, say)
        except Refusal as refusal:
            waiting = line(_("The odds follow once the sentence is complete."), say)
            return node("", waiting if worded else refusal_line(refusal, say))
        if target.section.name == ARTICLES:
            key = edited_row(before, after, target).key
            return node("", own_article_node(after.articles[key], say, titled=True))
        changes = changes_between(before, after, before.built_in())
        if not changes and isinstance(session.ruleset, HasLab):
            return node("", line(_("Change a value to see what it does to the odds."), say))
        # A row's own sentence stands in its form.
        others = [
            c for c in changes if not (worded and c.path.startswith(f"{target.section.name}."))
        ]
        lines = change_lines(describe_changes(others, after), say)
        return node("", *lines, *odds_lines(session, before, after))


def refusal_line(refusal: Refusal, say: Language) -> Node | None:
    """Why a form cannot be saved yet. What is only missing is no fault."""
    missing = refusal.code in ("missing_key", "incomplete-effect", "no-effect")
    return line(refusal, say, "muted" if missing else "tone-bad")


def odds_lines(session: PageSession, before: BaseTables, after: BaseTables) -> list[Node | None]:
    """The odds that a change moves. It takes a moment, so call it in a thread."""
    if not isinstance(session.ruleset, HasLab):
        return []
    view, say = session.view, session.say
    opposed = (f for f in view.figures.values() if not f.creature or view.opposed(PARTY, f.side))
    odds = impact(session.ruleset, before, after, list(opposed))
    unmoved = _("No single roll shows this change. Compare whole fights to see more.")
    shifts = (
        change_line(shift.what, None if shift.before == NOTHING else shift.before, shift.after, say)
        for shift in odds
    )
    return [line(_("The odds"), say, "eyebrow"), *shifts, None if odds else line(unmoved, say)]
