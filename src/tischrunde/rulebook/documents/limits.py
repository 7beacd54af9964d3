"""How much a document may hold."""

from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulebook.files.zip_contents import MEGABYTE

MAX_BYTES = 25 * MEGABYTE
MAX_FILES = 10
"""Of those that are read together, and that share `MAX_BYTES`."""
MAX_UNPACKED = 100 * MEGABYTE
MAX_XML = 20 * MEGABYTE
MAX_TAGS = 1_000_000
MAX_PARTS = 5_000
MAX_TABLES = 200
MAX_CELLS = 500_000
"""Repeated and merged cells count, and so do the empty ones left of a filled one."""
MAX_CHARACTERS = 5_000_000
MAX_CELL_LENGTH = 100_000


def too_large(limit: Localizable) -> Refusal:
    return Refusal(
        "document_too_large",
        "The document is too large. The limit is {limit}. Copy its rule tables into a new one.",
        limit=limit,
    )


def file_too_large() -> Refusal:
    return too_large(_("{size} MB", size=MAX_BYTES // MEGABYTE))


def unpacks_too_large() -> Refusal:
    return too_large(
        _(
            "{size} MB unpacked in {parts} parts, with {text} MB of XML and {tags} tags",
            size=MAX_UNPACKED // MEGABYTE,
            parts=MAX_PARTS,
            text=MAX_XML // MEGABYTE,
            tags=MAX_TAGS,
        )
    )


class Budget:
    """What is left of one document's limits. Everything is counted before it is built."""

    def __init__(self) -> None:
        self._tables = self._cells = self._characters = 0

    def count_table(self) -> None:
        self._tables += 1
        if self._tables > MAX_TABLES:
            raise too_large(_("{count} tables", count=MAX_TABLES))

    def count_cells(self, count: int, length: int = 0) -> None:
        """Count cells, each with a text of this length."""
        self._cells += count
        self._characters += count * length
        if self._cells > MAX_CELLS:
            raise too_large(_("{count} cells", count=MAX_CELLS))
        if length > MAX_CELL_LENGTH or self._characters > MAX_CHARACTERS:
            limit = _(
                "{total} characters in its tables, and {each} in a cell",
                total=MAX_CHARACTERS,
                each=MAX_CELL_LENGTH,
            )
            raise too_large(limit)
