"""Telling a damaged file from a fault of the machine."""

import errno

from domain.errors import Malformed
from domain.text.messages import _


def damaged() -> Malformed:
    return Malformed(_("The file is damaged: nothing in it can be played or shown."))


def is_of_the_machine(error: Exception) -> bool:
    """A failing disk or a lack of memory must never pass for the end of a recording."""
    if isinstance(error, OSError) and type(error).__module__ == "builtins":
        # A broken file can make a reader seek to an impossible place.
        return error.errno not in (None, errno.EINVAL)
    return isinstance(error, MemoryError)
