"""Finding the commands and events that a package defines, so that nobody has to list them."""

import importlib
import pkgutil
from functools import cache
from typing import TypeVar

from tischrunde.engine.records import Record

R = TypeVar("R")


def records_in(package: str, base: type[R]) -> list[type[R]]:
    """The subclasses of `base` that have a `kind`, from all modules of a package, by kind."""
    return [record for record in _records_in(package) if issubclass(record, base)]


@cache
def _records_in(package: str) -> list[type[Record]]:
    prefix = f"{package}."
    folders = getattr(importlib.import_module(package), "__path__", [])
    for module in pkgutil.walk_packages(folders, prefix):
        importlib.import_module(module.name)
    found = (record for record in Record.named if f"{record.__module__}.".startswith(prefix))
    return sorted(found, key=lambda record: record.kind)
