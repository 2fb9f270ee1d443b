"""Read the text of a number input as its author meant it, or refuse it."""

import re
import unicodedata
from typing import Literal

from core.errors import InvalidActionError

type NumberFormat = Literal["integer", "decimal"]

_MAX_QUOTED_LENGTH = 40
_CHARACTER_REPLACEMENTS = str.maketrans(dict.fromkeys("−‐‑‒–—", "-") | dict.fromkeys("'’", " "))
_NUMBER = re.compile(r"(?P<sign>[+-]?) *(?P<mantissa>[\d., ]*\d[.,]?)(?P<exponent>[eE][+-]?\d+)?")


def _read_mantissa(mantissa: str, decimal_mark: str) -> str | None:
    """Return `mantissa` in Python's notation, or None if it is malformed for `decimal_mark`."""
    whole, _, fraction = mantissa.partition(decimal_mark)
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}([., ])\d{3}(\1\d{3})*", whole)
    if not (is_grouped or re.fullmatch(r"\d*", whole)) or not re.fullmatch(r"\d*", fraction):
        return None
    digits = re.sub(r"\D", "", whole) or "0"
    return f"{digits}.{fraction}".rstrip("0").rstrip(".")


def normalise_number(text: str, number_format: NumberFormat = "decimal") -> str:
    """Return `text` in Python's notation, or "" if it is blank.

    A comma may be a decimal mark, and commas, points, spaces or apostrophes may group thousands.
    A lone point is a decimal mark, as everywhere on the page, unless that makes "1.000" a count.

    Raises InvalidActionError if `text` is not a number, or could be either of two.
    """
    # Superscripts would be normalised to digits, which would turn 10² into 102.
    cleaned = "".join(
        character if character.isdigit() else unicodedata.normalize("NFKC", character)
        for character in text
    )
    cleaned = " ".join(cleaned.translate(_CHARACTER_REPLACEMENTS).split())
    if not cleaned:
        return ""
    quoted = f"“{text.strip()[:_MAX_QUOTED_LENGTH]}”"
    if not (match := _NUMBER.fullmatch(cleaned)):
        raise InvalidActionError(f"{quoted} is not a number.")
    mantissa = re.sub(r"\d", lambda digit: str(int(digit[0])), match["mantissa"])
    point_reading, comma_reading = (
        digits and f"{match['sign'].strip('+')}{digits}{match['exponent'] or ''}"
        for digits in (_read_mantissa(mantissa, "."), _read_mantissa(mantissa, ","))
    )
    has_two_readings = point_reading and comma_reading and point_reading != comma_reading
    # `point_reading` is safe for "1,000" as an integer, and for "1.000" as a decimal.
    if has_two_readings and ("," in mantissa) != (number_format == "integer"):
        raise InvalidActionError(
            f"{quoted} could mean {point_reading} or {comma_reading}. Type one of those."
        )
    if not (reading := point_reading or comma_reading):
        raise InvalidActionError(f"{quoted} is not a number.")
    return reading
