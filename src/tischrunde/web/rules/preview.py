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
from tischrunde.rulebook.tables.outline import NOTHING
from tischrunde.rulebook.tables.own_articles import ARTICLES
from tischrunde.web.book.rendering import own_article_node
from tischrunde.web.kit import Node, StaticHtml, node
from tischrunde.web.rules.edits import FormValues, Target, apply_edit
from tischrunde.web.rules.origins import line
from tischrunde.web.session import PageSession

POLL_SECONDS = 0.4


def change_line(
    what: Localizable, before: Localizable | None, after: Localizable, say: Language
) -> Node:
    values = node("", say(Joined((before, after), " → ")), tag="b")
    return node("rule-line", node("muted", f"{say(what)} "), values)


def change_lines(changes: Sequence[ChangeDescription], say: Language) -> list[Node]:
    return [change_line(each.what, each.before, each.after, say) for each in changes]


class Preview:
    """The preview beside a rule form. It polls the form, so typing never waits for the odds."""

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
        session, say = self._session, self._session.say
        try:
            after = apply_edit(before, self._target, values, say)
        except Refusal as refusal:
            tone = "muted" if refusal.code == "missing_key" else "tone-bad"
            return node("", line(refusal, say, tone))
        if self._target.section.name == ARTICLES:
            key = self._target.key or min(after.articles.keys() - before.articles.keys())
            return node("", own_article_node(after.articles[key], say, titled=True))
        changes = changes_between(before, after, before.built_in())
        if not isinstance(session.ruleset, HasLab):
            return node("", *change_lines(describe_changes(changes, after), say))
        if not changes:
            return node("", line(_("Change a value to see what it does to the odds."), say))
        view = session.view
        opposed = (
            f for f in view.figures.values() if not f.creature or view.opposed(PARTY, f.side)
        )
        odds = impact(session.ruleset, before, after, list(opposed))
        unmoved = _("No single roll shows this change. Compare whole fights to see more.")
        lines = [
            *change_lines(describe_changes(changes, after), say),
            line(_("The odds"), say, "eyebrow"),
        ]
        for shift in odds:
            old = None if shift.before == NOTHING else shift.before
            lines.append(change_line(shift.what, old, shift.after, say))
        return node("", *lines, None if odds else line(unmoved, say))
