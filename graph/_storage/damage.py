"""SQLite, zlib and pyoxigraph each have their own way to say that a file is full or damaged."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager


class DamageError(OSError):
    """The index cannot be read or written as it is."""


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except (RecursionError, NotImplementedError):  # the RuntimeErrors that are not pyoxigraph's
        raise
    except (sqlite3.DatabaseError, zlib.error, RuntimeError) as error:
        raise DamageError(str(error)) from error
