"""Writing an export: whole or not at all, and in UTF-8 under any locale."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from briefgraph.ontology._errors import BriefgraphError


def write_atomically(file: Path, pieces: Iterable[str]) -> None:
    try:
        if file.exists() and not file.is_file():  # such as /dev/stdout, which cannot be replaced
            _write(file, pieces)
        else:
            _replace(file.resolve(), pieces)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BriefgraphError(
            f"Cannot write {file}: {error.strerror}. Name a file in a folder that you can write to."
        ) from error


def _replace(file: Path, pieces: Iterable[str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    scratch = file.with_name(f".briefgraph-{secrets.token_hex(4)}.partial")
    try:
        _write(scratch, pieces, durably=True)
        if file.exists():
            shutil.copymode(file, scratch)
        scratch.replace(file)
    finally:
        scratch.unlink(missing_ok=True)


def _write(file: Path, pieces: Iterable[str], *, durably: bool = False) -> None:
    with file.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as stream:
        stream.writelines(pieces)
        if durably:
            stream.flush()
            os.fsync(stream.fileno())
