"""Explicit cache keys for small immutable values."""

import dataclasses
from functools import cache


@cache
def _get_field_names(cls: type) -> tuple[str, ...]:
    if dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    if (model_fields := getattr(cls, "model_fields", None)) is not None:
        return tuple(model_fields)
    raise TypeError(
        f"FieldsCacheKey requires a dataclass or a pydantic model, got {cls.__qualname__}."
    )


class FieldsCacheKey:
    """Mixin that gives a frozen dataclass or pydantic model a `cache_key` built from its fields."""

    __slots__ = ()

    @property
    def cache_key(self) -> tuple[object, ...]:
        """The class name, followed by the value of each field in declaration order."""
        cls: type = type(self)
        return (cls.__qualname__, *[getattr(self, name) for name in _get_field_names(cls)])
