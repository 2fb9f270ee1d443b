"""The loops that Numba compiles. They do not validate their arguments; their callers in `cart` do.

Suggested reading order: `sorting`, `splitter`, `partitioner`, `builder`, `traversal`.
"""

import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
from numpy.typing import NDArray

type Array = NDArray[Any]

# Numba invalidates a cached function when its own file changes, but not when a callee or
# NUMBA_BOUNDSCHECK does. A checksum of both in each function's name prevents stale cache hits.
_SOURCE_CHECKSUM = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    + os.environ.get("NUMBA_BOUNDSCHECK", "").encode()
)

_COMMON_OPTIONS = frozendict[str, Any](
    cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True
)


def _compile_function[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    function.__qualname__ += f"_{_SOURCE_CHECKSUM:08x}"
    return cast(Function, numba.njit(**_COMMON_OPTIONS, **options)(function))


def jit[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` on first use, and cache the machine code on disk."""
    return _compile_function(function, _nrt=True)


def jit_no_alloc[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that allocates nothing, without reference counting on its arrays."""
    return _compile_function(function, _nrt=False)


def jit_inline[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile as `jit_no_alloc` does, and inline into callers so that constant arguments fold."""
    return _compile_function(function, _nrt=False, forceinline=True)
