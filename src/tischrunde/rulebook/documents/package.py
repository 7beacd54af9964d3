"""Unpacking a document within limits, so that the libraries meet only XML that was checked."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml import etree

from tischrunde.i18n import Refusal
from tischrunde.rulebook.documents import limits
from tischrunde.rulebook.files.zip_contents import ZipContents, ZipLimits

OPEN_DOCUMENT_INDEX = "mimetype"
OFFICE_INDEX = "[Content_Types].xml"
_ENCRYPTED_ENTRY = 0x1


def damaged() -> Refusal:
    return Refusal(
        "damaged_document",
        "The document is damaged, or of a kind that is not read. "
        "Open it, and save it again as .odt, .docx, .ods or .xlsx.",
    )


def encrypted() -> Refusal:
    return Refusal(
        "encrypted_document", "The document is encrypted. Save a copy without a password."
    )


def unpack(data: bytes) -> dict[str, bytes]:
    """A zipped document's parts by name. Pictures, macros and all else but XML come back empty."""
    with ZipFile(BytesIO(data)) as archive:
        entries = archive.infolist()
        if len(entries) > limits.MAX_PARTS:
            raise limits.unpacks_too_large()
        if any(entry.flag_bits & _ENCRYPTED_ENTRY for entry in entries):
            raise encrypted()
        names = archive.namelist()
        index = OFFICE_INDEX if OFFICE_INDEX in names else OPEN_DOCUMENT_INDEX
        if index not in names:
            raise BadZipFile("It is no office document.")
        room = ZipLimits(
            limits.MAX_UNPACKED, limits.MAX_XML, limits.unpacks_too_large, lambda _name: damaged()
        )
        contents = ZipContents(archive, index.casefold(), room)
        xml = [entry for entry in entries if entry.filename.endswith((".xml", ".rels"))]
        if sum(entry.file_size for entry in xml) > limits.MAX_XML:
            raise limits.unpacks_too_large()
        parts = dict.fromkeys(names, b"") | {e.filename: contents.whole(e.filename) for e in xml}
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise encrypted()
    check_size(*parts.values())
    return parts


def check_size(*parts: bytes) -> None:
    tags = sum(part.count(b"<") for part in parts)
    if tags > limits.MAX_TAGS or sum(map(len, parts)) > limits.MAX_XML:
        raise limits.unpacks_too_large()


def parse_xml(part: bytes) -> etree._Element:
    """No office program declares a document type here, so one that could define entities fails."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(part, parser)
    if root.getroottree().docinfo.internalDTD is not None:
        raise damaged()
    return root


def repack(parts: dict[str, bytes]) -> BytesIO:
    """The parts as a zip file for a library to open, once each has passed `parse_xml`."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            if part:
                parse_xml(part)
            archive.writestr(name, part)
    return packed
