"""What the character files of all rule sets have in common."""

from collections.abc import Mapping
from typing import Annotated

from tischrunde.i18n import Name
from tischrunde.rulebook.files.names import find
from tischrunde.rulebook.tables.rows import Model, Row, Spelled


class Story(Model):
    biography: Annotated[str, Spelled("Biographie", "Biografie")] = ""
    motives: Annotated[str, Spelled("Motive")] = ""
    quirks: Annotated[str, Spelled("Macken")] = ""
    conflicts: Annotated[str, Spelled("innere Konflikte", "inner conflicts")] = ""
    wishes: Annotated[str, Spelled("Wünsche")] = ""


def written_name(name: Name) -> str | dict[str, str]:
    return name.de if name.de == name.en else {"de": name.de, "en": name.en}


def written_row(rows: Mapping[str, Row], key: str) -> str:
    """How a file names a row: by its German name, or by its key if another row has that name."""
    name = rows[key].name.de
    return name if find(rows, name).key == key else key
