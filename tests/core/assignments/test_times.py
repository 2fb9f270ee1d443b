from datetime import UTC, datetime

import pytest

from core.assignments.times import describe_time, format_time_input, parse_time
from core.errors import InvalidActionError


@pytest.mark.parametrize(
    ("text", "time_zone", "expected_utc"),
    [
        ("2027-01-15 17:00", "Europe/Oslo", "2027-01-15 16:00"),
        ("2027-07-15T17:00", "Europe/Oslo", "2027-07-15 15:00"),
        ("2027-01-15", "America/Chicago", "2027-01-16 05:59"),
        ("2027-10-31 02:30+01:00", "Europe/Oslo", "2027-10-31 01:30"),
    ],
)
def test_a_time_is_read_in_its_zone_and_survives_formatting(text, time_zone, expected_utc):
    timestamp = parse_time(text, time_zone, "Due", is_end=True)
    assert timestamp == datetime.fromisoformat(expected_utc).replace(tzinfo=UTC).timestamp()
    formatted = format_time_input(timestamp, time_zone)
    assert parse_time(formatted, time_zone, "Due", is_end=True) == timestamp


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("2027-03-28 02:30", "does not exist in Europe/Oslo"),
        ("2027-10-31 02:30", r"occurs twice.*02:30\+02:00 or .*02:30\+01:00"),
        ("01/02/2027", "YYYY-MM-DD HH:MM"),
        ("2027-02-30 12:00", "YYYY-MM-DD HH:MM"),
    ],
)
def test_a_skipped_repeated_or_unclear_time_is_refused(text, expected_message):
    with pytest.raises(InvalidActionError, match=expected_message):
        parse_time(text, "Europe/Oslo", "Due", is_end=True)


def test_a_described_time_states_its_zone():
    assert describe_time(0, "Europe/Oslo") == "Thu 1 Jan 1970, 01:00 CET (Europe/Oslo)"
