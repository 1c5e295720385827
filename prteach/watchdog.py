"""Ending a lecturer's own code when it hangs, on any system."""

import _thread
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class TooSlow(Exception):
    """Its traceback leads to the line that was running."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow in the main thread if the block takes longer."""
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        _thread.interrupt_main()

    timer = threading.Timer(seconds, expire)
    timer.start()
    try:
        yield
    except KeyboardInterrupt as stop:
        if not expired.is_set():
            raise
        error = TooSlow(f"it was still running after {seconds:g} s. Is there a loop without end?")
        raise error.with_traceback(stop.__traceback__) from None
    finally:
        timer.cancel()
