"""Whether a class is in progress in this process, and how other work yields the CPU to it."""

import contextlib
import math
import os
import sys
import threading
import time

_CLASS_IDLE_TIMEOUT = 10  # seconds; an open class page polls every second
_BACKGROUND_NICENESS = 10

_last_class_request_time = -math.inf


def record_class_request() -> None:
    global _last_class_request_time
    _last_class_request_time = time.monotonic()


def is_class_active() -> bool:
    return time.monotonic() - _last_class_request_time < _CLASS_IDLE_TIMEOUT


def lower_thread_priority() -> None:
    """Lower the priority of this thread, and of those that it starts, for the rest of their lives.

    Only Linux has a niceness for each thread. Elsewhere this does nothing.
    """
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):  # the niceness is higher already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _BACKGROUND_NICENESS)
