"""The ready mechanisms that an author starts from. A rule set has them in its `examples.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from tischrunde.i18n import Name
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import fold
from tischrunde.rulebook.files.toml_files import Document
from tischrunde.rulebook.tables.base import TRAITS, T
from tischrunde.rulebook.tables.layers import with_sections


@dataclass(frozen=True)
class Example:
    key: str
    title: Name
    sections: Document
    """As in a file of house rules."""

    def added_to(self, tables: T) -> T:
        """The tables with this example. A row that it gives a trait keeps those that it has."""
        sections = {name: dict(rows) for name, rows in self.sections.items()}
        for name, rows in sections.items():
            present = {fold(s): r for r in tables.by_table()[name].values() for s in r.spellings}
            for heading, fields in rows.items():
                if TRAITS in fields and (row := present.get(fold(heading))):
                    own = {fold(key): key for key in (*fields[TRAITS], *getattr(row, TRAITS))}
                    rows[heading] = {**fields, TRAITS: list(own.values())}
        return with_sections(tables, sections, Location(""))


@cache
def examples_of(package: str) -> Mapping[str, Example]:
    """The examples of the rule set in this package, if it has any."""
    file = files(package) / "examples.toml"
    listed = tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    return {key: Example(key, Name(**body.pop("title")), body) for key, body in listed.items()}
