"""An adventure file with its pictures: plain TOML, a zip file, or TOML in a folder of pictures."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from tischrunde.board import Picture
from tischrunde.campaign.pictures import uploads
from tischrunde.engine import RuleSet
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_of
from tischrunde.rulebook import Location
from tischrunde.rulebook.files.names import truncate
from tischrunde.rulebook.files.toml_files import parse_long_toml, read_bytes
from tischrunde.rulebook.files.zip_contents import (
    DAMAGE,
    LEADS_OUTSIDE,
    MEGABYTE,
    ZipContents,
    ZipLimits,
)
from tischrunde.tabletop.adventures.file.reading import AdventureFile
from tischrunde.tabletop.map_files.reading import may_be_map

INDEX = "adventure.toml"
MAX_BYTES = 100 * MEGABYTE
"""Of a zip file, and of all that is in it."""
MAX_TEXT_BYTES = 5 * MEGABYTE
MAX_PICTURES = 100
ZIP_START = b"PK"


class Package:
    """It prepares each picture once, when the reader first asks for it. Safe in any thread."""

    def __init__(
        self,
        text: bytes,
        source: str,
        picture_named: Callable[[str], bytes | None],
        ruleset: RuleSet[Any] | None,
    ) -> None:
        """Without a `ruleset` it is for the one that the file names."""
        if may_be_map(text):
            raise Location(source).refusal(_no_adventure())
        if len(text) > MAX_TEXT_BYTES:
            raise Location(source).refusal(too_large())
        document = parse_long_toml(text, source)
        named = ruleset_of(Path(source), document) if document or not ruleset else ruleset
        self.file = AdventureFile.of(document, source, ruleset or named)
        self.key = sha256(text).hexdigest()[:16]
        self.uploads: dict[tuple[str | bytes, str], uploads.Upload] = {}
        self._picture_named = picture_named

    @classmethod
    def uploaded(cls, data: bytes, source: str, ruleset: RuleSet[Any] | None = None) -> Self:
        if not data.startswith(ZIP_START):
            return cls(data, source, lambda _name: None, ruleset)
        limits = ZipLimits(MAX_BYTES, uploads.MAX_BYTES, too_large, _leads_outside)
        with Location(source).prefix_refusals(), _refusing_damage():
            if len(data) > MAX_BYTES:
                raise too_large()
            contents = ZipContents(ZipFile(BytesIO(data)), INDEX, limits)
            text = contents.whole(INDEX)

        def picture_named(name: str) -> bytes | None:
            with _refusing_damage():
                return contents.whole(name) if name in contents else None

        return cls(text, source, picture_named, ruleset)

    @classmethod
    def at(cls, path: Path) -> Self:
        """A file on this computer, or a folder that holds one. Pictures may lie beside TOML."""
        if path.is_dir():
            path /= INDEX
        data = read_bytes(path, MAX_BYTES)
        if data.startswith(ZIP_START):
            return cls.uploaded(data, str(path))

        def picture_named(name: str) -> bytes | None:
            if LEADS_OUTSIDE.search(name):
                raise _leads_outside(truncate(name))
            file = path.parent / name.replace("\\", "/")
            known = name.isprintable() and len(name) < 200 and file.is_file()
            return read_bytes(file, uploads.MAX_BYTES) if known else None

        return cls(data, str(path), picture_named, None)

    def prepare(self, source: str | bytes, use: str) -> Picture:
        if (source, use) not in self.uploads:
            if len(self.uploads) >= MAX_PICTURES:
                raise too_large()
            data = self._picture_named(source) if isinstance(source, str) else source
            if data is None:
                raise Refusal(
                    "no-picture",
                    "The picture “{name}” is missing. Put it into a zip file beside {index}, "
                    "best under a name without umlauts.",
                    name=truncate(str(source)),
                    index=INDEX,
                )
            self.uploads[source, use] = uploads.prepare_once(data, use)
        upload = self.uploads[source, use]
        return Picture(upload.id, upload.aspect)


def packed(text: str, pictures: Mapping[str, bytes]) -> bytes:
    """The file that holds an adventure's text and these pictures, by their names."""
    if not pictures:
        return text.encode()
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(INDEX, text, ZIP_DEFLATED)
        for name, data in pictures.items():
            archive.writestr(name, data, ZIP_STORED)
    return file.getvalue()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE:
        raise Refusal(
            "archive-damaged",
            "The file is damaged, or has no {index} in it. A whole campaign comes in on the "
            "start page, under “Import an archive”.",
            index=INDEX,
        ) from None


def too_large() -> Refusal:
    return Refusal(
        "archive-too-large",
        "An adventure has at most {total} MB, with {text} MB of text and {count} pictures of up "
        "to {picture} MB. Split it.",
        total=MAX_BYTES // MEGABYTE,
        text=MAX_TEXT_BYTES // MEGABYTE,
        count=MAX_PICTURES,
        picture=uploads.MAX_MEGABYTES,
    )


def _no_adventure() -> Refusal:
    return Refusal(
        "other_kind",
        "This is JSON, not an adventure. A map comes in under “Map file”, or by the command “map”.",
    )


def _leads_outside(path: str) -> Refusal:
    return Refusal(
        "archive-path", "The path “{path}” leads outside the adventure. Remove it.", path=path
    )
