import numpy as np
import pytest

from core.modeling.bootstrap import assign_blocks, bootstrap_score_difference

CORRECT = np.zeros(900, int)
WRONG_IN_ONE_BED = (np.arange(900) < 45).astype(int)
WRONG_THROUGHOUT = (np.arange(900) % 20 == 0).astype(int)


@pytest.mark.parametrize(
    ("player_classes", "cart_classes", "expected"),
    [
        (CORRECT, WRONG_IN_ONE_BED, "close"),
        (CORRECT, WRONG_THROUGHOUT, "win"),
        (WRONG_THROUGHOUT, CORRECT, "lose"),
        (CORRECT, CORRECT, "close"),
    ],
)
def test_a_lead_is_significant_only_if_it_spans_many_blocks(player_classes, cart_classes, expected):
    assert bootstrap_score_difference(CORRECT, player_classes, cart_classes).outcome == expected


def test_blocks_do_not_span_wells():
    well_indices = np.repeat([0, 2, 3], [9, 1, 6])
    assert assign_blocks(well_indices).tolist() == [0] * 5 + [1] * 4 + [2] + [3] * 3 + [4] * 3
