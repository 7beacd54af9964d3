"""Upgrading a type that is stored inside records, snapshots or drafts. See docs/formats.md."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T", bound=type)


def upgraded_by(*steps: Callable[[dict[str, Any]], dict[str, Any]]) -> Callable[[T], T]:
    """Class decorator: wherever the class or a subclass is read, its data passes these steps.

    A nested value is stored without a version, so a step must leave newer data as it is.
    """

    def decorate(cls: Any) -> Any:
        cls.__upgrades__ = (*getattr(cls, "__upgrades__", ()), *steps)
        cls.__get_pydantic_core_schema__ = classmethod(_schema)
        return cls

    return decorate


def _schema(cls: Any, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    def upgrade(data: Any) -> Any:
        for step in cls.__upgrades__ if isinstance(data, dict) else ():
            data = step(dict(data))
        return data

    metadata = {"upgrades": len(cls.__upgrades__)}  # For the tests that guard stored shapes.
    return core_schema.no_info_before_validator_function(
        upgrade, handler(source), metadata=metadata
    )
