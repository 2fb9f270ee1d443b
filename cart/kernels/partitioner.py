"""Partition a node's sorted entries between its children, keeping both sides sorted."""

import numpy as np

from cart.kernels import Array, jit, jit_no_alloc
from cart.kernels.sorting import NEW_VALUE, get_row

_ONE = np.uint64(1)
_NEW_VALUE_BIT = np.uint64(NEW_VALUE)


@jit_no_alloc
def partition_entries(entries: Array, goes_right: Array, buffer: Array) -> None:
    """Stably move the entries that go left to the front. `goes_right` is indexed by row.

    Each entry is written to both sides and only one side advances, because a branch here would be
    mispredicted half the time. A NEW_VALUE flag stays pending on each side until that side
    receives an entry.
    """
    left_count = right_count = np.uint64(0)
    left_pending = right_pending = _NEW_VALUE_BIT
    for index in range(len(entries)):
        entry = np.uint64(entries[index])
        side = np.uint64(goes_right[get_row(entries[index])])
        left_pending |= entry & _NEW_VALUE_BIT
        right_pending |= entry & _NEW_VALUE_BIT
        entries[left_count] = entry | left_pending
        buffer[right_count] = entry | right_pending
        left_count += side ^ _ONE
        right_count += side
        left_pending &= side
        right_pending &= side ^ _ONE
    for offset in range(right_count):
        entries[left_count + np.uint64(offset)] = buffer[offset]


@jit
def partition_order(order: Array, goes_right: Array, left_count: int) -> tuple[Array, Array]:
    """Return new `order` tables for the `left_count` samples that go left, and for the rest."""
    partitioned, buffer = order.copy(), np.empty(order.shape[1], np.uint32)
    for feature in range(len(order)):
        partition_entries(partitioned[feature], goes_right, buffer)
    return partitioned[:, :left_count].copy(), partitioned[:, left_count:].copy()
