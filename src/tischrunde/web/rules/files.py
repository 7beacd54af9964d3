"""Downloading and uploading house rules as one file, and the tables as spreadsheets."""

import asyncio
from functools import partial

from nicegui import background_tasks, ui

from tischrunde.i18n import Refusal, _
from tischrunde.rulebook import BaseTables, parse_toml, with_house_rules
from tischrunde.rulebook.files.house_file import house_rules_toml, replace_house_rules
from tischrunde.rulebook.files.toml_files import MAX_FILE_BYTES
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.layers import key_from
from tischrunde.rulebook.tables.outline import Section, sections
from tischrunde.web.kit import box, button, card, heading, send_file, text
from tischrunde.web.kit.picker import file_button
from tischrunde.web.lab import fields
from tischrunde.web.rules.documents import document_button
from tischrunde.web.rules.files_preview import ImportMode, open_preview
from tischrunde.web.session import PageSession

ADDING = _("The file is laid over your house rules. What it does not mention stays as it is.")
TOO_LARGE = _("That file is larger than 1 MB. Check that it is the right one, or split it.")
WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def files_part(session: PageSession) -> None:
    say = session.say
    with box("stack"):
        with card("stack"):
            heading(say(_("House-rules file")), 3)
            about = _(
                "Everything that your group has changed, in one TOML file: "
                "for another campaign, for friends, or for --house-rules on the command line."
            )
            text(say(about), "muted")
            with box("cluster"):
                button(say(_("Download house rules")), partial(_download_rules, session), "primary")
                label, preview = say(_("Upload house rules …")), partial(_preview_rules, session)
                file_button(label, preview, MAX_FILE_BYTES, say(TOO_LARGE))
        with card("stack"):
            heading(say(_("Documents and spreadsheets")), 3)
            about = _(
                "Upload your rules as you keep them: .odt, .docx, .ods, .xlsx or CSV. "
                "Every table in the file is shown with its changes, and you tick what to take."
            )
            together = _("Choose several files at once if their rows name each other.")
            text(f"{say(about)} {say(together)}", "muted")
            with box("cluster"):
                document_button(session)
                button(say(_("Download all tables")), partial(_download_workbook, session))
            listed = sections(type(session.view.tables))
            labels = {section: section.label for section in listed.values()}
            chosen = fields.select(say, _("Rule table"), labels, listed.get("weapons"))
            with box("cluster"):
                button(say(_("Download CSV")), lambda: _download_sheet(session, chosen()))


def _download_rules(session: PageSession) -> None:
    ruleset, say = session.ruleset, session.say
    content = house_rules_toml(session.view.tables, ruleset.load_tables(), ruleset.id, say)
    name = f"{ruleset.id}-{key_from(say(_('House rules')))}.toml"
    send_file(content.encode(), name, "application/toml")


def _download_sheet(session: PageSession, section: Section) -> None:
    content = section_csv(session.view.tables, section, session.say)
    send_file(content, f"{key_from(session.say(section.label))}.csv", "text/csv")


def _download_workbook(session: PageSession) -> None:
    say, tables, client = session.say, session.view.tables, ui.context.client

    def write() -> bytes:
        from tischrunde.rulebook.spreadsheets.workbook import write_workbook  # Slow to import.

        return write_workbook(tables, sections(type(tables)).values(), say)

    async def download() -> None:
        with client:
            try:
                content = await asyncio.to_thread(write)
            except Refusal as refusal:
                session.refuse(refusal)
            else:
                name = f"{session.ruleset.id}-{key_from(say(_('Tables')))}.xlsx"
                send_file(content, name, WORKBOOK_TYPE)

    background_tasks.create_lazy(download(), name=f"workbook {client.id}")


def _preview_rules(session: PageSession, data: bytes, source: str) -> None:
    rules, built_in = session.ruleset.id, session.ruleset.load_tables()

    def add(tables: BaseTables) -> BaseTables:
        return with_house_rules(tables, parse_toml(data, source), source, rules)

    def replace(tables: BaseTables) -> BaseTables:
        return replace_house_rules(tables, built_in, parse_toml(data, source), source, rules)

    replacing = _(
        "Only the file's house rules will hold. Rows that you added and the file lacks "
        "are retired, and characters keep them."
    )
    adding = ImportMode(_("Add to ours"), ADDING, add)
    open_preview(session, source, adding, ImportMode(_("Replace ours"), replacing, replace))
