"""Telling a document's format, and reading its tables. Nothing in it is run or fetched.

The libraries take a quarter of a second each to import, so each waits until its format comes.
"""

from tischrunde.i18n import Refusal
from tischrunde.rulebook.documents import limits
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.spreadsheets.grid import Grid

SUFFIXES = (".odt", ".docx", ".ods", ".xlsx")
_FLAT = (".fodt", ".fods")
_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
"""How the old .doc and .xls begin, and an encrypted .docx or .xlsx."""
_OTHER_FORMATS = (_COMPOUND_FILE, b"%PDF-", b"{\\rtf")


def is_document(data: bytes, source: str) -> bool:
    """Whether the file is an office document, and not text such as CSV."""
    return data.startswith((_ZIP, *_OTHER_FORMATS)) or source.lower().endswith(SUFFIXES + _FLAT)


def read_document(data: bytes, source: str) -> list[Grid]:
    """Every table and sheet that is not empty, in the document's order."""
    from tischrunde.rulebook.documents.package import damaged

    with Location(source).prefix_refusals():
        try:
            return [grid for grid in _read_grids(data, source) if grid.lines]
        except Refusal:
            raise
        except Exception as error:  # The libraries meet damage with errors of every kind.
            raise damaged() from error


def _read_grids(data: bytes, source: str) -> list[Grid]:
    from tischrunde.rulebook.documents import package

    if len(data) > limits.MAX_BYTES:
        raise limits.file_too_large()
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise package.encrypted()
    if data.startswith(_OTHER_FORMATS):
        raise Refusal(
            "other_format",
            "PDF, RTF and the old .doc and .xls are not read. "
            "Save the document as .odt, .docx, .ods or .xlsx.",
        )
    if source.lower().endswith(_FLAT):
        package.check_size(data)
        parts = {"content.xml": data}
    else:
        parts = package.unpack(data)
    if package.OFFICE_INDEX not in parts:
        from tischrunde.rulebook.documents import opendocument

        return opendocument.read_grids(package.parse_xml(parts["content.xml"]), limits.Budget())
    if any(name.startswith("xl/") for name in parts):
        from tischrunde.rulebook.documents import excel

        return excel.read_grids(package.repack(parts), limits.Budget())
    from tischrunde.rulebook.documents import word

    return word.read_grids(package.repack(parts), limits.Budget())
