"""The ready mechanisms to start from: their list, and the preview that adds one."""

from collections.abc import Iterator, Mapping
from functools import partial

from nicegui import run, ui

from tischrunde.i18n import Joined, Refusal, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.examples import Example
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.outline import sentence_of
from tischrunde.web.kit import Dialog, Node, StaticHtml, box, button, node, text
from tischrunde.web.rules.files_preview import apply_previewed, draw_changes
from tischrunde.web.rules.origins import line
from tischrunde.web.rules.preview import odds_lines
from tischrunde.web.session import PageSession


def open_examples(session: PageSession, examples: Mapping[str, Example]) -> None:
    say = session.say

    def sentences(tables: BaseTables) -> Iterator[Node | None]:
        for rows in tables.by_table().values():
            for row in rows.values():
                if sentence := sentence_of(row, tables):
                    yield line(Joined((row, sentence), " – "), say)

    with Dialog(say(_("Examples to start from")), say, wide=True) as dialog:
        text(say(_("Choose one to see what it would change. Afterwards it is yours to edit.")))
        with box("rule-list"):
            for example in examples.values():
                head = node("rule-head", node("rule-title", say(example.title)))
                told = sentences(example.added_to(session.ruleset.load_tables()))
                chosen = partial(_open_example, session, example, dialog)
                button(node("", head, *told), chosen, classes="rule-entry")


def _open_example(session: PageSession, example: Example, examples: Dialog) -> None:
    say = session.say

    def again() -> None:
        dialog.close()
        _open_example(session, example, examples)

    def add() -> None:
        if apply_previewed(session, dialog, before, changes, again):
            examples.close()

    async def show_odds() -> None:
        if lines := await run.io_bound(odds_lines, session, before, after):
            odds.show(node("", *lines))

    before = session.view.tables
    with Dialog(say(example.title), say) as dialog:
        try:
            after = example.added_to(before)
        except Refusal as refusal:
            text(say(refusal), "card tone-bad").props("role=alert")
            return
        if not (changes := changes_between(before, after, before.built_in())):
            text(say(_("Your house rules have this already.")))
            return
        draw_changes(changes, after, say)
        odds = StaticHtml(node(""))
        ui.timer(0, show_odds, once=True)
    with dialog.footer:
        button(say(_("Cancel")), dialog.close)
        button(say(_("Add to the house rules")), add, "primary").default()
