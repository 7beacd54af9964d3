"""Downloading and uploading house rules as one file, and each table as a spreadsheet."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, parse_toml, with_house_rules
from tischrunde.rulebook.files.house_file import house_rules_toml, replace_house_rules
from tischrunde.rulebook.files.toml_files import MAX_FILE_BYTES
from tischrunde.rulebook.spreadsheets.reading import import_csv
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.layers import key_from
from tischrunde.rulebook.tables.outline import Section, sections
from tischrunde.web.kit import box, button, card, heading, text
from tischrunde.web.kit.picker import file_button
from tischrunde.web.lab import fields
from tischrunde.web.rules.files_preview import ImportMode, ImportResult, open_preview
from tischrunde.web.session import PageSession

ADDING = _("The file is laid over your house rules. What it does not mention stays as it is.")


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
                _upload_button(session, _("Upload house rules …"), partial(_preview_rules, session))
        with card("stack"):
            heading(say(_("Spreadsheets")), 3)
            about = _(
                "Edit a table in Excel, LibreOffice or Numbers, save it as CSV and upload it. "
                "You see the changes before they apply. Rows that the file lacks stay as they are."
            )
            text(say(about), "muted")
            listed = sections(type(session.view.tables))
            labels = {section: section.label for section in listed.values()}
            chosen = fields.select(say, _("Rule table"), labels, listed.get("weapons"))
            with box("cluster"):
                button(say(_("Download CSV")), lambda: _download_sheet(session, chosen()))
                _upload_button(
                    session,
                    _("Upload CSV …"),
                    lambda data, source: _preview_sheet(session, data, source, chosen()),
                )


def _download_rules(session: PageSession) -> None:
    ruleset, say = session.ruleset, session.say
    content = house_rules_toml(session.view.tables, ruleset.load_tables(), ruleset.id, say)
    name = f"{ruleset.id}-{key_from(say(_('House rules')))}.toml"
    ui.download.content(content.encode(), name, "application/toml")


def _download_sheet(session: PageSession, section: Section) -> None:
    content = section_csv(session.view.tables, section, session.say)
    ui.download.content(content, f"{key_from(session.say(section.label))}.csv", "text/csv")


def _preview_rules(session: PageSession, data: bytes, source: str) -> None:
    rules, built_in = session.ruleset.id, session.ruleset.load_tables()

    def add(tables: BaseTables) -> ImportResult:
        return ImportResult(with_house_rules(tables, parse_toml(data, source), source, rules))

    def replace(tables: BaseTables) -> ImportResult:
        return ImportResult(
            replace_house_rules(tables, built_in, parse_toml(data, source), source, rules)
        )

    replacing = _(
        "Only the file's house rules will hold. Rows that you added and the file lacks "
        "are retired, and characters keep them."
    )
    adding = ImportMode(_("Add to ours"), ADDING, add)
    open_preview(session, source, adding, ImportMode(_("Replace ours"), replacing, replace))


def _preview_sheet(session: PageSession, data: bytes, source: str, chosen: Section) -> None:
    def add(tables: BaseTables) -> ImportResult:
        try:
            imported = import_csv(tables, data, source)
        except Refusal as refusal:
            if refusal.code != "which_table":
                raise
            imported = import_csv(tables, data, source, chosen)
        read_as = _("Read as the table “{table}”.", table=imported.section.label)
        return ImportResult(imported.tables, (read_as, *imported.notices))

    open_preview(session, source, ImportMode(_("Add to ours"), ADDING, add))


def _upload_button(
    session: PageSession, label: Localizable, on_file: Callable[[bytes, str], None]
) -> None:
    too_large = _("That file is larger than 1 MB. Check that it is the right one, or split it.")
    file_button(session.say(label), on_file, MAX_FILE_BYTES, session.say(too_large))
