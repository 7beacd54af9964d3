"""Faster stand-ins for `dataclasses.replace`, `cached_property` and a frozen dataclass."""

import dataclasses
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["cached_property", "evolve", "from_values", "immutable"]

T = TypeVar("T")

_new, _set = object.__new__, object.__setattr__


def from_values(kind: type[T], values: dict[str, Any]) -> T:
    """An instance that has these attributes, made without running `__init__`."""
    instance = _new(kind)
    _set(instance, "__dict__", values)
    return instance


if TYPE_CHECKING:
    from dataclasses import replace as evolve
else:

    def evolve(value, /, **changes):
        """`dataclasses.replace` without running `__init__`. Not for classes that cache values."""
        copy = _new(type(value))
        _set(copy, "__dict__", value.__dict__ | changes)
        return copy


if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """`functools.cached_property` without the lock that it takes before Python 3.12."""

        def __init__(self, compute):
            self.compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.compute.__name__] = self.compute(instance)
            return value


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def immutable(cls: type[T], *, kw_only: bool = False) -> type[T]:
    """Makes a dataclass that is frozen for mypy, without the guard at run time.

    That guard makes each instance four times as slow to create, and a fight creates thousands.
    """
    return dataclasses.dataclass(unsafe_hash=True, kw_only=kw_only)(cls)
