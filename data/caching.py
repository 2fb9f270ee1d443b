"""In-memory caches that are bounded in bytes, and that release a superseded or deleted field."""

import ctypes
import dataclasses
import functools
import gc
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, cast
from weakref import WeakSet

import numpy as np
import pandas as pd
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from data.models.field import Field

DEFAULT_MAX_BYTES = 128_000_000

type FieldPredicate = Callable[[Field], bool]

_lock = threading.RLock()  # guards every cache; never held while a result is computed
_caches: list[_ResultCache] = []
_discard_listeners: list[Callable[[FieldPredicate], None]] = []
# A request in progress may still use one of these. Its results are not cached.
_discarded_fields: WeakSet[Field] = WeakSet()


def _iterate_leaves(value: object) -> Iterator[object]:
    """Yield each distinct object in nested containers and dataclasses. A field is one object."""
    stack, visited_ids = [value], set()
    while stack:
        item = stack.pop()
        if id(item) in visited_ids:
            continue
        visited_ids.add(id(item))
        if isinstance(item, tuple | list):
            stack += item
        elif isinstance(item, Mapping):
            stack += item.values()
        elif dataclasses.is_dataclass(item) and not isinstance(item, Field | type):
            stack += (getattr(item, field.name) for field in dataclasses.fields(item))
        else:
            yield item


def find_fields(value: object) -> list[Field]:
    """Return the fields that `value` refers to through containers and dataclasses."""
    return [leaf for leaf in _iterate_leaves(value) if isinstance(leaf, Field)]


def _estimate_byte_count(value: object, shared_fields: list[Field]) -> int:
    """Return the approximate size of `value`, without `shared_fields`.

    A value that fills caches of its own later declares their size as `deferred_byte_count`.
    """
    byte_count: int = getattr(value, "deferred_byte_count", 0)
    for leaf in _iterate_leaves(value):
        if isinstance(leaf, Field):
            byte_count += 0 if leaf in shared_fields else _estimate_byte_count(leaf.wells, [])
        elif isinstance(leaf, pd.DataFrame):
            byte_count += 8 * leaf.size
        elif isinstance(leaf, np.ndarray | pd.Series):
            byte_count += leaf.nbytes
        else:
            byte_count += sys.getsizeof(leaf)
    return byte_count


@dataclasses.dataclass(frozen=True)
class _Entry:
    result: object
    fields: list[Field]  # in the arguments and the result
    byte_count: int

    @property
    def created_field(self) -> Field | None:
        """The result, if that is a field and not one of the arguments."""
        result = self.result
        return result if isinstance(result, Field) and self.fields.count(result) == 1 else None


class _ResultCache(LRUCache[Hashable, _Entry]):
    """The entries of one function. Each costs at least `max_bytes / max_entries`."""

    def __init__(self, max_entries: int, max_bytes: int) -> None:
        min_cost = max_bytes // max_entries
        super().__init__(max_bytes, lambda entry: min(max(entry.byte_count, min_cost), max_bytes))
        # Reading an entry of an `LRUCache` would mark it as recently used.
        self.fields_by_key: dict[Hashable, list[Field]] = {}

    def __setitem__(self, key: Hashable, entry: _Entry) -> None:
        if not any(field in _discarded_fields for field in entry.fields):
            super().__setitem__(key, entry)
            self.fields_by_key[key] = entry.fields

    def __delitem__(self, key: Hashable) -> None:
        super().__delitem__(key)
        del self.fields_by_key[key]

    def popitem(self) -> tuple[Hashable, _Entry]:
        """Evict one entry. Fields hash by identity, so an evicted field's dependents go too."""
        key, entry = super().popitem()
        _evict_dependents(entry)
        return key, entry

    def remove_entries(self, predicate: FieldPredicate) -> list[Field]:
        """Remove the entries that refer to a field that satisfies `predicate`; return those."""
        removed_fields = []
        for key, fields in list(self.fields_by_key.items()):
            if matches := list(filter(predicate, fields)):
                del self[key]
                removed_fields += matches
        return removed_fields


def _evict_dependents(entry: _Entry) -> None:
    """Evict, transitively, every entry that refers to the field that `entry` created."""
    if (field := entry.created_field) is None:
        return
    dependents = [
        cache.pop(key)
        for cache in _caches
        for key, fields in list(cache.fields_by_key.items())
        if field in fields
    ]
    for dependent in dependents:
        _evict_dependents(dependent)


def cache_results[Function: Callable[..., Any]](
    max_entries: int, max_bytes: int = DEFAULT_MAX_BYTES
) -> Callable[[Function], Function]:
    """Return a decorator like `lru_cache(max_entries)` that also keeps at most `max_bytes`.

    A result over `max_bytes` is kept alone. A field among the arguments counts towards the cache
    that returned it. Concurrent calls with equal arguments share one computation.
    """

    def decorate(function: Function) -> Function:
        cache = _ResultCache(max_entries, max_bytes)
        _caches.append(cache)

        @cached(cache, hashkey, condition=threading.Condition(_lock))
        def get_entry(*args: Hashable, **kwargs: Hashable) -> _Entry:
            result = function(*args, **kwargs)
            argument_fields = find_fields((args, kwargs))
            byte_count = _estimate_byte_count(result, argument_fields)
            return _Entry(result, argument_fields + find_fields(result), byte_count)

        @functools.wraps(function)
        def get_result(*args: Hashable, **kwargs: Hashable) -> object:
            return get_entry(*args, **kwargs).result

        return cast("Function", get_result)

    return decorate


def release_unused_memory() -> None:
    """Collect reference cycles, and return freed pages to the system. Takes milliseconds."""
    gc.collect()
    # glibc keeps freed arrays in one arena for each thread, where other threads cannot reuse them.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def add_discard_listener(listener: Callable[[FieldPredicate], None]) -> None:
    """Call `listener` from `discard_fields`. For anything else that keeps fields in memory."""
    _discard_listeners.append(listener)


def discard_fields(predicate: FieldPredicate) -> None:
    """Release the fields that satisfy `predicate`, and every result computed from them."""
    with _lock:
        for cache in _caches:
            _discarded_fields.update(cache.remove_entries(predicate))
    for listener in _discard_listeners:
        listener(predicate)
