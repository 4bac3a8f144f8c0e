"""Files that a visitor has sent and not yet decided to keep."""

import secrets
import shutil
import tempfile
import threading
from pathlib import Path
from typing import IO

from ..core import InputError
from ..core.data.readers.source import Source

KEPT_PER_VISITOR, KEPT_IN_ALL = 4, 32


class Uploads:
    """The name that a browser gives a file is only ever shown. On disk the file has a random one."""

    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._files: dict[str, tuple[str, str, Path]] = {}
        self._lock = threading.Lock()

    def receive(self, owner: str, name: str, stream: IO[bytes]) -> str:
        token = secrets.token_hex(16)
        with self._lock:
            self._folder = self._folder or tempfile.TemporaryDirectory(prefix="isinglass-")
            path = Path(self._folder.name, token)
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
        with self._lock:
            self._files[token] = (owner, " ".join(name.split())[:200] or "upload", path)
            own = [other for other, file in self._files.items() if file[0] == owner]
            stale = [*own[:-KEPT_PER_VISITOR], *list(self._files)[:-KEPT_IN_ALL]]
        self.discard(stale)
        return token

    def source(self, owner: str, token: str, sheet: str | None) -> Source:
        sender, name, path = self._files.get(token, ("", "", Path()))
        if sender != owner:
            raise InputError("That upload is no longer here. Choose the file again.")
        return Source(path, name=name, sheet=sheet)

    def discard(self, tokens: list[str]) -> None:
        for token in tokens:
            if file := self._files.pop(token, None):
                file[2].unlink(missing_ok=True)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()
