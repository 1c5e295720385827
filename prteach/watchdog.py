"""Ending a lecturer's own code when it hangs, on any system."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class TooSlow(Exception):
    """Its traceback leads to the line that was running."""


class _Expired(KeyboardInterrupt):
    """Like Ctrl-C, it passes code that catches a function's errors."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise TooSlow if the block computes for longer. No signal is used, since a background job ignores them."""
    arguments = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_Expired)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, arguments)
    timer.start()
    try:
        yield
    except _Expired as stop:
        error = TooSlow(f"it was still running after {seconds:g} s. Is there a loop without end?")
        raise error.with_traceback(stop.__traceback__) from None
    finally:
        timer.cancel()
