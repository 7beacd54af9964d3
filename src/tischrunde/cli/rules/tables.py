"""The `tables` command."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from tischrunde.cli.characters import RULES, read_rules
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines, print_table
from tischrunde.cli.parser import Argument, Option
from tischrunde.engine import RuleSet
from tischrunde.i18n import Language, Refusal, _
from tischrunde.i18n.terminal import without_controls
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.files.house_file import house_rules_toml
from tischrunde.rulebook.files.toml_files import read_bytes, write_bytes
from tischrunde.rulebook.spreadsheets.header import find_section
from tischrunde.rulebook.spreadsheets.reading import import_csv
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import Change, changes_between
from tischrunde.rulebook.tables.outline import Section, sections
from tischrunde.rulebook.tables.preview import preview_changes

PARAMETERS = (
    Argument(
        "source",
        "TABLE|FILE",
        _("A table to write as CSV, or a CSV file to read. Without it, the tables are listed."),
        required=False,
    ),
    Option(
        "--table",
        "TABLE",
        _("The table that the file holds. Default: told from its titles and names."),
    ),
    Option(
        "--out",
        "FILE",
        _("A new file for the table's CSV, or for the house rules that result from a CSV."),
        Path,
    ),
    RULES,
    *COMMON,
)
EXAMPLE = _("tischrunde tables examples/waffen.csv --out our-rules.toml")
MAX_SHOWN = 100


def command(args: Namespace) -> None:
    ruleset, tables, _figure = read_rules(args.rules, args.house_rules)
    language = language_of(args.lang, ruleset.id)
    if args.source is None:
        _list(tables, language, args.json)
    elif _is_file(args.source):
        _import(args, ruleset, tables, language)
    else:
        _export(tables, find_section(tables, args.source), args.out, language, args.json)


def _import(args: Namespace, ruleset: RuleSet[Any], tables: BaseTables, language: Language) -> None:
    section = find_section(tables, args.table) if args.table else None
    imported = import_csv(tables, read_bytes(Path(args.source)), args.source, section)
    changes = changes_between(tables, imported.tables, tables.built_in())
    toml = house_rules_toml(imported.tables, ruleset.load_tables(), ruleset.id, language)
    if args.out:
        _save(args.out, toml.encode())
    if args.json:
        print_json(
            {
                "table": imported.section.name,
                "changes": [
                    {"path": c.path, "before": c.before, "after": c.after} for c in changes
                ],
                "notices": [language(notice) for notice in imported.notices],
                "house_rules": toml,
            }
        )
        return
    _preview(changes, imported.tables, language)
    print_lines(language, *imported.notices)
    if args.out:
        print_lines(language, _("Saved as {file}.", file=str(args.out)))
    elif changes:
        print_lines(language, _("To keep these as a house-rules file, add --out FILE."))


def _is_file(word: str) -> bool:
    # Unlike `Path.is_file`, this does not raise for a word too long to be a file's name.
    return "." in word or "/" in word or os.path.isfile(word)  # noqa: PTH113


def _list(tables: BaseTables, language: Language, as_json: bool) -> None:
    listed = sections(type(tables))
    counts = {name: len(dict(getattr(tables, name))) for name in listed}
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


def _preview(changes: tuple[Change, ...], tables: BaseTables, language: Language) -> None:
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
