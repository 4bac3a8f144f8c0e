import threading
import time
from concurrent.futures import ThreadPoolExecutor

from isinglass.core import InputError
from isinglass.core.memo import Memo
from isinglass.server.jobs import Jobs


def endless(job):
    while True:
        job.advance()
        time.sleep(0.001)


def test_work_stops_when_the_last_page_that_wants_it_moves_on():
    jobs = Jobs()
    shared = jobs.claim("first page", "reruns", ("model",), endless)
    assert jobs.claim("second page", "reruns", ("model",), endless) is shared
    assert jobs.claim("first page", "reruns", ("another model",), lambda job: 7).wait(5).result == 7
    assert shared.running
    jobs.release("second page", "reruns")
    done = shared.wait(5).done
    time.sleep(0.02)
    assert (shared.running, shared.done) == (False, done)


def test_bad_input_reaches_the_page():
    def fail(job):
        raise InputError("the cause")

    assert str(Jobs().claim("page", "load", (), fail).wait(5).error) == "the cause"


def test_a_result_is_computed_once_and_old_ones_are_dropped():
    memo, calls, together = Memo(2), [], threading.Barrier(4)

    def ask(_):
        together.wait()
        return memo.get("a", lambda: calls.append(1) or time.sleep(0.02) or "result")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(4))) == ["result"] * 4
    assert calls == [1]
    memo.get("b", lambda: 2)
    memo.get("c", lambda: 3)
    assert (memo.peek("a"), memo.peek("b")) == (None, 2)
