"""Which threads work for the tables that are playing. Some of the database's connections are kept for them."""

import threading

_own = threading.local()


def devote_to_tables() -> None:
    """The calling thread, for the rest of its life."""
    _own.is_devoted = True


def works_for_tables() -> bool:
    return hasattr(_own, "is_devoted")
