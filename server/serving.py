"""Listening and serving, under waitress."""

import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

import waitress
from flask import Flask

from ..core import InputError
from ..core.base import limits
from .access import is_loopback


def listen(host: str, ports: list[int]) -> socket.socket:
    """A socket on the first of these ports that is free; 0 is any."""
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as problem:
            reason = problem.strerror
    raise InputError(f"Cannot listen on {host}, port {ports[0]}: {reason}. Choose another --port or --host.")


def run(server: Flask, listener: socket.socket, *, open_browser: bool, announce: Callable[[str], None]) -> None:
    host, port = listener.getsockname()[:2]
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
    announce(f"Isinglass is at {address} (Ctrl+C stops it).")
    if not is_loopback(host):
        announce(
            "Anyone who can reach this machine can use it, over plain HTTP. Each visitor lists only their own data."
        )
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal here
    gc.freeze()  # what was imported stays, and a pass over it would hold up the first page
    gc.set_threshold(10_000)  # the command starts with few collections, which would let a server's garbage pile up
    sys.setswitchinterval(0.001)  # a click gives up the interpreter at each NumPy call, and waits this long to go on
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # so that staged uploads are removed
    waitress.serve(server, sockets=[listener], threads=16, max_request_body_size=limits.UPLOAD_BYTES, _quiet=True)
