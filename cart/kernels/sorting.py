"""Sort each feature once, before the tree is built.

`order[feature]` lists the samples by ascending value, with missing values last. A node owns the
same slice of every feature's list. Each entry is a bit field, from which the builder learns all
that it needs about the values:

    row << ROW_SHIFT  |  MISSING if the value is NaN  |  NEW_VALUE if it differs from the previous
"""

import numpy as np

from cart.kernels import Array, jit_inline, jit_no_alloc

NEW_VALUE = 1
MISSING = 2
ROW_SHIFT = 2
MAX_ROWS = 2**30

_ONE = np.uint64(1)
_SIGN_BIT = np.uint64(1 << 63)
_MISSING_KEY = np.uint64(2**64 - 1)


@jit_inline
def get_row(entry: int) -> np.uint64:
    """Return the entry's row index, unsigned so that indexing skips the negative-index check."""
    return np.uint64(entry) >> np.uint64(ROW_SHIFT)


def sort_features(matrix: Array, rows: Array | None = None) -> Array:
    """Return the `order` table of `matrix`, or of `matrix[rows]`.

    NumPy sorts integers several times faster than it argsorts floats. Each value is therefore
    mapped to an order-preserving integer whose low bits are replaced by the row index.
    """
    row_count = len(matrix) if rows is None else len(rows)
    order = np.empty((matrix.shape[1], row_count), np.uint32)
    values, keys = np.empty(row_count), np.empty(row_count, np.uint64)
    value_bits, row_bit_count = values.view(np.uint64), row_count.bit_length()
    for feature, entries in enumerate(order):
        values[:] = matrix[:, feature] if rows is None else matrix[rows, feature]
        _write_sort_keys(values, value_bits, row_bit_count, keys)
        keys.sort()
        _write_entries(keys, value_bits, row_bit_count, entries)
    return order


@jit_no_alloc
def _write_sort_keys(values: Array, value_bits: Array, row_bit_count: int, keys: Array) -> None:
    """Make `value_bits`, a view of `values`, order-preserving; set `keys` to prefix | row."""
    shift = np.uint64(row_bit_count)
    for row in range(len(values)):
        value, bits = values[row], value_bits[row]
        bits = ~bits if value < 0 else bits | _SIGN_BIT  # -0.0 and 0.0 map to the same integer
        value_bits[row] = bits = bits if value == value else _MISSING_KEY
        keys[row] = (bits >> shift << shift) | np.uint64(row)


@jit_no_alloc
def _write_entries(keys: Array, value_bits: Array, row_bit_count: int, entries: Array) -> None:
    """Write `entries` from sorted `keys`, ordering each run of equal prefixes by its low bits."""
    shift = np.uint64(row_bit_count)
    low_mask = (_ONE << shift) - _ONE
    start = 0
    while start < len(keys):
        prefix, stop = keys[start] >> shift, start + 1
        while stop < len(keys) and keys[stop] >> shift == prefix:
            stop += 1
        missing_flag = MISSING if prefix == _MISSING_KEY >> shift else 0
        if stop == start + 1:
            row_field = np.int64(keys[start] & low_mask) << ROW_SHIFT
            entries[start] = row_field | missing_flag | NEW_VALUE
        else:
            run = keys[start:stop]
            is_sorted = True
            for index in range(len(run)):
                row = run[index] & low_mask
                run[index] = (value_bits[row] & low_mask) << shift | row
                is_sorted &= index == 0 or run[index - 1] < run[index]
            if not is_sorted:
                _heapsort(run)
            for index in range(len(run)):
                is_new_value = index == 0 or run[index] >> shift != run[index - 1] >> shift
                row_field = np.int64(run[index] & low_mask) << ROW_SHIFT
                entries[start + index] = row_field | missing_flag | is_new_value
        start = stop


@jit_no_alloc
def _heapsort(keys: Array) -> None:
    """Sort in place. Numba's own sort allocates, and takes a second longer to compile."""
    size = len(keys)
    for step in range(size + size // 2 - 1, 0, -1):
        parent, end = max(step - size, 0), min(step, size)
        if step < size:
            keys[0], keys[end] = keys[end], keys[0]
        while 2 * parent + 1 < end:
            child = 2 * parent + 1
            if child + 1 < end and keys[child] < keys[child + 1]:
                child += 1
            if keys[parent] >= keys[child]:
                break
            keys[parent], keys[child] = keys[child], keys[parent]
            parent = child
