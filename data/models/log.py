"""The description of a well log."""

from dataclasses import KW_ONLY, dataclass

from data.cache_keys import FieldsCacheKey


@dataclass(frozen=True)
class Log(FieldsCacheKey):
    """The name, unit and display conventions of a log.

    `low` and `high` are the limits of its conventional scale, if it has one.
    """

    name: str
    title: str
    unit: str = ""
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
    is_logarithmic: bool = False
    increases_downwards: bool = False  # on a vertical axis
    increases_leftwards: bool = False  # on a track
    colour: str = "#334155"
    is_dashed: bool = False
    is_auxiliary: bool = False  # describes the borehole or the labels, so is never suggested
