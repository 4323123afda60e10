"""Lets a named tuple of an earlier release gain fields, although programs unpack it."""

from collections.abc import Callable
from typing import Any, TypeVar

Named = TypeVar("Named", bound=tuple[object, ...])


def released_up_to(last: str) -> Callable[[type[Named]], type[Named]]:
    """As a sequence, the tuple ends with the field `last`. Later ones are had by name alone, as in `os.stat_result`.

    They count in `==` between two of its kind, and `_replace`, copies and pickles keep them. `*` and `_asdict` do not.
    """

    def shorten(kind: Any) -> Any:
        fields = kind._fields
        length = fields.index(last) + 1

        def whole(self: Any) -> tuple[object, ...]:
            return tuple(tuple.__iter__(self))

        def as_released(method: Callable[..., object]) -> Callable[..., object]:
            return lambda self, *given: method(whole(self)[:length], *given)

        def equals(self: Any, other: object) -> bool:
            return whole(self) == whole(other) if isinstance(other, kind) else whole(self)[:length] == other

        for name in ("iter", "len", "getitem", "contains", "hash", "add"):
            setattr(kind, f"__{name}__", as_released(getattr(tuple, f"__{name}__")))
        kind.__eq__, kind.__ne__ = equals, lambda self, other: not equals(self, other)
        # Or each `if kept` would ask for its length, in Python.
        kind.__bool__ = True.__bool__
        kind.__getnewargs__ = whole
        kind._fields = fields[:length]
        kind._make = classmethod(lambda cls, values: cls(*values))
        kind._replace = lambda self, **changes: kind(**dict(zip(fields, whole(self), strict=True)) | changes)
        return kind

    return shorten
