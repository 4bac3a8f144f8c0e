"""What the commands print. Users' text is never read as markup."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

import pandas as pd
from rich import progress as bars
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..core.base.columns import cell_text, column
from ..core.base.compiling import COMPILING, Compiling
from ..core.base.progress import Progress
from .spelling import with_options


def _printable(text: object) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f]", "?", str(text))


def say(text: object) -> None:
    print(_printable(with_options(text)), flush=True)


def say_findings(findings: Iterable[tuple[str, str]]) -> None:
    for topic, text in findings:
        say(f"{topic}: {text}")


def complain(problem: Exception) -> None:
    text = f"{problem.filename}: {problem.strerror}." if isinstance(problem, OSError) and problem.filename else problem
    print(f"Error: {_printable(with_options(text))}", file=sys.stderr)


def show_table(frame: pd.DataFrame) -> None:
    table = Table(*(column(name, frame).label for name in frame.columns), box=None)
    for row in frame.to_dict("records"):
        table.add_row(*(Text(cell_text(name, value, frame)) for name, value in row.items()))
    console = Console(width=None if sys.stdout.isatty() else 160, color_system=None)
    with console.capture() as captured:
        console.print(table)
    say(captured.get().rstrip())


class _Bar(Progress):
    def __init__(self, display: bars.Progress) -> None:
        super().__init__()
        self._display = display
        self._task = display.add_task("", visible=False)

    def begin(self, stage: str, total: int) -> None:
        self._display.remove_task(self._task)
        self._task = self._display.add_task(_printable(stage), total=total or None)
        if total and self._display.disable:
            print(f"{_printable(stage)}…", file=sys.stderr, flush=True)
        super().begin(stage, total)

    def advance(self, steps: int = 1) -> None:
        super().advance(steps)
        self._display.update(self._task, completed=self.done)


def _compiling_notice(display: bars.Progress) -> Compiling:
    task = display.add_task(COMPILING, total=None, visible=False)
    say_once = cache(lambda: print(f"{COMPILING}…", file=sys.stderr, flush=True))
    return Compiling(lambda is_active: say_once() if display.disable else display.update(task, visible=is_active))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a line for each long stage."""
    console = Console(stderr=True)
    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn()
    display = bars.Progress(
        *columns, bars.TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
    )
    with display, _compiling_notice(display).listening():
        yield _Bar(display)
