"""Keeping a server's memory level. glibc by itself holds on to most of what thousands of jobs have freed."""

import ctypes
import platform
import threading
import time

M_ARENA_MAX = -8  # from malloc.h
TRIM_SECONDS = 10


def keep_memory_level() -> None:
    """Call before any other thread starts. Each would get a heap of its own, which then stays at its peak."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        threading.Thread(target=_return_free_pages, args=(libc,), daemon=True, name="isinglass-memory").start()


def _return_free_pages(libc: ctypes.CDLL) -> None:
    while True:
        time.sleep(TRIM_SECONDS)
        libc.malloc_trim(0)
