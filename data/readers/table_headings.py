"""Recognise the headings of tables of tops, zones and intervals.

They are phrases such as `Top MD (m RKB)` or `lsuBottomDepth`, so they are parsed word by word.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from data.models.columns import BASE, DEPTH, TOP, ZONE
from data.models.mnemonics import get_curve_type
from data.models.names import normalise_name

_WORDS_BY_MEANING = frozendict(
    {
        TOP: "TOP TOPS FROM START UPPER BEGIN ENTRY MIN TOPP TOIT",
        BASE: "BASE BOTTOM BOT BOTT BTM TO END STOP LOWER EXIT MAX BUNN",
        DEPTH: "DEPTH DEPT DEP PICK PROFONDEUR PROFUNDIDAD PROFUNDIDADE TEUFE DYBDE",
        "measured": "MD MEASURED AH AHD",
        "vertical": "TVD TVDSS SSTVD SS SUBSEA VERTICAL ELEVATION ELEV Z BSL",
        "m": "M METRES METERS",
        "ft": "FT FEET F",
        "other": (
            "OF IN TRUE KB RKB RT BRT DF MSL LSU FM FORM FORMATION ZONE UNIT INTERVAL LAYER BED "
            "CORE MARKER STRAT LITH LOG DRILLER DRILLERS LOGGER LOGGERS ACTUAL"
        ),
    }
)
_MEANINGS_BY_WORD = frozendict(
    (word, meaning) for meaning, words in _WORDS_BY_MEANING.items() for word in words.split()
)
_WORD_PATTERN = re.compile(  # TOPSS is TOP and SS
    "TOP(?=SS)|" + "|".join(sorted(_MEANINGS_BY_WORD, key=len, reverse=True))
)

# In order of preference. A suffix in `_ZONE_SUFFIX_PATTERN` is optional.
_ZONE_HEADINGS = (
    "ZONE ZONES FORMATION FORMATIONS FM FORM FMN LSU STRATUNIT STRATIGRAPHICUNIT "
    "STRATIGRAPHICALUNIT LITHOSTRATUNIT LITHOSTRATIGRAPHICUNIT LITHOSTRATIGRAPHY STRATIGRAPHY "
    "STRAT GEOLOGICUNIT SURFACE HORIZON MARKER PICK PICKS WELLTOP WELLTOPS FORMATIONTOP "
    "FORMATIONTOPS STRATTOP STRATIGRAPHICTOP FMTOP TOP TOPS MEMBER GROUP"
)
_ZONE_SUFFIX_PATTERN = re.compile(r"(?<=.)(NAMES?|ID|CODE|NO|NR|NUMBER|LABEL)$")
_GENERIC_ZONE_HEADINGS = "UNIT LAYER INTERVAL RESERVOIR SEQUENCE NAME"
_ZONE_RANKS = frozendict(
    (heading, rank)
    for rank, heading in enumerate(f"{_ZONE_HEADINGS} {_GENERIC_ZONE_HEADINGS}".split())
)
GENERIC_ZONE_RANK = len(_ZONE_HEADINGS.split())
"""From this rank on, a heading can also mean something other than a zone."""

_POSITION_PATTERN = re.compile(
    r"(UTM)?[XY](LOC|COORD\w*|M)?|(EAST|NORTH)ING\w*|LAT(ITUDE)?|LONG?(ITUDE)?|TWT\w*|R?KB|TD|"
    r"TOTALDEPTH|DATUM|GL|THICKNESS\w*"
)


@dataclass(frozen=True)
class DepthHeading:
    """A heading that names a depth.

    Attributes
    ----------
    curve_type
        TOP, BASE or DEPTH.
    unit
        "m", "ft", or "" if the heading has neither.
    """

    curve_type: str
    unit: str
    is_measured: bool
    is_vertical: bool


@lru_cache(1024)
def parse_depth_heading(heading: str) -> DepthHeading | None:
    """Return the depth that `heading` names, or None if it has any other word."""
    text = normalise_name(heading)
    words = _WORD_PATTERN.findall(text)
    meanings = {_MEANINGS_BY_WORD[word] for word in words}
    if "".join(words) != text or {TOP, BASE} <= meanings:
        return None
    if not meanings & {TOP, BASE, DEPTH, "measured", "vertical"}:
        return None
    return DepthHeading(
        curve_type=next((edge for edge in (TOP, BASE) if edge in meanings), DEPTH),
        unit=next((unit for unit in ("m", "ft") if unit in meanings), ""),
        is_measured="measured" in meanings,
        is_vertical="vertical" in meanings,
    )


def get_zone_rank(heading: str) -> int | None:
    """Return the preference for `heading` as the column of zone names, lowest first, or None."""
    text = normalise_name(heading)
    return _ZONE_RANKS.get(_ZONE_SUFFIX_PATTERN.sub("", text))


def is_position_heading(heading: str) -> bool:
    """Return whether `heading` names a depth, coordinate or time, and not a measurement."""
    return bool(
        _POSITION_PATTERN.fullmatch(normalise_name(heading))
        or parse_depth_heading(heading)
        or get_curve_type(heading) == DEPTH
    )


def get_table_heading_type(heading: str) -> str | None:
    """Return ZONE, TOP, BASE or DEPTH if `heading` names one in a table of tops, or else None."""
    if depth_heading := parse_depth_heading(heading):
        return depth_heading.curve_type
    rank = get_zone_rank(heading)
    return ZONE if rank is not None and rank < GENERIC_ZONE_RANK else None
