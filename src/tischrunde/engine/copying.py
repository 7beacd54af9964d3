"""Faster stand-ins for `dataclasses.replace`, `cached_property` and a frozen `__init__`."""

import dataclasses
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["cached_property", "evolve", "fast_init"]

T = TypeVar("T")

if TYPE_CHECKING:
    from dataclasses import replace as evolve
else:

    def evolve(value, /, **changes):
        """`dataclasses.replace` without running `__init__`. Not for classes that cache values."""
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", value.__dict__ | changes)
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


def fast_init(cls: type[T]) -> type[T]:
    """Gives a frozen dataclass an `__init__` that sets all fields at once.

    The usual one calls `object.__setattr__` for each, which was a sixth of a simulated fight.
    """
    usual = vars(cls)["__init__"]
    fields = dataclasses.fields(cls)  # type: ignore[arg-type]
    if any(field.default_factory is not dataclasses.MISSING for field in fields):
        return cls
    plain = [field.name for field in fields if not field.kw_only]
    named = [field.name for field in fields if field.kw_only]
    parameters = ", ".join(["self", *plain, *(["*"] if named else []), *named])
    values = ", ".join(f"{field.name!r}: {field.name}" for field in fields)
    space: dict[str, Any] = {"_set": object.__setattr__}
    exec(f"def __init__({parameters}): _set(self, '__dict__', {{{values}}})", space)
    init = space["__init__"]
    init.__defaults__, init.__kwdefaults__ = usual.__defaults__, usual.__kwdefaults__
    init.__annotations__, init.__qualname__ = usual.__annotations__, usual.__qualname__
    cls.__init__ = init  # type: ignore[method-assign]
    return cls
