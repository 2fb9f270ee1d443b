"""Find the depth-2 tree with the minimum error, by branch and bound on the root split.

Adding samples never lowers the minimum error. A root split at any position between a and b thus
has an error of at least left_error(a) + right_error(b). An interval whose lower bound is not below
the best error so far is discarded. Otherwise it is evaluated near its midpoint with `stump_search`,
and its two halves are pushed on a stack.
"""

import numpy as np

from cart.kernels import Array, jit, jit_no_alloc
from cart.kernels.sorting import NEW_VALUE
from cart.kernels.stump_search import (
    LEFT,
    NO_SPLIT,
    RIGHT,
    SearchState,
    Split,
    find_best_stump,
    get_split,
    move_samples,
)

STACK_SHAPE = (64, 4)
"""The shape of an interval stack. Bisecting 2**30 positions needs about 30 rows."""

# The columns of the stack: a, b, left_error(a) and right_error(b).
_START, _STOP, _LEFT_ERROR, _RIGHT_ERROR = range(4)


@jit_no_alloc
def initialize_stack(stack: Array, row_count: int) -> int:
    """Push the interval of all positions, and return the stack size."""
    stack[0, _START], stack[0, _STOP] = 0, row_count
    stack[0, _LEFT_ERROR], stack[0, _RIGHT_ERROR] = 0, 0
    return 1


@jit_no_alloc
def select_next_position(
    stack: Array, stack_size: int, entries: Array, upper_bound: float
) -> tuple[int, int]:
    """Pop the intervals that cannot improve on `upper_bound`.

    Return the new stack size, and the valid position nearest the top interval's midpoint.
    """
    while stack_size:
        interval = stack[stack_size - 1]
        if interval[_LEFT_ERROR] + interval[_RIGHT_ERROR] < upper_bound:
            start, stop = int(interval[_START]), int(interval[_STOP])
            midpoint = (start + stop) // 2
            for distance in range(stop - midpoint):
                for position in (midpoint - distance, midpoint + distance + 1):
                    if start < position < stop and entries[position] & NEW_VALUE:
                        return stack_size, position
        stack_size -= 1
    return 0, 0


@jit_no_alloc
def bisect_interval(
    stack: Array, stack_size: int, position: int, left_error: float, right_error: float
) -> int:
    """Split the top interval at `position`, and return the new stack size.

    The half with the smaller lower bound goes on top.
    """
    start, stop, start_left_error, stop_right_error = stack[stack_size - 1]
    is_lower_on_top = start_left_error + right_error <= left_error + stop_right_error
    lower, upper = stack[stack_size - 1 + is_lower_on_top], stack[stack_size - is_lower_on_top]
    lower[_START], lower[_STOP] = start, position
    lower[_LEFT_ERROR], lower[_RIGHT_ERROR] = start_left_error, right_error
    upper[_START], upper[_STOP] = position, stop
    upper[_LEFT_ERROR], upper[_RIGHT_ERROR] = left_error, stop_right_error
    return stack_size + 1


@jit
def solve_depth_two(state: SearchState) -> tuple[float, Split, Split, Split]:
    """Return the minimum error, and the splits of the root and of its left and right children."""
    best_error, root_split = find_best_stump(state, RIGHT)
    best_left_split = best_right_split = NO_SPLIT
    feature_count, row_count = state.order.shape
    stack = np.empty(STACK_SHAPE)
    for feature in range(feature_count):
        entries, previous_position = state.order[feature], 0
        stack_size = initialize_stack(stack, row_count)
        while True:
            upper_bound = best_error - state.tolerance
            stack_size, position = select_next_position(stack, stack_size, entries, upper_bound)
            # An empty stack gives position 0, which moves every sample back to the right.
            start, stop = min(previous_position, position), max(previous_position, position)
            destination = RIGHT if position < previous_position else LEFT
            move_samples(state, entries[start:stop], destination)
            previous_position = position
            if not stack_size:
                break
            left_error, left_split = find_best_stump(state, LEFT)
            right_error, right_split = find_best_stump(state, RIGHT)
            if left_error + right_error < upper_bound:
                best_error = left_error + right_error
                root_split = get_split(state.order, feature, position)
                best_left_split, best_right_split = left_split, right_split
            stack_size = bisect_interval(stack, stack_size, position, left_error, right_error)
    return best_error, root_split, best_left_split, best_right_split
