"""The `isinglass` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress
from importlib.metadata import version
from io import TextIOWrapper

BAD_INPUT = 2


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments == ["--version"]:
        print(version("isinglass"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # redirected on Windows, it is in an encoding without θ or ≥
            stream.reconfigure(errors="replace")

    # Our own workers fill the cores. Those of BLAS would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Arrow's own allocator would keep what it frees from the rest of the process.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Importing and reading make many objects that all stay, and collecting at the usual pace would only slow both.
    gc.set_threshold(1_000_000)
    from isinglass.commands.application import application
    from isinglass.commands.console import complain
    from isinglass.core.base.errors import InputError

    try:
        application(arguments, prog_name="isinglass")
    except (InputError, OSError) as problem:
        complain(problem)
        sys.exit(BAD_INPUT)


def run() -> None:
    """The installed command."""
    statuses: list[int] = []
    atexit.register(_leave_at_once, statuses)  # registered first, so that every other handler runs before it
    try:
        main()
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            statuses.append(leaving.code)
        raise


def _leave_at_once(statuses: list[int]) -> None:
    """Python would go on to take every module apart, which is a good part of a short command's time."""
    if statuses:
        with suppress(OSError):  # left to Python, which reports it
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(statuses[0])


if __name__ == "__main__":
    run()
