"""Parse the column headings of delimited text and worksheets."""

import re

from data.models.mnemonics import get_curve_type
from data.models.names import clean_name
from data.models.quantities import get_quantity


def split_heading(heading: str) -> tuple[str, str]:
    """Return the name and unit: `MD (m)`, `MD [m]`, `MD_m` and `MD, m` all give ("MD", "m")."""
    heading = clean_name(heading).lstrip("#").strip()
    if match := re.fullmatch(r"(.+?) ?[(\[{]([^()\[\]]*)[)\]}]", heading):
        return match[1], match[2].strip()
    for delimiter in re.finditer(r"[ _.,:/]+", heading[:80]):
        name, unit = heading[: delimiter.start()], heading[delimiter.end() :]
        quantity = get_quantity(get_curve_type(name))
        if quantity and quantity.find_unit(unit):
            return name, unit
    if match := re.fullmatch(r"(?i)(depth|md|top|base)(m|ft)", heading):
        return match[1], match[2]
    return heading, ""


def get_heading_type(heading: str) -> str | None:
    """Return the curve type that `heading` names, or None if it is unknown."""
    name, _ = split_heading(heading)
    return get_curve_type(name)
