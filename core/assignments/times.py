"""Read and write times in an assignment's time zone."""

import re
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.errors import InvalidActionError

_TIME_PATTERN = re.compile(r"2\d{3}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?( ?[+-]\d\d:\d\d)?)?")


@cache
def list_time_zones() -> tuple[str, ...]:
    """Return UTC, then the IANA name of every place."""
    names = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return "UTC", *sorted(names)


def _is_ambiguous(moment: datetime) -> bool:
    return moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset()


def parse_time(text: str, time_zone: str, label: str, *, is_end: bool) -> float:
    """Return the timestamp of `text` in `time_zone`. `label` names the value in an error.

    A date alone means 23:59 if `is_end`, and otherwise 00:00. A time that a change of the clocks
    skips is refused, and so is one that it repeats, unless `text` has a UTC offset.
    """
    text = " ".join(text.split())[:40]
    try:
        if not (match := _TIME_PATTERN.fullmatch(text)):
            raise ValueError(text)
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise InvalidActionError(
            f"{label}: “{text}” is not a time in the form YYYY-MM-DD HH:MM, on a 24-hour clock."
        ) from error
    if moment.tzinfo:
        return moment.timestamp()
    if is_end and not match[1]:
        moment = moment.replace(hour=23, minute=59)
    moment = moment.replace(tzinfo=ZoneInfo(time_zone))
    if moment.astimezone(UTC).astimezone(moment.tzinfo) != moment:
        raise InvalidActionError(
            f"{label}: {moment:%Y-%m-%d %H:%M} does not exist in {time_zone}, because the clocks "
            "go forward. Choose another time."
        )
    if _is_ambiguous(moment):
        first, second = (moment.replace(fold=fold).isoformat(" ", "minutes") for fold in (0, 1))
        raise InvalidActionError(
            f"{label}: {text} occurs twice in {time_zone}, because the clocks go back. Write "
            f"{first} or {second}."
        )
    return moment.timestamp()


def format_time_input(timestamp: float, time_zone: str) -> str:
    """Return the text that `parse_time` reads as `timestamp`, to the minute."""
    moment = datetime.fromtimestamp(timestamp, ZoneInfo(time_zone))
    return moment.isoformat(" ", "minutes") if _is_ambiguous(moment) else f"{moment:%Y-%m-%d %H:%M}"


def describe_time(timestamp: float, time_zone: str) -> str:
    moment = datetime.fromtimestamp(timestamp, ZoneInfo(time_zone))
    zone = time_zone if time_zone == "UTC" else f"{moment:%Z} ({time_zone})"
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M} {zone}"


def validate_period(opens_at: float, due_at: float, time_zone: str) -> None:
    if due_at <= opens_at:
        raise InvalidActionError(
            f"The due time, {describe_time(due_at, time_zone)}, must be after the opening time, "
            f"{describe_time(opens_at, time_zone)}."
        )
