"""What the table remembers of its addresses from one start to the next."""

import logging
from pathlib import Path

from pydantic import BaseModel, ValidationError

FILE_NAME = "addresses.json"

log = logging.getLogger(__name__)


class Remembered(BaseModel, frozen=True):
    """It only prompts hints and fills a field, and never lets anyone in."""

    lan_url: str | None = None
    """The address that the phones know, until the game master shuts them out."""
    proxy_url: str | None = None


def recall(folder: Path) -> Remembered:
    try:
        return Remembered.model_validate_json((folder / FILE_NAME).read_bytes())
    except (OSError, ValidationError):
        return Remembered()


def remember(folder: Path, addresses: Remembered) -> None:
    try:
        (folder / FILE_NAME).write_text(addresses.model_dump_json(), encoding="utf-8")
    except OSError as error:
        log.warning("The table's address could not be noted: %s", error)
