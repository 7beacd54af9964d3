"""What `tischrunde` exports. Results are plain data, so that the engine stays free to change."""

from os import PathLike
from typing import TypeAlias

File: TypeAlias = str | PathLike[str]
