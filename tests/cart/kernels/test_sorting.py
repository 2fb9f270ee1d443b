import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cart.kernels.sorting import NEW_VALUE, ROW_SHIFT, sort_features

adjacent_floats = st.integers(0, 40).map(lambda step: 1 + step * 2e-16)


@given(st.lists(st.floats(allow_infinity=False) | adjacent_floats))
def test_sorting_is_stable_and_distinguishes_adjacent_floats(values):
    column = np.array([*values, 0.0, -0.0])
    entries = sort_features(column[:, None])[0]
    assert list(entries >> ROW_SHIFT) == list(np.argsort(column, kind="stable"))
    assert np.count_nonzero(entries & NEW_VALUE) == len(np.unique(column))
