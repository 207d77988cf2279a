"""The date of an undated living document."""

import datetime as dt
import subprocess
from pathlib import Path


def last_commit_date(file: Path) -> dt.date | None:
    """None outside a repository, for a file never committed, and where there is no git."""
    log = ["log", "-1", "--no-show-signature", "--format=%as", "--", file.name]
    try:
        output = subprocess.check_output(
            ["git", "--literal-pathspecs", *log],
            cwd=file.parent,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=60,
        )
        return dt.date.fromisoformat(output.decode().strip())
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
