import pytest

from core.exports.preprocessing import format_terms
from data.models.derived_logs import DerivedLog, Term


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ((Term("A"), Term("B", divisor=-1)), "A - B"),
        ((Term("A"), Term("B", divisor=-25.4)), "A - B / 25.4"),
        ((Term("A"), Term("B", 2.71, 1.71)), "A + (B - 2.71) / 1.71"),
        ((Term("B", 2.65, -1.65),), "(B - 2.65) / (-1.65)"),
    ],
)
def test_negative_divisor_is_formatted_as_a_subtraction(terms, expected):
    assert format_terms(DerivedLog("C", terms), {"A": "A", "B": "B"}) == expected
