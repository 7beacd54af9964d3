"""A campaign's backups: making them, reading them and thinning them out.

A backup is a zip file with the campaign's file and a list of its pictures. The pictures themselves
lie in one folder, each once for all backups. Those of format 1 are plain copies of the file.
"""

import filecmp
import hashlib
import json
import shutil
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from tischrunde.campaign.storage.copying import Copy, copied
from tischrunde.campaign.storage.disk import move_into_place
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.i18n.listing import without_litter

PACKED = ".backup"
FILE_ENTRY, PICTURES_ENTRY = f"campaign{SUFFIX}", "pictures.json"
BROKEN = (BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError)
"""What reading a damaged backup can raise."""
MINUTES_BETWEEN = 10
STAMP = "%Y-%m-%d-%H%M%S-%f"
BEFORE_RESTORE = "-before-restore"
KEPT = {STAMP: 6, "%Y-%m-%d %H": 6, "%Y-%m-%d": 7, "%Y-%m": 12}
"""For how many moments, hours, days and months the last backup of each is kept."""
KEPT_BEFORE_RESTORE = 10
"""How many backups from before a restore are kept, and for how many days the first one."""
KEEP_ALL_AFTER_RESTORE = timedelta(days=1)
"""For this long after a restore, nothing that was there to choose from is thinned out."""
HIGHEST_ID = "highest-id"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    before_restore: bool = False


class Backups:
    """The backups of one campaign file."""

    def __init__(
        self, campaign: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self._campaign, self._clock = campaign, clock
        self.folder = campaign.parent / "backups" / campaign.stem
        self._pictures = self.folder / "pictures"

    def listed(self) -> list[Backup]:
        """The backups, newest first. Files with other names are left alone."""
        found = []
        for path in (*self.folder.glob(f"*{PACKED}"), *self.folder.glob(f"*{SUFFIX}")):
            stamp = path.stem.removesuffix(BEFORE_RESTORE)
            with suppress(ValueError):
                made = datetime.strptime(stamp, STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made, before_restore=stamp != path.stem))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def make(self, *, before_restore: bool = False) -> None:
        """Make a backup and delete surplus ones. One that equals the newest is left out.

        A damaged copy is refused, since it would in time push the sound ones out.
        """
        try:
            with self._scratch() as scratch:
                with copied(self._campaign, scratch / "copy") as copy:
                    self._keep_pictures(copy, scratch)
                    highest = copy.store.highest_id()
                types = {picture.id: picture.media_type for picture in copy.pictures}
                _pack(scratch / "copy", types, packed := scratch / "packed")
                if before_restore or not self._equals_newest(packed):
                    ending = f"{BEFORE_RESTORE if before_restore else ''}{PACKED}"
                    move_into_place(packed, self._new_path(ending))
            self.note_highest_id(highest)
            if not before_restore:
                for old in surplus(self.listed()):
                    old.path.unlink()
        finally:
            self._drop_unlisted_pictures()

    def unpack(self, backup: Backup, target: Path) -> dict[str, str]:
        """Write a backup's campaign file. Returns the media types of the pictures it lacks."""
        if backup.path.suffix == SUFFIX:
            shutil.copyfile(backup.path, target)
            return {}
        with ZipFile(backup.path) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed.open(FILE_ENTRY), file)
        return _pictures_of(backup.path)

    def picture(self, key: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return self._picture_path(key).read_bytes()
        return None

    def highest_id(self) -> int:
        """The highest id that the campaign is known to have used, for when its file is lost."""
        with suppress(FileNotFoundError, ValueError):
            return int((self.folder / HIGHEST_ID).read_text(encoding="ascii"))
        return 0

    def note_highest_id(self, used: int) -> None:
        if used > self.highest_id():
            with self._scratch() as scratch:
                (note := scratch / HIGHEST_ID).write_text(str(used), encoding="ascii")
                move_into_place(note, self.folder / HIGHEST_ID)

    def set_aside(self) -> None:
        """Keep a file that does not open, byte for byte and for good."""
        copy = self._new_path(".unreadable")
        with self._scratch() as scratch:
            move_into_place(shutil.copyfile(self._campaign, scratch / "copy"), copy)
        # SQLite would apply a leftover journal to whichever file takes this one's place.
        with suppress(FileNotFoundError):
            Path(f"{self._campaign}-journal").replace(f"{copy}-journal")

    def delete(self) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self.folder)

    def _keep_pictures(self, copy: Copy, scratch: Path) -> None:
        """Copy the pictures that are missing or cut short. An id never names other bytes."""
        self._pictures.mkdir(exist_ok=True)
        for picture in copy.pictures:
            path = self._picture_path(picture.id)
            if not path.exists() or path.stat().st_size != picture.size:
                (new := scratch / "picture").write_bytes(copy.original.picture(picture.id) or b"")
                move_into_place(new, path)

    def _drop_unlisted_pictures(self) -> None:
        # While one backup cannot be read, nobody knows which pictures it needs.
        with suppress(OSError, *BROKEN):
            backups = without_litter(self.folder.glob(f"*{PACKED}"))
            listed = {key for path in backups for key in _pictures_of(path)}
            for path in set(self._pictures.iterdir()) - set(map(self._picture_path, listed)):
                path.unlink()

    def _picture_path(self, key: str) -> Path:
        """A picture's file. The id is hashed, because an imported archive can hold any id."""
        return self._pictures / hashlib.sha256(key.encode()).hexdigest()

    def _equals_newest(self, packed: Path) -> bool:
        filecmp.clear_cache()
        return any(filecmp.cmp(packed, old.path, shallow=False) for old in self.listed()[:1])

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """A temporary folder. It never stays, since half a copy may have filled the disk."""
        folder = self.folder / "unfinished"
        shutil.rmtree(folder, ignore_errors=True)  # A crash may have left one.
        folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _new_path(self, ending: str) -> Path:
        return self.folder / f"{self._clock():{STAMP}}{ending}"


def _pack(file: Path, pictures: dict[str, str], target: Path) -> None:
    """Zip a backup. Streamed entries carry no time, so equal backups have equal bytes."""
    with ZipFile(target, "w", ZIP_DEFLATED) as packed:
        with file.open("rb") as source, packed.open(FILE_ENTRY, "w", force_zip64=True) as entry:
            shutil.copyfileobj(source, entry)
        with packed.open(PICTURES_ENTRY, "w") as entry:
            entry.write(json.dumps(pictures).encode())


def _pictures_of(backup: Path) -> dict[str, str]:
    with ZipFile(backup) as packed:
        return dict(json.loads(packed.read(PICTURES_ENTRY)))


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    restores = [backup for backup in newest_first if backup.before_restore]
    first_of_day = {backup.made.date(): backup for backup in restores}
    kept = restores[:KEPT_BEFORE_RESTORE] + list(first_of_day.values())[:KEPT_BEFORE_RESTORE]
    if restores and newest_first[0].made - restores[0].made < KEEP_ALL_AFTER_RESTORE:
        kept += [backup for backup in newest_first if backup.made <= restores[0].made]
    for period, count in KEPT.items():
        last: dict[str, Backup] = {}
        for backup in newest_first:
            if not backup.before_restore:
                last.setdefault(f"{backup.made:{period}}", backup)
        kept += list(last.values())[:count]
    return [backup for backup in newest_first if backup not in kept]
