"""The dialog that shows each table of an uploaded document, and takes those that are ticked.

Reading and checking run in a thread, so the others play on meanwhile.
"""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path

from nicegui import background_tasks, ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.i18n import Language, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.documents.limits import MAX_BYTES, file_too_large
from tischrunde.rulebook.files.names import truncate
from tischrunde.rulebook.spreadsheets.choosing import usual_choice
from tischrunde.rulebook.spreadsheets.finding import Found, find_in_files
from tischrunde.rulebook.spreadsheets.importing import Imported, Outcome, import_tables
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulebook.tables.outline import Section
from tischrunde.web.kit import (
    Dialog,
    Node,
    StaticHtml,
    Switch,
    box,
    button,
    card,
    node,
    stylesheet,
    text,
)
from tischrunde.web.kit.picker import FilesPicker
from tischrunde.web.lab import fields
from tischrunde.web.rules.files_preview import apply_previewed, draw_changes
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_suffix(".css")
SHOWN_ROWS = 4
SHOWN_COLUMNS = 8


def document_button(session: PageSession) -> None:
    async def receive(files: Sequence[FileUpload]) -> None:
        await open_documents(session, [(await file.read(), file.name) for file in files])

    picker = FilesPicker(receive, MAX_BYTES, lambda: session.refuse(file_too_large()))
    picker.button(session.say(_("Upload a document …")), "primary")


async def open_documents(session: PageSession, files: Sequence[tuple[bytes, str]]) -> None:
    """Each file is its content and its name."""
    with ui.context.client:
        await _Preview(session, ", ".join(name for _data, name in files)).read(files)


class _Preview:
    def __init__(self, session: PageSession, source: str) -> None:
        self._session, self._source, say = session, source, session.say
        self._cards: list[_TableCard] = []
        self._basis = session.view.tables
        self._changes: tuple[Change, ...] = ()
        self._outdated = False
        self._client = ui.context.client
        stylesheet(STYLE)
        with Dialog(truncate(source), say, wide=True) as self._dialog:
            self._body = box("stack document")
        with self._dialog.footer:
            self._status = text(say(_("Reading …")), "muted document-status").props("role=status")
            button(say(_("Cancel")), self._dialog.close)
            self._confirm = button(
                say(_("Apply the changes")), self._apply, "primary", enabled=False
            )

    async def read(self, files: Sequence[tuple[bytes, str]]) -> None:
        say = self._session.say
        try:
            found = await asyncio.to_thread(find_in_files, self._basis, files)
        except Refusal as refusal:
            if self._dialog.is_open:
                with self._body:
                    _alert(refusal, say)
                    text(say(_("Nothing has changed. Mend the file and upload it again.")), "muted")
                self._status.set_text("")
            return
        if not self._dialog.is_open:
            return
        about = _("Tick the tables to take. Rows that the file lacks stay as they are.")
        usual = usual_choice(found)
        with self._body:
            text(say(about), "muted")
            self._problem = box()
            self._cards = [_TableCard(each, each in usual, say, self._check_soon) for each in found]
        self._check_soon()

    def _check_soon(self) -> None:
        self._outdated = True
        self._confirm.enable(False)
        background_tasks.create_lazy(self._check(), name=f"document {id(self)}")

    async def _check(self) -> None:
        """One check at a time, and only the result of the latest ticks is shown."""
        self._outdated, basis = False, self._session.view.tables
        chosen = {each.found: each.taken for each in self._cards if each.taken}
        try:
            imported = await asyncio.to_thread(import_tables, basis, chosen, self._source)
        except Refusal as refusal:
            self._show(basis, Imported(basis, (), {}), refusal)
        else:
            self._show(basis, imported)

    def _show(
        self, basis: BaseTables, imported: Imported[BaseTables], problem: Refusal | None = None
    ) -> None:
        if self._outdated or not self._dialog.is_open:
            return
        say, self._basis, self._changes = self._session.say, basis, imported.changes
        with self._client:
            with self._problem.clear():
                if problem:
                    _alert(problem, say)
            self._problem.set_visibility(bool(problem))
            for each in self._cards:
                each.show(imported.outcomes.get(each.found), imported.tables)
        status = [_("Changes: {count}", count=len(self._changes))]
        if faulty := sum(bool(outcome.problem) for outcome in imported.outcomes.values()):
            status.append(_("Tables with a fault: {count}", count=faulty))
        self._status.set_text(" · ".join(map(say, status)))
        self._confirm.enable(bool(self._changes))

    def _apply(self) -> None:
        apply_previewed(self._session, self._dialog, self._basis, self._changes, self._check_soon)


class _TableCard:
    def __init__(
        self, found: Found, ticked: bool, say: Language, changed: Callable[[], object]
    ) -> None:
        self.found, self._say, self._changed = found, say, changed
        self._tick: Switch | None = None
        self._chosen: Callable[[], Section | None] = lambda: found.section
        with card("stack document-table"):
            if found.likely:
                self._tick = Switch(say(found.heading), ticked, lambda _on: changed())
            else:
                text(say(found.heading), "document-title")
            self._summary = text(say(found.summary(found.section)), "muted")
            if len(found.likely) > 1:
                labels: dict[Section | None, Localizable] = {None: "–"}
                labels |= {section: section.label for section in found.likely}
                self._chosen = fields.select(say, _("Rule table"), labels, None, self._choose)
            StaticHtml(_first_rows(found))
            self._outcome = box("stack")

    @property
    def taken(self) -> Section | None:
        return self._chosen() if self._tick and self._tick.value else None

    def _choose(self) -> None:
        assert self._tick
        self._tick.show(self._chosen() is not None)
        self._summary.set_text(self._say(self.found.summary(self._chosen())))
        self._changed()

    def show(self, outcome: Outcome | None, tables: BaseTables) -> None:
        """`tables` are those after the changes."""
        say = self._say
        with self._outcome.clear():
            if outcome is None:
                if self._tick and self._tick.value and not self.taken:
                    text(say(_("Choose something for “{label}”.", label=_("Rule table"))))
            elif outcome.problem:
                _alert(outcome.problem, say)
                text(say(_("Nothing of this table is taken until that is mended.")), "muted")
            else:
                if outcome.changes:
                    draw_changes(outcome.changes, tables, say)
                else:
                    text(say(_("It agrees with the present rules.")))
                for notice in outcome.incomplete:
                    text(say(notice), "tone-bad")
                for notice in outcome.notes:
                    text(say(notice), "muted")


def _first_rows(found: Found) -> Node:
    """The table's beginning as it was read, by which its author knows it."""
    lines = found.lines[:SHOWN_ROWS]
    positions = sorted({position for line in lines for position in line.filled})[:SHOWN_COLUMNS]
    rows = (
        node("", *(node("", truncate(line.cell(p)), tag="td") for p in positions), tag="tr")
        for line in lines
    )
    return node("document-rows", node("", node("", *rows, tag="tbody"), tag="table"))


def _alert(refusal: Refusal, say: Language) -> None:
    text(say(refusal), "card tone-bad").props("role=alert")
