"""Commands as processes of their own, with what each cost."""

import os
import subprocess
import sys
import tempfile
from typing import NamedTuple


class Cost(NamedTuple):
    """CPU seconds, summed over the cores, and the peak of the resident memory on Linux."""

    seconds: float
    megabytes: float


def python(*arguments: object, **variables: str) -> Cost:
    # An installed package has its bytecode, as the peer's libraries do.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    line = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile() as printed:
        process = subprocess.Popen(line, stdout=printed, stderr=printed, env=environment | variables)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            printed.seek(0)
            raise RuntimeError(f"{' '.join(line)} failed:\n{printed.read().decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def command(*arguments: object, **variables: str) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        return python("-m", "isinglass.cli", *arguments, "--out", out, **variables)
