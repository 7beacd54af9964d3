"""The game master's list of random tables, and the dialog for writing one."""

from functools import partial
from typing import NamedTuple

from nicegui.element import Element

from tischrunde.dice import Dice
from tischrunde.engine.random_table import RandomTable
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.random_tables.asides import split_asides
from tischrunde.tabletop.random_tables.editing import DeleteRandomTable, SetRandomTable
from tischrunde.tabletop.random_tables.finds import Find, Finder, sounds_like_loot
from tischrunde.tabletop.random_tables.reading import (
    Reading,
    dice_name,
    dice_of,
    read_table,
    span_text,
)
from tischrunde.tabletop.random_tables.results import RollRandomTable
from tischrunde.web.form import Form
from tischrunde.web.kit import (
    Dialog,
    Keyed,
    Node,
    StaticHtml,
    Switch,
    box,
    button,
    icon_button,
    node,
    stylesheet,
    text,
)
from tischrunde.web.notes.box import STYLE
from tischrunde.web.notes.rolls import Rolls
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool

EXAMPLE = (
    _("1–3 1d3 wolves"),
    _("4–5 A pedlar [a spy]"),
    _("6 A dead rider. Loot: 2d6 Ss, a letter"),
)


class _Listed(NamedTuple):
    id: str
    name: str
    dice: str


class TableList:
    """A tap on a table rolls on it."""

    def __init__(self, session: PageSession) -> None:
        self._session, say = session, session.say
        stylesheet(STYLE)
        with Dialog(say(_("Random tables")), say) as dialog:
            dialog.body.classes("table-list")
            advice = _("Rumours, encounters, loot: type or paste a table, and roll with one tap.")
            self._empty = text(say(advice), "muted")
            self._list: Keyed[_Listed] = Keyed(self._draw, "random-tables")
            button(say(_("New table")), partial(TableEditor, session, None))
            self._rolls = Rolls(session)
            session.watch(self._show)
        self._rolls.resume()

    def _show(self) -> None:
        say, tables = self._session.say, self._session.view.random_tables.values()
        listed = (_Listed(t.id, say(t), say(dice_name(dice_of(t.dice)))) for t in tables)
        self._empty.set_visibility(not tables)
        self._list.show({each.id: each for each in sorted(listed, key=lambda t: t.name.casefold())})

    def _draw(self, table: _Listed) -> Element:
        face = node("spread", node("scene-row-name", table.name), node("muted", table.dice))
        with box("random-table") as row:
            button(face, lambda: self._rolls.roll(RollRandomTable(table.id)), classes="grow")
            label = self._session.say(_("Edit {name}", name=table.name))
            icon_button("edit", label, partial(edit_table, self._session, table.id), "bare")
        return row


def edit_table(session: PageSession, table: str) -> None:
    if found := session.view.random_tables.get(table):
        TableEditor(session, found)


class TableEditor:
    """Shows what it makes of the text while that is typed."""

    def __init__(self, session: PageSession, old: RandomTable | None) -> None:
        self._session, say = session, session.say
        self._finder, self._loot_chosen = Finder(session.view.tables), old is not None
        stylesheet(STYLE)
        form = Form(session, _("Random table") if old else _("New table"), wide=True)
        with form.group() as fields:
            self._name = form.text(_("Name"), say(old or ""), focus=old is None)
            typed = say(old.text) if old else ""
            self._text = form.text(_("One result a line, such as “1–3 text”"), typed, long=True)
            self._dice = form.text(_("Dice, unless the numbers say it"), self._named_dice(old))
            with form.dialog:
                self._loot = Switch(say(_("Results are loot")), bool(old and old.loot), self._flip)
        with form.dialog:
            self._preview = StaticHtml(node(""))
        fields.classes("table-fields")
        form.dialog.body.classes("table-editor")
        form.warning(self._show)
        if old:
            delete = partial(session.send, DeleteRandomTable(old.id), then=form.dialog.close)
            with form.dialog.footer:
                button(say(_("Delete the table")), delete, classes="tone-bad")
        form.submit(_("Keep the table"), partial(self._command, old.id if old else None))

    def _named_dice(self, old: RandomTable | None) -> str:
        """The dice of a table whose text alone would give other ones."""
        say = self._session.say
        if old is None:
            return ""
        try:
            implied = str(read_table(say(old.text)).dice)
        except Refusal:
            implied = ""
        return "" if implied == old.dice else say(dice_name(dice_of(old.dice)))

    def _command(self, table: str | None) -> SetRandomTable:
        return SetRandomTable(self._text(), self._name(), self._dice(), self._loot.value, table)

    def _flip(self, _on: bool) -> None:
        self._loot_chosen = True
        self._show()

    def _show(self) -> None:
        say = self._session.say
        try:
            reading = read_table(self._text(), self._dice()) if self._text() else None
        except Refusal as refusal:
            self._preview.show(node("table-preview tone-bad", say(refusal), tag="div"))
            return
        name = self._name() or (reading.title if reading else "")
        if not self._loot_chosen:
            self._loot.show(sounds_like_loot(name))
        self._preview.show(self._rows(name, reading) if reading else self._advice())

    def _advice(self) -> Node:
        lines: tuple[Localizable, ...] = (
            _("Type a table, or paste it from a text or a spreadsheet. A plain list will do."),
            Joined(EXAMPLE, "\n"),
            _(
                "Dice in a result are rolled. Creatures of the bestiary, wares and money are "
                "recognised by name. What stands in [square brackets] is not read out."
            ),
        )
        advice, example, details = map(self._session.say, lines)
        parts = node("muted", advice), node("card", example), node("muted", details)
        return node("table-preview stack", *parts, tag="div")

    def _rows(self, name: str, reading: Reading) -> Node:
        say, rows = self._session.say, []
        for row in reading.rows:
            parts = split_asides(row.text)
            words = node("", *(node("note-aside" if aside else "", part) for part, aside in parts))
            finds = self._finder.finds(row.text, loot=self._loot.value)
            tags = node("table-finds", *(node("", say(self._found(find))) for find in finds))
            cells = (
                node("", span_text(row.low, row.high), tag="th"),
                node("", words, tags, tag="td"),
            )
            rows.append(node("", *cells, tag="tr"))
        title = node("heading", say(Joined((name, dice_name(reading.dice)), " · ")), tag="h3")
        return node("table-preview", title, node("", *rows, tag="table"), tag="div")

    def _found(self, find: Find) -> Localizable:
        tables = self._session.view.tables
        if find.kind == "money":
            return _silver(find.amount)
        if find.kind == "creature":
            row = tables.by_table()["creatures"][find.name]
            return _("Creature: {count} × {name}", count=find.amount, name=row)
        if find.kind == "ware":
            return _("Ware: {count} × {name}", count=find.amount, name=tables.wares[find.name])
        thing = _("Thing: {count} × {name}", count=find.amount, name=find.name)
        return Joined((thing, None if find.worth is None else _silver(find.worth)))


def _silver(amount: Localizable | Dice) -> Localizable:
    return Joined((amount, "Ss"), "\u00a0")


RANDOM_TABLES = Tool(_("Random tables"), "casino", TableList)
