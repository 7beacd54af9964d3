"""What the character files of all rule sets have in common."""

from collections.abc import Mapping
from typing import Annotated

from tischrunde.i18n import Name
from tischrunde.rulebook.files.names import find
from tischrunde.rulebook.tables.rows import Model, Row, Spellings


class Story(Model):
    biography: Annotated[str, Spellings("Biographie", "Biografie")] = ""
    motives: Annotated[str, Spellings("Motive")] = ""
    quirks: Annotated[str, Spellings("Macken")] = ""
    conflicts: Annotated[str, Spellings("innere Konflikte", "inner conflicts")] = ""
    wishes: Annotated[str, Spellings("Wünsche")] = ""


def name_to_toml(name: Name) -> str | dict[str, str]:
    return name.de if name.de == name.en else {"de": name.de, "en": name.en}


def row_to_toml(rows: Mapping[str, Row], key: str) -> str:
    """How a file names a row: by its German name, or by its key if another row has that name."""
    name = rows[key].name.de
    return name if find(rows, name).key == key else key
