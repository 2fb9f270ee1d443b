"""A progress bar on stderr: only on a terminal, and only once a command has run for a while."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from tqdm import tqdm

DELAY_SECONDS = 2.0
_REFRESH_SECONDS = 0.2
_MAX_COLUMNS = 80
_BAR_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"

_start_time = time.monotonic()


def restart_delay() -> None:
    """Mark the start of a command. The delay counts from here, across all of its steps."""
    global _start_time
    _start_time = time.monotonic()


@contextmanager
def show_progress(label: str, *, enabled: bool = True) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the fraction completed. The bar is erased at the end.

    A thread redraws it, so its clock runs during a step that reports nothing.
    """
    if not (enabled and sys.stderr.isatty()):
        yield lambda fraction: None
        return
    delay = max(_start_time + DELAY_SECONDS - time.monotonic(), 0)
    is_finished = threading.Event()
    # Left to itself, tqdm draws nothing on a terminal that reports a size of zero.
    column_count, row_count = shutil.get_terminal_size()
    with tqdm(
        desc=label,
        total=1,
        delay=delay,
        leave=False,
        miniters=0,
        bar_format=_BAR_FORMAT,
        ncols=min(column_count, _MAX_COLUMNS) - 1,
        nrows=row_count,
    ) as bar:

        def report_progress(fraction: float) -> None:
            bar.n = fraction

        def redraw_until_finished() -> None:
            while not is_finished.wait(_REFRESH_SECONDS):
                bar.update(0)

        thread = threading.Thread(target=redraw_until_finished, daemon=True)
        thread.start()
        try:
            yield report_progress
        finally:
            is_finished.set()
            thread.join()
