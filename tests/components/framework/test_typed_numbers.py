import pytest
from hypothesis import given, strategies

from components.framework.typed_numbers import normalise_number
from core.errors import InvalidActionError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2,45", "2.45"),
        ("2.450", "2.45"),
        ("0,002", "0.002"),
        (",5", "0.5"),
        ("100.", "100"),
        (" 80 ", "80"),
        ("+80", "80"),
        ("\N{MINUS SIGN}0,05", "-0.05"),
        ("\N{EN DASH} 3", "-3"),
        ("1 500", "1500"),
        ("1\N{NARROW NO-BREAK SPACE}500,25", "1500.25"),
        ("1'500.25", "1500.25"),
        ("1,500.25", "1500.25"),
        ("1.500,25", "1500.25"),
        ("1500,250", "1500.25"),
        ("1,000,000", "1000000"),
        ("2,5e-3", "2.5e-3"),
        ("\N{FULLWIDTH DIGIT EIGHT}\N{ARABIC-INDIC DIGIT ZERO}", "80"),
        ("  ", ""),
    ],
)
def test_a_number_is_read_as_meant(text, expected):
    assert normalise_number(text) == expected


def test_a_comma_groups_the_thousands_of_an_integer():
    assert normalise_number("1,000", "integer") == "1000"


@pytest.mark.parametrize(
    ("text", "number_format", "readings"),
    [
        ("1,500", "decimal", "1500 or 1.5"),
        ("-2,450", "decimal", "-2450 or -2.45"),
        ("1.000", "integer", "1 or 1000"),
    ],
)
def test_an_ambiguous_number_is_refused_with_both_readings(text, number_format, readings):
    with pytest.raises(InvalidActionError, match=f"“{text}” could mean {readings}\\."):
        normalise_number(text, number_format)


@pytest.mark.parametrize(
    "text", ["abc", "1_000", "2 45", "1,2,3", "1.2.3", "--1", "nan", "inf", "10²", "½", ".", "80 m"]
)
def test_text_that_is_not_a_number_is_refused_by_name(text):
    with pytest.raises(InvalidActionError) as error:
        normalise_number(text)
    assert str(error.value) == f"“{text}” is not a number."


@given(strategies.floats(allow_nan=False, allow_infinity=False))
def test_any_displayed_float_reads_back_exactly(value):
    assert float(normalise_number(repr(value))) == value
