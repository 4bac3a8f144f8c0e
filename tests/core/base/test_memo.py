import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from isinglass.core.base.memo import Memo
from isinglass.core.base.progress import Cancelled, Progress

MB = 2**20


def block(megabytes=1):
    return np.zeros(megabytes * MB, np.uint8)


class Waiter(Progress):
    def __init__(self):
        super().__init__()
        self.waiting = threading.Event()

    def follow(self, other):
        super().follow(other)
        self.waiting.set()


@pytest.mark.parametrize("first_fails", [False, True])
def test_a_second_caller_waits_sees_the_progress_and_takes_over_a_failure(first_fails):
    memo, first, second, calls = Memo(), Progress(), Waiter(), []
    with ThreadPoolExecutor(1) as pool:

        def compute():
            first.begin("Solving", 3)
            calls.append(pool.submit(memo.get, "key", lambda: "second's", second))
            assert second.waiting.wait(60)
            if first_fails:
                raise Cancelled
            return "first's"

        with pytest.raises(Cancelled) if first_fails else pool:
            memo.get("key", compute, first)
        assert calls[0].result() == memo.peek("key") == ("second's" if first_fails else "first's")
    assert second.stage == "Solving"


def test_it_counts_bytes_and_drops_what_was_used_longest_ago():
    memo = Memo(10 * MB)
    for key in "abc":
        memo.get(key, lambda: block(3))
    memo.get("a", block)
    memo.get("d", lambda: {"inside": [block(3)]})
    assert [key for key in "abcd" if memo.peek(key) is not None] == ["a", "c", "d"]
    assert 9 * MB <= memo.size <= 10 * MB


def test_what_results_share_counts_once():
    memo = Memo()
    shared = memo.get("study", lambda: block(8))
    memo.get("curve", lambda: (shared, block(1)))
    assert memo.size // MB == 9


def test_the_account_that_holds_most_makes_room():
    memo = Memo(10 * MB)
    memo.account("modest").get("old", block)
    for key in range(40):
        memo.account("greedy").get(key, block)
    assert memo.peek("old") is not None
    assert memo.peek(39) is not None
    assert memo.size <= 10 * MB


def test_private_results_are_found_by_their_account_alone():
    memo = Memo()
    memo.account("a", private=True).get("key", lambda: 1)
    found = [each.peek("key") for each in (memo, memo.account("b", private=True), memo.account("a", private=True))]
    assert found == [None, None, 1]


def test_a_few_huge_results_do_not_push_each_other_out():
    memo, sizes = Memo(10 * MB), {"study": 4, "curve": 8, "reruns": 30, "enrichment": 1}
    for key, size in sizes.items():
        memo.get(key, lambda size=size: block(size))
    assert all(memo.peek(key) is not None for key in sizes)
    for key in range(9):
        memo.get(key, lambda: block(11))
    assert memo.peek("reruns") is None and memo.size // MB == 44


def test_one_account_cannot_fill_the_room_of_several():
    memo = Memo(20 * MB, 8 * MB)
    for held, account in [(8, "a"), (16, "b"), (20, "c")]:
        for key in range(30):
            memo.account(account).get((account, key), block)
        assert memo.size // MB == held
