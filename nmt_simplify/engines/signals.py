"""Lets a training step finish, and be saved, before Ctrl-C or SIGTERM takes effect."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_USUAL_HANDLERS = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}


@contextmanager
def holding_signals() -> Iterator[list[int]]:
    """Yields the signals received so far. They take effect on leaving, and a second Ctrl-C at once."""
    received: list[int] = []

    def hold(number: int, frame: FrameType | None) -> None:
        if number == signal.SIGINT and number in received:
            received.clear()
            raise KeyboardInterrupt
        if not received:
            # Not through the log, which the signal may have interrupted.
            os.write(2, b"Stopping after this step, with a checkpoint. Ctrl-C again stops at once.\n")
        received.append(number)

    # A launcher's own handlers stay.
    held = {number: usual for number, usual in _USUAL_HANDLERS.items() if signal.getsignal(number) == usual}
    if threading.current_thread() is not threading.main_thread():
        held = {}
    for number in held:
        signal.signal(number, hold)
    try:
        yield received
    finally:
        for number, usual in held.items():
            signal.signal(number, usual)
        if received:
            signal.raise_signal(received[0])
