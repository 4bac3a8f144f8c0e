"""Background work that stops when no open page wants it any more."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from ..core import InputError
from ..core.progress import Cancelled, Progress

MOST_CLAIMS = 96


class Job(Progress):
    """`result` may be set early, to show what is ready while the rest runs."""

    def __init__(self, key: tuple[Hashable, ...], work: Callable[["Job"], Any]) -> None:
        super().__init__()
        self.key = key
        self.result: Any = None
        self.error: InputError | None = None
        self.stopped = False
        self._finished = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True, name="isinglass-job").start()

    def _run(self, work: Callable[["Job"], Any]) -> None:
        try:
            self.result = work(self)
        except Cancelled:
            pass
        except InputError as problem:
            self.error = problem
        except Exception:
            if not self.stopped:  # a stopped job may find its workers gone
                logging.getLogger(__name__).exception("A background job failed")
            self.error = InputError("Something went wrong in Isinglass. The server's log has the details.")
        finally:
            self._finished.set()

    def publish(self, result: Any) -> None:
        self.result = result

    def cancel(self) -> None:
        self.stopped = self.running
        super().cancel()

    @property
    def running(self) -> bool:
        return not (self._finished.is_set() or self.stopped)

    def wait(self, seconds: float) -> "Job":
        """Quick work is worth a short wait: it spares the page a progress state."""
        self._finished.wait(seconds)
        return self


class Jobs:
    """Each page claims one job for each purpose. Pages that want the same work share one job."""

    def __init__(self) -> None:
        self._claims: OrderedDict[tuple[str, str], Job] = OrderedDict()
        self._lock = threading.Lock()

    def claim(self, page: str, purpose: str, key: tuple[Hashable, ...], work: Callable[[Job], Any]) -> Job:
        with self._lock:
            job = self._claims.get((page, purpose))
            if job is None or job.key != key:
                shared = (other for other in self._claims.values() if other.key == key)
                job = next((other for other in shared if not other.stopped and not other.error), None) or Job(key, work)
                self._drop((page, purpose))
            self._claims[page, purpose] = job
            self._claims.move_to_end((page, purpose))
            while len(self._claims) > MOST_CLAIMS:
                self._drop(next(iter(self._claims)))
            return job

    def current(self, page: str, purpose: str) -> Job | None:
        with self._lock:
            return self._claims.get((page, purpose))

    def release(self, page: str, purpose: str) -> None:
        with self._lock:
            self._drop((page, purpose))

    def close(self) -> None:
        for job in list(self._claims.values()):
            job.cancel()

    def _drop(self, claim: tuple[str, str]) -> None:
        job = self._claims.pop(claim, None)
        if job is not None and job not in self._claims.values():
            job.cancel()
