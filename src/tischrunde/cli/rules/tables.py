"""The `tables` command."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tischrunde.cli.characters import RULES, read_rules
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.cli.parser import USAGE, Argument, Option
from tischrunde.engine import RuleSet
from tischrunde.i18n import Joined, Language, Refusal, _
from tischrunde.i18n.terminal import without_controls
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.documents.limits import MAX_BYTES
from tischrunde.rulebook.files.house_file import house_rules_toml
from tischrunde.rulebook.files.toml_files import read_bytes, write_bytes
from tischrunde.rulebook.spreadsheets.choosing import ImportedFile, import_files
from tischrunde.rulebook.spreadsheets.finding import Found
from tischrunde.rulebook.spreadsheets.header import find_section
from tischrunde.rulebook.spreadsheets.importing import Outcome
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulebook.tables.outline import Section, sections
from tischrunde.rulebook.tables.preview import preview_changes

PARAMETERS = (
    Argument(
        "source",
        "TABLE|FILE",
        _(
            "A table to write, or a file to read: .odt, .docx, .ods, .xlsx or CSV. "
            "Without it, the tables are listed."
        ),
        required=False,
    ),
    Argument(
        "more",
        "[FILE ...]",
        _("More files to read with it, if their rows name each other."),
        required=False,
        many=True,
    ),
    Option(
        "--take",
        "N,N",
        _("The file's tables to take, by number or title. Default: all that are recognised."),
    ),
    Option(
        "--table",
        "TABLE",
        _("The table that the file holds. Default: told from its titles and names."),
    ),
    Option(
        "--out",
        "FILE",
        _(
            "A new file for the table's CSV, or for the house rules that result from a file. "
            "On its own, a name with .xlsx gets all tables as one workbook."
        ),
        Path,
    ),
    RULES,
    *COMMON,
)
EXAMPLE = _("tischrunde tables examples/waffen.csv --out our-rules.toml")
MAX_SHOWN = 100
WORKBOOK = ".xlsx"


def command(args: Namespace) -> None:
    ruleset, tables, _figure = read_rules(args.rules, args.house_rules)
    language = language_of(args.lang, ruleset.id)
    if args.more and not _is_file(args.source):
        raise Refusal(USAGE, "There are too many arguments: {extra}.", extra=" ".join(args.more))
    if args.source is None and args.out:
        _export_workbook(args, tables, list(sections(type(tables)).values()), language)
    elif args.source is None:
        _list(tables, language, args.json)
    elif _is_file(args.source):
        _import(args, ruleset, tables, language)
    elif args.out and args.out.suffix.lower() == WORKBOOK:
        _export_workbook(args, tables, [find_section(tables, args.source)], language)
    else:
        _export(tables, find_section(tables, args.source), args.out, language, args.json)


def _import(args: Namespace, ruleset: RuleSet[Any], tables: BaseTables, language: Language) -> None:
    section = find_section(tables, args.table) if args.table else None
    take = [word.strip() for word in args.take.split(",")] if args.take is not None else []
    files = [(read_bytes(Path(name), MAX_BYTES), name) for name in (args.source, *args.more)]
    imported = import_files(tables, files, section, take)
    toml = house_rules_toml(imported.tables, ruleset.load_tables(), ruleset.id, language)
    if args.out:
        _save(args.out, toml.encode())
    if args.json:
        print_json(
            {
                "table": imported.section.name,
                "found": [_found_json(found, imported, language) for found in imported.found],
                "changes": [
                    {"path": c.path, "before": c.before, "after": c.after} for c in imported.changes
                ],
                "notices": [language(notice) for notice in imported.notices],
                "house_rules": toml,
            }
        )
        return
    if len(imported.found) == 1 and imported.found[0].is_csv:
        _preview(imported.changes, imported.tables, language)
        print_lines(language, *imported.notices)
    else:
        _preview_each(imported, language)
    if args.out:
        print_lines(language, _("Saved as {file}.", file=str(args.out)))
    elif imported.changes:
        print_lines(language, _("To keep these as a house-rules file, add --out FILE."))


def _found_json(found: Found, imported: ImportedFile[Any], language: Language) -> dict[str, object]:
    section = imported.chosen.get(found, found.section)
    outcome = imported.outcomes.get(found, Outcome())
    return {
        "number": found.number,
        "title": found.title,
        "table": section.name if section else None,
        "taken": found in imported.chosen,
        "changes": [change.path for change in outcome.changes],
        "notices": [language(notice) for notice in outcome.notices],
    }


def _preview_each(imported: ImportedFile[Any], language: Language) -> None:
    for found in imported.found:
        section = imported.chosen.get(found)
        state = (found.summary(section or found.section), None if section else _("Not taken."))
        print_lines(language, Joined((found.heading, Joined(state, " ")), ": "))
        if outcome := imported.outcomes.get(found):
            if outcome.changes:
                _preview(outcome.changes, imported.tables, language)
            print_lines(language, *outcome.notices)
        print_lines(language, "")
    if not imported.changes:
        _preview((), imported.tables, language)
        return
    print_lines(language, _("Changes: {count}", count=len(imported.changes)))
    if len(imported.chosen) > 1:
        print_lines(language, _("To take only some tables, add their numbers, as in --take 1,2."))


def _export_workbook(
    args: Namespace, tables: BaseTables, listed: list[Section], language: Language
) -> None:
    from tischrunde.rulebook.spreadsheets.workbook import write_workbook  # Slow to import.

    if args.out.suffix.lower() != WORKBOOK:
        raise Refusal(
            USAGE, "All tables go out as one workbook. Name a file that ends in .xlsx, or a table."
        )
    _save(args.out, write_workbook(tables, listed, language))
    if args.json:
        print_json({"tables": _counts(tables, listed)})
    else:
        print_lines(language, _("Saved as {file}.", file=str(args.out)))


def _counts(tables: BaseTables, listed: Iterable[Section]) -> dict[str, int]:
    return {section.name: len(dict(getattr(tables, section.name))) for section in listed}


def _is_file(word: str) -> bool:
    # Unlike `Path.is_file`, this does not raise for a word too long to be a file's name.
    return "." in word or "/" in word or os.path.isfile(word)  # noqa: PTH113


def _list(tables: BaseTables, language: Language, as_json: bool) -> None:
    listed = sections(type(tables))
    counts = _counts(tables, listed.values())
    if as_json:
        print_json({"tables": counts})
    else:
        rows = ((name, listed[name].label, count) for name, count in counts.items())
        print_table(language, rows, right=(2,))


def _export(
    tables: BaseTables, section: Section, out: Path | None, language: Language, as_json: bool
) -> None:
    content = section_csv(tables, section, language)
    if out:
        _save(out, content)
    if as_json:
        print_json({"table": section.name, "csv": content.decode("utf-8-sig")})
    elif out:
        print_lines(language, _("Saved as {file}.", file=str(out)))
    else:
        sys.stdout.buffer.write(without_controls(content.decode()).encode())


def _preview(changes: Sequence[Change], tables: BaseTables, language: Language) -> None:
    if not changes:
        print_lines(language, _("The file agrees with the present rules. Nothing changes."))
        return
    lines = preview_changes(changes[:MAX_SHOWN], tables)
    print_table(
        language, ((t.what, "" if t.before is None else t.before, "→", t.after) for t in lines)
    )
    if len(changes) > MAX_SHOWN:
        print_lines(language, _("Further changes: {count}", count=len(changes) - MAX_SHOWN))


def _save(path: Path, content: bytes) -> None:
    if os.path.lexists(path):
        raise Refusal("exists", "{file} already exists. Name another with --out.", file=str(path))
    write_bytes(path, content)
