"""What the fields of both formats have in common."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias, TypeVar

from pydantic import BeforeValidator, Field

T = TypeVar("T")
FURTHEST = 10**6

Coordinate: TypeAlias = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]
Extent: TypeAlias = Annotated[float, Field(ge=1, le=FURTHEST)]
Listed: TypeAlias = Annotated[
    tuple[T, ...], Field(fail_fast=True), BeforeValidator(lambda given: given or ())
]
"""A list, for which some tools write `null` when it is empty."""


@dataclass(frozen=True, slots=True)
class Spot:
    """In squares."""

    x: Coordinate
    y: Coordinate
