"""Run the named benchmarks, or all, and rewrite their parts of docs/results.md."""

import re
import subprocess
import sys
from pathlib import Path

RESULTS = Path(__file__).resolve().parents[1] / "docs" / "results.md"


def main(names: list[str]) -> None:
    known = re.findall(r"<!-- (\w+) -->", RESULTS.read_text("utf-8"))
    if set(names) - set(known):
        sys.exit(f"Choose from: {', '.join(known)}")
    for name in names or known:
        # A process each, so that one benchmark's memory is not counted in the next.
        command = [sys.executable, "-X", "utf8", "-c", f"from isinglass.benchmarks.{name} import run; print(run())"]
        measured = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        print(measured, flush=True)
        before, start, rest = RESULTS.read_text("utf-8").partition(f"<!-- {name} -->\n")
        RESULTS.write_text(before + start + measured + rest[rest.index("<!-- /") :], "utf-8")


main(sys.argv[1:])
