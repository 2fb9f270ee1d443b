"""Thread-based parallelism. Threads suffice because the kernels release the GIL."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from cart._validation import validate_integer


def map_in_parallel[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item], n_jobs: int | None
) -> list[Result]:
    """Apply `function` to `items` on `n_jobs` threads; None or -1 means one for each usable CPU."""
    if n_jobs in (None, -1):
        thread_count = os.process_cpu_count()
    else:
        thread_count = validate_integer("n_jobs", n_jobs, 1)
    with ThreadPoolExecutor(thread_count) as executor:
        return list(executor.map(function, items))
