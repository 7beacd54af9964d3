"""Reading a zip file that comes from outside, within limits."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tischrunde.i18n import Refusal

MEGABYTE = 1000 * 1000
LEADS_OUTSIDE = re.compile(r"^[/\\]|:|(^|[/\\])\.\.([/\\]|$)")
DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError, OSError)
"""What reading a damaged, encrypted or incomplete zip file raises."""


@dataclass(frozen=True)
class ZipLimits:
    total: int
    """How many bytes may be read from it in all."""
    at_once: int
    """The same for one entry or one line, which is as much as is ever held in memory."""
    too_large: Callable[[], Refusal]
    leads_outside: Callable[[str], Refusal]


def _path(name: str) -> PurePosixPath:
    """The same path however Windows or a Mac spells it, on which the file was put together."""
    return PurePosixPath(unicodedata.normalize("NFC", name).casefold().replace("\\", "/"))


class ZipContents:
    """A zip file's entries. Nothing is ever unpacked under a name that the file gives.

    Safari unpacks a download, and packing it again puts a folder around the entries and files of
    the system beside them. So names count from the folder that holds the one entry called `index`.
    """

    def __init__(self, archive: ZipFile, index: str, limits: ZipLimits) -> None:
        self._archive, self._limits, self._room = archive, limits, limits.total
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > self._room:
            raise limits.too_large()
        for entry in entries:
            if LEADS_OUTSIDE.search(entry.filename):
                raise limits.leads_outside(entry.filename[:100])
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("Other methods can unpack without bounds in a single read.")
        self._entries = {_path(e.filename): e for e in entries}
        (self._folder,) = (path.parent for path in self._entries if path.name == index)

    def __contains__(self, name: str) -> bool:
        return self._folder / _path(name) in self._entries

    def whole(self, name: str) -> bytes:
        with self._archive.open(self._entries[self._folder / _path(name)]) as file:
            return self._counted(file.read(self._limits.at_once + 1))

    def lines(self, name: str) -> Iterator[bytes]:
        with self._archive.open(self._entries[self._folder / _path(name)]) as file:
            while line := file.readline(self._limits.at_once + 1):
                yield self._counted(line)

    def _counted(self, data: bytes) -> bytes:
        """Count data against the limits. An entry counts each time that it is read."""
        self._room -= len(data)
        if len(data) > self._limits.at_once or self._room < 0:
            raise self._limits.too_large()
        return data
