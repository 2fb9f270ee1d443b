"""Recognise the logs that describe the borehole, the drilling or the labels, and not the rock."""

import re

from data.models.mnemonics import get_curve_type
from data.models.names import normalise_name, split_words

_COORDINATES = (
    "X Y Z XLOC YLOC ZLOC XCOORD YCOORD ZCOORD COORD XOFFSET YOFFSET DX DY UTM UTMX UTMY UTME UTMN "
    "EAST NORTH EASTING NORTHING LAT LATITUDE LON LONG LONGITUDE ELEV ELEVATION KB "
    "DEPTH DEPT MD TVD TVDSS TVDKB TVDMSL SSTVD TWT OWT TIME ETIM DATE "
    "INC INCL INCLINATION DEV DEVI DEVIATION AZI AZIM AZIMUTH HAZI DLS"
)
_DRILLING_CURVES = (
    "ROP ROPA ROPI WOB SWOB RPM TRPM CRPM TORQUE TORQ TOR TQA SPP SPPA HKLD HKLA HOOKLOAD FLOW "
    "FLOWIN TFLO MW MWIN MUD MUDWEIGHT MUDWT ECD DEXP DXC TENS TEN TENSION SPEED CS TEMP BHT"
)
_HOLE_CURVES = "BS BIT BITSIZE CALI DCAL DRHO HDRA ZCOR DCOR RHOCORR BADHOLE"
_LABEL_METADATA = "CONFIDENCE CONF QUALITY QC FLAG INDEX ID ROW UNNAMED FACIES LITHOFACIES"
_AUXILIARY_WORDS = frozenset(
    " ".join([_COORDINATES, _DRILLING_CURVES, _HOLE_CURVES, _LABEL_METADATA]).split()
)
_DRILLING_UNITS = frozenset({"MH", "MHR", "FTH", "FTHR", "MINFT", "MINM", "RPM", "KLBF", "GPM"})


def is_auxiliary_log(name: str, unit: str) -> bool:
    """Return whether a tree that split on this log would not transfer to another well."""
    if get_curve_type(name) in ("FACIES", "ZONE", "WELL", "CALI"):
        return True
    words = split_words(re.sub(r" \(.*\)$", "", name))
    # A short word after the first is usually a qualifier, as in GR_X.
    candidates = {"".join(words), *words[:1], *(word for word in words if len(word) > 2)}
    return bool(candidates & _AUXILIARY_WORDS) or normalise_name(unit) in _DRILLING_UNITS
