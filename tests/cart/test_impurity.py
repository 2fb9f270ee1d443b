import pytest

from cart import entropy, gini


def test_impurities_match_manual_calculation():
    assert gini([[3, 1], [5, 0], [0, 0]]) == pytest.approx([6 / 16, 0, 0])
    assert entropy([[2, 1, 1], [5, 0, 0]]) == pytest.approx([1.5, 0])
