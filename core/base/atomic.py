"""Writes that leave the old content or the new, never half of either, and locks between processes."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

PARTIAL = ".isinglass-partial-"
LOCK = ".lock"


def write_through(path: Path, content: bytes | str, *, destined_for: Path | None = None, durable: bool = True) -> None:
    """Write to the disk itself. An error names the path, which that of a full disk otherwise does not."""
    try:
        with path.open("wb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, str(destined_for or path)) from None


def write_atomically(path: Path, content: bytes | str, *, durable: bool = True) -> None:
    """What can be checked and made again need not be `durable`, which spares the wait for the disk."""
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        write_through(partial, content, destined_for=path, durable=durable)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _try_lock(stream: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as problem:
        # Any other error means a file system without locks, as on some clusters. The work must go on there.
        return problem.errno not in (errno.EAGAIN, errno.EACCES)
    return True


@contextmanager
def lock_if_free(path: Path) -> Iterator[bool]:
    """Whether this caller now holds the lock. The system frees it if the process dies."""
    held = False
    try:
        with path.open("ab") as stream:
            # Its last holder removes the file, perhaps just after it was opened here.
            with suppress(FileNotFoundError):
                held = _try_lock(stream) and os.path.samestat(os.fstat(stream.fileno()), path.stat())
            try:
                yield held
            finally:
                if held and sys.platform != "win32":
                    path.unlink(missing_ok=True)
    finally:
        if held and sys.platform == "win32":  # which removes no file that anyone has open
            with suppress(OSError):
                path.unlink()


@contextmanager
def lock(path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold the lock, after waiting for it if need be."""
    waited = False
    while True:
        with lock_if_free(path) as held:
            if held:
                yield
                return
        if not waited:
            on_wait()
        waited = True
        time.sleep(0.05)


@contextmanager
def partial_folder(parent: Path) -> Iterator[Path]:
    """A private folder to work in. It is removed afterwards, or by `clear_abandoned` if the process is killed."""
    clear_abandoned(parent)
    folder = parent / f"{PARTIAL}{secrets.token_hex(8)}"
    with lock(folder.with_suffix(LOCK)):
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def clear_abandoned(parent: Path, *prefixes: str) -> None:
    """Remove the partial folders, and those with these prefixes, that no living process works in."""
    for prefix in (PARTIAL, *prefixes):
        for folder in {path.with_suffix("") for path in parent.glob(f"{prefix}*")}:
            with suppress(OSError), lock_if_free(folder.with_suffix(LOCK)) as held:
                if held:
                    shutil.rmtree(folder)
