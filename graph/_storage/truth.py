"""The plain files from which everything else can be made again. Cheap to import.

docs/workspace.md describes the format. Every later version must still open format 1.
"""

import re
from pathlib import Path

from briefgraph.graph._storage.files import PARTIAL, sha256, write_whole
from briefgraph.graph._storage.lock import LOCK_FILES
from briefgraph.ontology._errors import BriefgraphError

FORMAT = 1
# "briefgraph workspace 1"
_FORMAT_LINE = re.compile(rb"briefgraph workspace (\d+)\s*")
_FOR_GIT = {
    ".gitignore": f"/index*/\n/lock*\n{PARTIAL}\n",
    # A copy whose line ends git had converted would no longer match its hash.
    ".gitattributes": "sources/* -text\n",
}
# What a folder may hold before it becomes a workspace.
_HARMLESS = {"lexicon", "manifest.jsonl", ".git", ".DS_Store", PARTIAL, *LOCK_FILES, *_FOR_GIT}


def format_of(folder: Path) -> int | None:
    """None for a folder that is no workspace."""
    try:
        with (folder / "format").open("rb") as stream:
            found = _FORMAT_LINE.match(stream.read(64))
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None
    return int(found[1]) if found else None


class Truth:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = folder / "manifest.jsonl"
        self.decisions = folder / "decisions.yaml"
        self.sources = folder / "sources"

    def exists(self) -> bool:
        """Raises for a newer format, before anything is touched."""
        found = format_of(self.folder)
        if found is not None and found > FORMAT:
            raise BriefgraphError(
                f"{self.folder} has format {found}, and this briefgraph knows only {FORMAT}. "
                "Upgrade briefgraph."
            )
        return found is not None

    def require(self) -> None:
        if not self.exists():
            raise BriefgraphError(
                f"There is no workspace at {self.folder}. "
                "Make one with `briefgraph ingest PATH`, or name another with --workspace."
            )

    def make_folder(self) -> None:
        """Make room for the lock. A folder with files of the user's own is refused."""
        if self.exists():
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        foreign = {entry.name for entry in self.folder.iterdir()} - _HARMLESS
        # Ask again: another process may have made the workspace meanwhile.
        if foreign and not self.exists():
            raise BriefgraphError(
                f"{self.folder} is no workspace, and already holds {min(foreign)}. "
                "Give --workspace a new or empty folder."
            )

    def initialise(self) -> None:
        """Under the exclusive lock. The format comes last, as it makes the folder a workspace."""
        if self.exists():
            return
        for name, text in {**_FOR_GIT, self.manifest.name: ""}.items():
            if not (self.folder / name).exists():
                write_whole(self.folder / name, text.encode())
        write_whole(self.folder / "format", f"briefgraph workspace {FORMAT}\n".encode())

    def manifest_bytes(self) -> bytes:
        try:
            return self.manifest.read_bytes()
        except FileNotFoundError:
            raise BriefgraphError(
                f"{self.manifest} is missing. Restore it from git or a backup."
            ) from None

    def decisions_bytes(self) -> bytes:
        return self.decisions.read_bytes() if self.decisions.exists() else b""

    def lexicon_additions(self) -> tuple[tuple[str, str], ...]:
        """Each file's name and text."""
        files = sorted(self.folder.glob("lexicon/[!.]*.toml"))
        return tuple((f"lexicon/{file.name}", _utf8_text(file)) for file in files)

    def copy(self, digest: str) -> bytes | None:
        """None if the copy is missing or no longer matches its hash."""
        try:
            data = (self.sources / digest).read_bytes()
        except FileNotFoundError:
            return None
        return data if sha256(data) == digest else None

    def required_copy(self, digest: str, name: str) -> bytes:
        data = self.copy(digest)
        if data is None:
            raise BriefgraphError(
                f"The stored copy of {name} is missing or damaged. Run `briefgraph doctor`."
            )
        return data

    def keep_copy(self, data: bytes) -> bool:
        """Whether anything had to be written."""
        digest = sha256(data)
        if self.copy(digest) is not None:
            return False
        self.sources.mkdir(exist_ok=True)
        write_whole(self.sources / digest, data)
        return True

    def drop_copy(self, digest: str) -> None:
        (self.sources / digest).unlink(missing_ok=True)


def _utf8_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise BriefgraphError(f"{file} is not UTF-8. Save it as UTF-8.") from None
